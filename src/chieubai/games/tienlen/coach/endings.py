"""This module lists how a deal of Tiến lên can still end for a seat, after one of its moves.

The ranges of coins may be wider than the truth, but never narrower, with one exception: a sure way out is not charged
for a cut that might come after the move itself.
"""

from collections.abc import Iterator
from math import inf

from chieubai.climbing.cards import TWOS, Cards, highest
from chieubai.climbing.move_parser import read_play
from chieubai.climbing.sets import CardSet
from chieubai.coach.ending_bounds import PossibleEnding
from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.cpu.endgame_solver import proofs, runs_out_against
from chieubai.games.tienlen.payments import BLACK_TWO, EACH_CARD, LAST_PLACE, THIRD_PLACE, stuck, worth
from chieubai.games.tienlen.rules import HAND_SIZE
from chieubai.games.tienlen.sets import Bomb, cuts, require_set
from chieubai.games.tienlen.view import View

_TOP_TWO = require_set(1 << highest(TWOS))
"""The highest 2. Any bomb beats it, and nothing else does."""
_MOST_FOR_A_BOMBS_CARD = Bomb.FOUR // 4


def endings(view: View, text: str) -> list[PossibleEnding]:
    """Returns every way in which the deal can end for the seat after this move."""
    return _seat_endings(view).endings(text)


class _SeatEndings:
    """Works out the endings for one view, sharing what is the same for all of its moves."""

    def __init__(self, view: View) -> None:
        self._view, self._rules, self._proofs = view, view.rules, proofs(view)
        self._by_places = view.rules.scoring == "places"
        self._counts = [view.counts[seat] for seat in view.rivals]
        self._next_place = len(view.out) + 1
        self._lowest_place = self._next_place + len(self._counts)
        self._may_freeze = self._counts.count(HAND_SIZE) if self._next_place == 1 else 0
        self._rival_is_known = self._counts == [view.unseen.bit_count()]
        self._rivals_may_cut = view.sets.can_be_beaten(_TOP_TWO, view.unseen, max(self._counts))
        self._suspects = _may_be_blamed(view)
        has_bomb = any(it.bomb for it in stuck(view.hand, view.rules))
        self._may_be_stuck = view.hand if has_bomb else view.hand & TWOS
        self._found: dict[str, list[PossibleEnding]] = {}

    def endings(self, text: str) -> list[PossibleEnding]:
        if text not in self._found:
            cards = read_play(text) or 0
            played, sure = require_set(cards) if cards else None, self._proofs.get(text)
            least, most = self._from_cuts(played, self._view.hand ^ cards, bool(sure))
            settled = self._at_the_end(played, self._view.hand ^ cards, sure)
            self._found[text] = [PossibleEnding(it.outcomes, it.least + least, it.most + most) for it in settled]
        return self._found[text]

    def _at_the_end(self, played: CardSet | None, rest: Cards, sure: bool | None) -> Iterator[PossibleEnding]:
        """Yields the endings with only the coins that are paid when the deal is settled, and none for cuts."""
        view, best, worst = self._view, self._next_place, self._lowest_place
        if played and view.ends_on_twos(played):
            for place in range(2 if self._may_freeze else worst, worst + 1):
                yield self._placed(place, played.cards, pays_stuck=True)
        elif sure:
            yield self._first(at_once=not rest) if best == 1 else self._placed(best, rest, pays_stuck=False)
        elif not (self._rival_is_known and sure is False):
            yield from self._undecided(rest)
        # From here on, the one rival knows all the cards too, and has a sure way out.
        elif runs_out_against(view.unseen, played, rest, self._rules):
            yield self._placed(worst, rest, pays_stuck=self._loses(worst))
        else:
            yield from self._at_place(worst, rest)

    def _undecided(self, rest: Cards) -> Iterator[PossibleEnding]:
        if self._next_place == 1:
            all_may_end_on_twos = (self._view.unseen & TWOS).bit_count() >= len(self._counts)
            if self._rules.last_two == "allowed" or rest & ~TWOS or all_may_end_on_twos:
                yield self._first(at_once=False)
            if rest.bit_count() == HAND_SIZE:
                yield self._frozen(rest)
        for place in range(max(2, self._next_place), self._lowest_place + 1):
            yield from self._at_place(place, rest)

    def _at_place(self, place: int, rest: Cards) -> Iterator[PossibleEnding]:
        """Yields the endings at a place below first, in which the seat is left with any of these cards."""
        least, most = self._place_coins(place, rest.bit_count())[0], self._place_coins(place, 1)[1]
        if rest & ~TWOS or not self._loses(place):
            yield PossibleEnding(self._outcomes(place), least, most)
        may_end_on_twos = self._rules.last_two == "loses" and rest & TWOS
        if (self._loses(place) or may_end_on_twos) and (owed := self._owed(rest)):
            yield PossibleEnding(self._outcomes(place) | {"stuck"}, least - owed, most - BLACK_TWO)

    def _first(self, at_once: bool) -> PossibleEnding:
        view, counts = self._view, self._counts
        fouls = list(view.ended_on_twos.values())
        frozen = [self._may_freeze] if at_once else range(self._may_freeze + 1)
        if self._by_places:
            pays_second = THIRD_PLACE * (self._rules.players == 4)
            won = [max(LAST_PLACE, 2 * LAST_PLACE * count - pays_second * (count == 2)) for count in frozen]
            least, most = min(won), max(won)
        else:
            sizes, fine = [it.size for it in fouls], self._amount(HAND_SIZE)
            least = sum(map(self._amount, sizes + (counts if at_once else [1] * len(counts)))) + fine * frozen[0]
            most = sum(map(self._amount, sizes + counts)) + fine * frozen[-1]
        owed = sum(map(worth, fouls))
        twos, bombs = (
            sum(map(worth, stuck(view.unseen & TWOS, self._rules))),
            _MOST_FOR_A_BOMBS_CARD * sum(counts) * self._rivals_may_cut,
        )
        return PossibleEnding(frozenset(["first"]), least + owed, most + owed + twos + bombs)

    def _frozen(self, hand: Cards) -> PossibleEnding:
        amount, owed = self._amount(HAND_SIZE), self._owed(hand)
        outcomes = {"frozen": True, "last": self._by_places, "stuck": owed > 0}
        most = -amount if self._suspects else -2 * amount
        return PossibleEnding(
            frozenset(outcome for outcome, happens in outcomes.items() if happens), -2 * amount - owed, most - owed
        )

    def _placed(self, place: int, left: Cards, pays_stuck: bool) -> PossibleEnding:
        """Returns the ending at a place below first, in which the seat is left with just these cards."""
        least, most = self._place_coins(place, left.bit_count())
        owed = self._owed(left) if pays_stuck else 0
        return PossibleEnding(self._outcomes(place) | ({"stuck"} if owed else set()), least - owed, most - owed)

    def _place_coins(self, place: int, cards: int) -> tuple[int, int]:
        """Returns the least and most coins for a place below first. Whoever is blamed pays the others' too."""
        players = self._rules.players
        if self._loses(place):
            coins = -self._amount(cards)
        else:
            coins = 0 if players < 4 else THIRD_PLACE if place == 2 else -THIRD_PLACE
        for_others = (players - 2) * self._amount(HAND_SIZE) + THIRD_PLACE if self._view.seat in self._suspects else 0
        return coins - for_others, max(coins, 0) if self._suspects - {self._view.seat} else coins

    def _from_cuts(self, played: CardSet | None, rest: Cards, sure: bool) -> tuple[float, float]:
        """Returns the least and most coins from cuts. Cuts can stack, so a seat with a bomb is given no limit."""
        view, rules, table = self._view, self._rules, self._view.table
        now = worth(table) if played and table and cuts(played, table, rules) else 0
        in_a_stack = bool(table and table.bomb and (now or rules.stacked_cuts == "refund"))
        at_risk = self._stuck(view.hand ^ rest if sure else view.hand) if self._rivals_may_cut else []
        if sure and played and not view.sets.can_be_beaten(played, view.unseen, max(self._counts)):
            at_risk = []
        lost = inf if any(it.bomb for it in at_risk) else sum(map(worth, at_risk))
        return now - lost, inf if in_a_stack or any(it.bomb for it in self._stuck(rest)) else now

    def _loses(self, place: int) -> bool:
        return not self._by_places or place == self._rules.players

    def _outcomes(self, place: int) -> frozenset[str]:
        return frozenset(["last"] if self._by_places and self._loses(place) else [])

    def _amount(self, cards: int) -> int:
        """Returns what a loser pays with so many cards left."""
        return EACH_CARD * cards if self._rules.scoring == "count" else LAST_PLACE

    def _stuck(self, cards: Cards) -> list[CardSet]:
        """Returns the 2s and bombs among some of the seat's cards. Most hands have no bomb, which saves a search."""
        return stuck(cards & self._may_be_stuck, self._rules)

    def _owed(self, cards: Cards) -> int:
        return sum(map(worth, self._stuck(cards)))


_seat_endings = bounded_cache(16)(_SeatEndings)


def _may_be_blamed(view: View) -> set[int]:
    """Returns the seats that may have to pay for not blocking the winner's last card."""
    if view.rules.must_block == "off":
        return set()
    if not view.out:
        return {view.seat, *view.rivals}
    last = max(index for index, (seat, _) in enumerate(view.plays) if seat == view.out[0])
    return {view.plays[last - 1][0]} if view.plays[last][1].size == 1 else set()
