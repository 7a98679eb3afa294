"""Referees a deal of Mậu binh: holds the hands, takes each seat's secret move, and then steps through the showdown."""

from collections.abc import Sequence
from random import Random

from chieubai.core.deal import SPECTATOR, Json, SeatOutcome
from chieubai.core.deck import Cards, gather
from chieubai.core.events import Event, Transfer, net_coins
from chieubai.core.record import Record
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.games.maubinh.move_parser import Move, parse_move, read_hands, text_of
from chieubai.games.maubinh.rows import ACES, write
from chieubai.games.maubinh.rules import HAND_SIZE, RULEBOOK, Rules
from chieubai.games.maubinh.showdown import Showdown
from chieubai.games.maubinh.view import View


class Deal:
    """One deal of Mậu binh. It implements `core.deal.Deal`, which documents the methods."""

    next_opener = None

    def __init__(self, rules: Rules, hands: Sequence[Cards]) -> None:
        self.rules, self.seats, self.hands = rules, rules.players, tuple(hands)
        self.moves: dict[int, Move] = {}
        self.turn = 0
        """How many steps of the showdown have been shown."""
        self._showdown: Showdown | None = None
        self._events: list[Event] = []

    @property
    def due(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.seats) if seat not in self.moves)

    @property
    def sealed(self) -> bool:
        return self._showdown is None

    @property
    def over(self) -> bool:
        return self._showdown is not None and self.turn == len(self._showdown.steps)

    @property
    def transfers(self) -> Sequence[Transfer]:
        return self._showdown.payments if self._showdown and self.over else []

    @property
    def winner(self) -> int | None:
        coins = net_coins(self.transfers, self.seats)
        return coins.index(max(coins)) if coins.count(max(coins)) == 1 else None

    @property
    def score(self) -> Json:
        return {}

    def outcome(self, seat: int) -> SeatOutcome:
        coins = net_coins(self.transfers, self.seats)
        # Players who tie share the lower place, since a tie for the most has no winner.
        place = sum(other >= coins[seat] for other in coins) if self.transfers else None
        return SeatOutcome(place, HAND_SIZE, (self.hands[seat] & ACES).bit_count())

    def moves_by(self, seat: int) -> int:
        return int(seat in self.moves)

    def in_play(self, seat: int) -> bool:
        return seat in self.due

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        if not self.due:
            raise Illegal(InputErrorCode.DEAL_OVER, "the deal is over")
        if seat not in self.due:
            raise Illegal(InputErrorCode.NOT_YOUR_TURN, f"seat {seat} has no hand to set")
        made = parse_move(move, self.hands[seat])
        if refused := self.view(seat).refusal(made):
            raise refused
        self.moves[seat] = made
        if not self.due:
            self._showdown = Showdown(self.rules, self.hands, [self.moves[it] for it in range(self.seats)])
            for _ in range(1 if pause else len(self._showdown.steps)):
                self.advance()

    def advance(self) -> None:
        assert self._showdown
        self._events += self._showdown.steps[self.turn]
        self.turn += 1

    def view(self, seat: int) -> View:
        if seat in self.due:
            return View.to_move(self.rules, seat, self.hands[seat])
        results = tuple(self._showdown.results) if self._showdown and self.over else ()
        return View(self.rules, seat, 0 if seat == SPECTATOR else self.hands[seat], (), self.moves.get(seat), results)

    def events(self, seat: int) -> list[Event]:
        return self._events

    def record(self) -> Record:
        hands = {f"Hand{seat}": write(hand) for seat, hand in enumerate(self.hands)}
        moves = [(seat, text_of(move)) for seat, move in self.moves.items()]
        return Record({"Game": "maubinh", "Rules": self.rules.text} | hands, moves)


def shuffle(rules_text: str, opener: int | None, chance: Random) -> Deal:
    """Start a deal from a shuffled deck. Nobody opens, since all set their hands at once."""
    rules = RULEBOOK.read(rules_text)
    cards = chance.sample(range(52), HAND_SIZE * rules.players)
    return Deal(rules, [gather(cards[seat :: rules.players]) for seat in range(rules.players)])


def set_up(record: Record) -> Deal:
    """Start the deal that a record's tags describe, before any of its moves."""
    rules = record.read_rules(RULEBOOK.read)
    return Deal(rules, read_hands(record, [HAND_SIZE] * rules.players))
