"""Turns the hands that were handed in into the steps of a showdown: claims and fouls, each row, sweeps, and coins."""

from collections.abc import Iterator, Sequence

from chieubai.core.deck import Cards
from chieubai.core.events import DealEnded, Event
from chieubai.games.maubinh import events
from chieubai.games.maubinh.instant_wins import as_claimed, instant_win
from chieubai.games.maubinh.message_codes import PaymentReason
from chieubai.games.maubinh.move_parser import Move
from chieubai.games.maubinh.payments import ShownHand, payments, settle
from chieubai.games.maubinh.rows import ACES, ROWS, Setting, in_shown_order, kind_of
from chieubai.games.maubinh.rules import Rules

_SWEEPS = (PaymentReason.SWEEP, PaymentReason.SWEEP_ALL, PaymentReason.FOUL)


class Showdown:
    """Compares every seat's move. `steps` lists what the table then shows, one step after each pause."""

    def __init__(self, rules: Rules, hands: Sequence[Cards], moves: Sequence[Move]) -> None:
        self._hands = hands
        self._settings = {seat: move for seat, move in enumerate(moves) if isinstance(move, Setting)}
        self._shown = [_shown(rules, hand, move) for hand, move in zip(hands, moves, strict=True)]
        counts_aces = rules.counts_aces and not any(it.has_four_aces for it in self._settings.values())
        self._aces = [(hand & ACES).bit_count() for hand in hands if counts_aces]
        self.results = settle(rules, self._shown)
        self.payments = payments(self.results, self._aces)
        steps = [self._opening(), *map(self._row, range(3)), self._sweeps(), self._counted_aces(), self._ending()]
        self.steps: list[list[Event]] = [step for step in map(list, steps) if step]

    def _opening(self) -> Iterator[Event]:
        yield events.ShowdownBegan()
        for seat, shown in enumerate(self._shown):
            if shown.claim:
                won = tuple(max(0, self._won_from(seat, other)) for other in range(len(self._hands)))
                yield events.InstantWinClaimed(seat, shown.claim, self._laid_out(seat), won)
            elif shown.is_foul:
                yield events.HandFouled(seat)

    def _row(self, row: int) -> Iterator[Event]:
        for seat, setting in self._settings.items():
            won = sum(it.rows[row] * ((it.seat == seat) - (it.other == seat)) for it in self.results if it.rows)
            yield events.RowShown(seat, ROWS[row], in_shown_order(setting[row]), self._shown[seat].kinds[row].code, won)

    def _sweeps(self) -> Iterator[Event]:
        for it in self.results:
            if it.reason in _SWEEPS:
                winner, loser = (it.seat, it.other) if it.chi > 0 else (it.other, it.seat)
                yield events.HandSwept(winner, loser, it.reason == PaymentReason.SWEEP_ALL, abs(it.chi - sum(it.rows)))

    def _counted_aces(self) -> Iterator[Event]:
        return (events.AcesCounted(seat, count, 4 * (count - 1)) for seat, count in enumerate(self._aces))

    def _ending(self) -> list[Event]:
        return [DealEnded(tuple(map(self._laid_out, range(len(self._hands))))), *self.payments]

    def _laid_out(self, seat: int) -> str:
        """Write a seat's cards from the front to the back."""
        if seat in self._settings:
            return " ".join(map(in_shown_order, self._settings[seat]))
        return as_claimed(self._hands[seat], self._shown[seat].claim)

    def _won_from(self, seat: int, other: int) -> int:
        return sum(
            it.chi if it.seat == seat else -it.chi for it in self.results if {it.seat, it.other} == {seat, other}
        )


def _shown(rules: Rules, hand: Cards, move: Move) -> ShownHand:
    if isinstance(move, str):
        return ShownHand(claim=instant_win(hand, rules) or "")
    strengths = move.strengths(rules)
    return ShownHand(strengths, list(map(kind_of, strengths)), move.is_foul(rules))
