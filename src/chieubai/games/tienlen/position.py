"""Applies Tiến lên's rules of play: turns, rounds, cuts and going out."""

from dataclasses import dataclass, field

from chieubai.climbing.cards import Cards, each, write
from chieubai.climbing.events import (
    EndedOnTwos,
    FailedToBlock,
    InstantWin,
    PlayerFrozen,
    PlayerPassed,
    PlayerWentOut,
    RoundStarted,
    SetPlayed,
)
from chieubai.climbing.sets import CardSet, must_lead
from chieubai.core.events import DealEnded, Event, Transfer
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.payments import CardsLeft, pay_for_cut, pay_instant_win, settle, stuck
from chieubai.games.tienlen.rules import HAND_SIZE, Rules
from chieubai.games.tienlen.sets import beats, cuts, open_to_late_cut, play_refusal, require_set


@dataclass(slots=True)
class Position:
    """The full state of a deal in play. It holds every hand, so it is never given to a bot."""

    rules: Rules
    hands: list[Cards]
    turn: int
    playing: tuple[int, ...]
    """The seats that still hold cards and aren't frozen."""
    must_hold: Cards = 0
    """The card that a first deal's first set must contain."""
    table: CardSet | None = None
    under: CardSet | None = None
    """The set that the one on the table beat."""
    owner: int = 0
    """The seat that played the set on the table."""
    first_to_answer: int | None = None
    """The next player after the owner who was still in the round."""
    passed: tuple[int, ...] = ()
    stack: tuple[tuple[int, CardSet], ...] = ()
    """Each set that has been cut in this round, with the seat that played it."""
    out: tuple[int, ...] = ()
    frozen: tuple[int, ...] = ()
    ended_on_twos: tuple[tuple[int, CardSet], ...] = ()
    not_blocked: FailedToBlock | None = None
    over: bool = False
    events: list[Event] = field(default_factory=list)
    transfers: list[Transfer] = field(default_factory=list)

    def begin(self) -> None:
        """Start the first round, or end the deal if a hand wins at once."""
        for seat in self._seats_from(self.turn):
            if ways := instant_wins(self.hands[seat], self.rules, first_deal=bool(self.must_hold)):
                self.out = (seat,)
                self.events.append(InstantWin(seat, ways[0], write(self.hands[seat])))
                self._end(pay_instant_win(self.rules, seat))
                return
        self._lead(self.turn)

    def pass_turn(self) -> None:
        """Pass for the seat to move. Raise Illegal if that seat must lead."""
        if self.table is None:
            raise must_lead(self.turn)
        if self.turn not in self.passed:
            self.passed += (self.turn,)
        self.events.append(PlayerPassed(self.turn))
        self._move_on(self.table)

    def play(self, played: CardSet) -> None:
        """Play a set for the seat to move. Raise Illegal, and change nothing, if the rules forbid it."""
        seat = self.turn
        if missing := played.cards & ~self.hands[seat]:
            raise Illegal(InputErrorCode.NOT_HELD, f"seat {seat} does not hold {write(missing)}", cards=write(missing))
        if refusal := play_refusal(played, self.table, self.rules, self.must_hold, late=seat in self.passed):
            raise refusal
        self.hands[seat] ^= played.cards
        self.events.append(SetPlayed(seat, played.text, played.kind, played.length))
        if self.table and cuts(played, self.table, self.rules):
            self._cut(self.table)
        ends_on_twos = played.twos and self.rules.last_two == "loses"
        if not self.hands[seat] and not ends_on_twos and not self.out and self.rules.must_block == "on":
            self.not_blocked = self._missed_block(played)
        self.passed = tuple(other for other in self.passed if other != seat)
        self.table, self.under, self.owner, self.must_hold = played, self.table, seat, 0
        self.first_to_answer = next((other for other in self._seats_from(seat + 1) if other not in self.passed), None)
        if not self.hands[seat]:
            self._leave(seat, played if ends_on_twos else None)
        if not self.over:
            self._move_on(played)

    def _cut(self, table: CardSet) -> None:
        self.stack += ((self.owner, table),)
        self._pay(list(pay_for_cut(self.rules, self.stack, self.turn)))

    def _missed_block(self, last: CardSet) -> FailedToBlock | None:
        """As the winner goes out on a single, check whether the player before them could have stopped it."""
        if not self.table or last.size > 1 or self.first_to_answer != self.turn:
            return None
        for single in (require_set(1 << card) for card in each(self.hands[self.owner]) if card > self.table.top):
            if (not self.under or beats(single, self.under, self.rules)) and not beats(last, single, self.rules):
                return FailedToBlock(self.owner, single.text)
        return None

    def _move_on(self, table: CardSet) -> None:
        """Give the turn to the next seat that may answer, or start a new round if it would come back to the owner."""
        seats = len(self.hands)
        second_chance = open_to_late_cut(table, self.rules)
        for step in range(1, (self.owner - self.turn - 1) % seats + 1):
            seat = (self.turn + step) % seats
            if seat in self.playing and (second_chance or seat not in self.passed):
                self.turn = seat
                return
        self._lead(self._seats_from(self.owner)[0])

    def _lead(self, seat: int) -> None:
        self.turn, self.table, self.passed, self.stack = seat, None, (), ()
        self.events.append(RoundStarted(seat))

    def _leave(self, seat: int, on_twos: CardSet | None) -> None:
        """Take a seat that has played its last card out of play, and end the deal if that decides it."""
        if on_twos:
            self.ended_on_twos += ((seat, on_twos),)
            self.events.append(EndedOnTwos(seat))
        else:
            self.out += (seat,)
            self.events.append(PlayerWentOut(seat, len(self.out)))
            if len(self.out) == 1:
                self.frozen = tuple(other for other in self.playing if self.hands[other].bit_count() == HAND_SIZE)
                self.events += map(PlayerFrozen, self.frozen)
        self.playing = tuple(other for other in self.playing if other != seat and other not in self.frozen)
        if len(self.playing) <= 1 or (self.out and self.rules.scoring != "places"):
            self._settle()

    def _settle(self) -> None:
        twos = dict(reversed(self.ended_on_twos))  # the first to end on them ranks lowest
        ranking = [*self.out, *self.playing, *twos]
        hands = [twos[seat].cards if seat in twos else hand for seat, hand in enumerate(self.hands)]
        left = [CardsLeft(hand.bit_count(), stuck(hand, self.rules)) for hand in hands]
        self.out = self.out or self.playing  # everyone else ended on 2s
        if self.not_blocked:
            self.events.append(self.not_blocked)
        blamed = self.not_blocked.seat if self.not_blocked else None
        self._end(list(settle(self.rules, ranking, self.frozen, list(twos), left, blamed)))

    def _end(self, transfers: list[Transfer]) -> None:
        self.over = True
        self.events.append(DealEnded(tuple(map(write, self.hands))))
        self._pay(transfers)

    def _pay(self, transfers: list[Transfer]) -> None:
        self.transfers += transfers
        self.events += transfers

    def _seats_from(self, first: int) -> list[int]:
        """List the seats still playing, in turn order from `first`."""
        return sorted(self.playing, key=lambda seat: seat < first)
