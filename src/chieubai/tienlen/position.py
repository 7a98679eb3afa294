"""The play of a deal: turns, rounds, cuts and going out. Every hand is in it, so it is never given to a bot."""

from dataclasses import dataclass, field
from functools import cache

from chieubai.game.events import Ended, Event, Transfer
from chieubai.game.refusal import Illegal
from chieubai.tienlen.cards import HAND_SIZE, Cards, write
from chieubai.tienlen.coins import INSTANT_WIN, settle, worth
from chieubai.tienlen.events import Frozen, InstantWin, Leads, Passed, Played, WentOut
from chieubai.tienlen.instant import instant_wins
from chieubai.tienlen.rules import Rules
from chieubai.tienlen.sets import CardSet, cuts, objection


@dataclass(slots=True)
class Position:
    rules: Rules
    hands: list[Cards]
    turn: int
    playing: tuple[int, ...]
    """The seats that are neither out nor frozen."""
    must_hold: Cards = 0
    """The card that a first deal's first set must contain."""
    table: CardSet | None = None
    owner: int = 0
    """Who played the set on the table."""
    passed: tuple[int, ...] = ()
    stack: tuple[CardSet, ...] = ()
    """All that has been cut in this round."""
    out: tuple[int, ...] = ()
    frozen: tuple[int, ...] = ()
    over: bool = False
    events: list[Event] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)

    def begin(self) -> None:
        for seat in self._seats_from(self.turn):
            if ways := instant_wins(self.hands[seat]):
                self.out = (seat,)
                self.events.append(InstantWin(seat, ways[0], write(self.hands[seat])))
                self._end([Transfer(other, seat, INSTANT_WIN, "instant") for other in self.playing if other != seat])
                return
        self._lead(self.turn)

    def pass_turn(self) -> None:
        if self.table is None:
            raise Illegal("must_lead", f"seat {self.turn} leads, and may not pass")
        self.passed += (self.turn,)
        self.events.append(Passed(self.turn))
        self._move_on()

    def play(self, played: CardSet) -> None:
        seat = self.turn
        if missing := played.cards & ~self.hands[seat]:
            raise Illegal("not_held", f"seat {seat} does not hold {write(missing)}", cards=write(missing))
        if refusal := objection(played, self.table, self.must_hold):
            raise refusal
        self.hands[seat] ^= played.cards
        self.events.append(Played(seat, played.text, played.kind, played.length))
        if self.table and cuts(played, self.table):
            self.stack += (self.table,)
            cards = " ".join(cut.text for cut in self.stack)
            self._pay([Transfer(self.owner, seat, sum(map(worth, self.stack)), "cut", cards)])
        self.table, self.owner, self.must_hold = played, seat, 0
        if not self.hands[seat]:
            self._go_out(seat)
        if not self.over:
            self._move_on()

    def _move_on(self) -> None:
        for seat in self._seats_from(self.turn + 1):
            if seat != self.owner and seat not in self.passed:
                self.turn = seat
                return
        self._lead(self._seats_from(self.owner)[0])

    def _lead(self, seat: int) -> None:
        self.turn, self.table, self.passed, self.stack = seat, None, (), ()
        self.events.append(Leads(seat))

    def _go_out(self, seat: int) -> None:
        self.out += (seat,)
        self.events.append(WentOut(seat, len(self.out)))
        if len(self.out) == 1:
            self.frozen = tuple(other for other in self.playing if self.hands[other].bit_count() == HAND_SIZE)
            self.events += map(Frozen, self.frozen)
        self.playing = tuple(other for other in self.playing if other != seat and other not in self.frozen)
        if len(self.playing) <= 1:
            self._end(settle(self.out + self.playing, self.frozen, self.hands))

    def _end(self, transfers: list[Transfer]) -> None:
        self.over = True
        self.events.append(Ended(tuple(map(write, self.hands))))
        self._pay(transfers)

    def _pay(self, transfers: list[Transfer]) -> None:
        self.transfers += transfers
        self.events += transfers

    def _seats_from(self, first: int) -> list[int]:
        return _in_turn_order(self.playing, first)


@cache
def _in_turn_order(seats: tuple[int, ...], first: int) -> list[int]:
    return sorted(seats, key=lambda seat: seat < first)
