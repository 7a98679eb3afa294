"""Defines the Board: all that everyone at a Sâm lốc table can see, and the moves that it allows a hand."""

from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from chieubai.climbing.cards import TWOS, Cards, highest, rank, write
from chieubai.climbing.sets import CardSet, does_not_beat, must_lead
from chieubai.core.refusal import Illegal, InputErrorCode
from chieubai.games.samloc.message_codes import MoveRefusalCode, RecordErrorCode
from chieubai.games.samloc.move_parser import CALL, PASS, Move
from chieubai.games.samloc.rules import HAND_SIZE, Rules
from chieubai.games.samloc.sets import is_low_run, set_rules


class Cut(NamedTuple):
    """The latest cut of a round. It is paid when the round ends, unless it is cut in turn."""

    payer: int
    cutter: int
    coins: int
    cards: str
    """The set that was cut."""


class Board(Struct, frozen=True, cache_hash=True):
    """The public state of a deal. `after` returns the next one, and doesn't check the move."""

    rules: Rules
    leader: int
    turn: int
    counts: tuple[int, ...]
    asking: bool = True
    """Whether the players are still being asked about sâm."""
    caller: int | None = None
    table: CardSet | None = None
    owner: int = 0
    """The seat that played the set on the table."""
    passed: tuple[int, ...] = ()
    cut: Cut | None = None
    over: bool = False
    history: tuple[tuple[int, Move], ...] = ()

    @classmethod
    def new(cls, rules: Rules, leader: int) -> "Board":
        """Return the board before the leader is asked about sâm."""
        return cls(rules, leader, leader, (HAND_SIZE,) * rules.players)

    @property
    def next_seat(self) -> int:
        return (self.turn + 1) % self.rules.players

    def after(self, move: Move) -> "Board":
        """Return the board after the mover makes this move."""
        seat, board = self.turn, replace(self, history=(*self.history, (self.turn, move)))
        if move == CALL:
            return replace(board, asking=False, caller=seat)
        if self.asking:
            return replace(board, turn=self.next_seat, asking=self.next_seat != self.leader)
        if isinstance(move, str):
            return replace(board, passed=(*self.passed, seat))._with_turn_passed_on()
        counts = tuple(count - move.size * (other == seat) for other, count in enumerate(self.counts))
        board = replace(board, counts=counts, table=move, owner=seat, cut=self.cut_by(move))
        is_over = not counts[seat] or self.caller not in (None, seat)
        return replace(board, over=True) if is_over else board._with_turn_passed_on()

    def cut_by(self, played: CardSet) -> Cut | None:
        """Return the cut that the mover would make with this set, if it is one. In a sâm, a cut is only a block."""
        table = self.table
        if not table or self.caller is not None or not set_rules(self.rules).cuts(played, table):
            return None
        first_price = self.rules.coins.cut * (1 if table.bomb else table.size)
        return Cut(self.owner, self.turn, 2 * self.cut.coins if self.cut else first_price, table.text)

    def _with_turn_passed_on(self) -> "Board":
        seat = self.next_seat
        while seat in self.passed:
            seat = (seat + 1) % self.rules.players
        return (
            replace(self, turn=seat, table=None, passed=(), cut=None)
            if seat == self.owner
            else replace(self, turn=seat)
        )

    def legal_moves(self, hand: Cards) -> list[Move]:
        """List the mover's legal moves, with the pass last if it is allowed."""
        if self.asking:
            return [CALL, PASS]
        sets, table = set_rules(self.rules), self.table
        plays = [
            held
            for held in sets.sets_in(hand)
            if (not table or sets.beats(held, table)) and not self._leaves_twos(hand, held)
        ]
        return [*plays, PASS] if table else [*plays]

    def refusal(self, hand: Cards, move: Move) -> Illegal | None:
        """Return the reason why the mover can't make this move, or None if they can."""
        if move == CALL:
            message = "sâm can be called only before the first set is played, when a player is asked"
            return None if self.asking else Illegal(RecordErrorCode.TOO_LATE_TO_CALL, message)
        if isinstance(move, str):
            return None if self.asking or self.table else must_lead(self.turn)
        if self.asking:
            return Illegal(RecordErrorCode.ANSWER_FIRST, f"seat {self.turn} is asked about sâm: write call or pass")
        if missing := write(move.cards & ~hand):
            return Illegal(InputErrorCode.NOT_HELD, f"seat {self.turn} does not hold {missing}", cards=missing)
        if is_low_run(move) and self.rules.low_runs == "off":
            return Illegal(MoveRefusalCode.NO_LOW_RUNS, "under these rules, no straight holds a 2")
        if self.table and not set_rules(self.rules).beats(move, self.table):
            return does_not_beat(move, self.table)
        if self._leaves_twos(hand, move):
            return Illegal(MoveRefusalCode.LEAVES_TWOS, f"{move.text} would leave only 2s, and nobody may end on them")
        return None

    def _leaves_twos(self, hand: Cards, played: CardSet) -> bool:
        return self.rules.last_two == "refused" and hand != played.cards and not hand & ~played.cards & ~TWOS

    def held_back(self, hand: Cards, move: Move) -> Cards:
        """Return the higher card that the mover would be at fault for holding back, or 0 if the move is no fault.

        It is a fault only just before a player with one card, who could then move at once.
        """
        if self.rules.must_block == "off" or self.caller is not None or self.counts[self.next_seat] != 1:
            return 0
        single = self.table if isinstance(move, str) else move
        if not single or single.size > 1 or rank(highest(hand)) <= rank(single.top):
            return 0
        return 1 << highest(hand) if self.after(move).turn == self.next_seat else 0
