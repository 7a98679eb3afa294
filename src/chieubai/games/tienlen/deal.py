"""Referees a deal of Tiến lên: takes moves as text, gives each seat its view, and writes the record."""

from collections.abc import Sequence
from functools import cached_property
from random import Random

from chieubai.climbing.cards import TWOS, Cards, gather, lowest, write
from chieubai.climbing.move_parser import PASS, read_hands, read_play
from chieubai.climbing.sets import CardSet
from chieubai.core.deal import SPECTATOR, Json, SeatOutcome, require_turn
from chieubai.core.events import Event, Transfer
from chieubai.core.record import LEADER_TAG, Record, read_seat
from chieubai.games.tienlen.position import Position
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK, Rules
from chieubai.games.tienlen.sets import require_set
from chieubai.games.tienlen.view import View, legal_moves


class Deal:
    """One deal of Tiến lên. It implements `core.deal.Deal`, which documents the methods, on top of a Position."""

    def __init__(self, rules: Rules, hands: Sequence[Cards], leader: int | None) -> None:
        """`leader` is None in a table's first deal, which the holder of the lowest card opens."""
        self.rules = rules
        self.seats = rules.players
        self.dealt = tuple(hands)
        self.leader = leader
        self.history: list[tuple[int, CardSet | None]] = []
        must_hold = 0
        if leader is None:
            leader = min(range(self.seats), key=lambda seat: lowest(hands[seat]))
            must_hold = 1 << lowest(hands[leader])
        self.position = Position(rules, list(hands), leader, tuple(range(self.seats)), must_hold)
        self.position.begin()

    @property
    def turn(self) -> int:
        return len(self.history)

    @property
    def due(self) -> tuple[int, ...]:
        return () if self.over else (self.position.turn,)

    @property
    def over(self) -> bool:
        return self.position.over

    @property
    def winner(self) -> int | None:
        return self.position.out[0] if self.position.out else None

    @property
    def next_opener(self) -> int | None:
        return self.leader if self.winner is None else self.winner

    @property
    def transfers(self) -> list[Transfer]:
        return self.position.transfers

    @property
    def sealed(self) -> bool:
        return False

    @property
    def score(self) -> Json:
        return {}

    def advance(self) -> None:
        raise AssertionError("Tiến lên never pauses: some seat is always due")

    def outcome(self, seat: int) -> SeatOutcome:
        position, twos = self.position, (self.dealt[seat] & TWOS).bit_count()
        if not self.over or seat in position.out:
            return SeatOutcome(position.out.index(seat) + 1 if self.over else None, HAND_SIZE, twos)
        if self.rules.scoring != "places" or not self.history:
            return SeatOutcome(0, HAND_SIZE, twos)
        return SeatOutcome(len(position.out) + 1 if seat in position.playing else self.seats, HAND_SIZE, twos)

    def moves_by(self, seat: int) -> int:
        return [mover for mover, _ in self.history].count(seat)

    def in_play(self, seat: int) -> bool:
        return not self.over and seat in self.position.playing

    def apply(self, seat: int, move: str, pause: bool = False) -> None:
        require_turn(self, seat)
        position = self.position
        cards = read_play(move, position.hands[seat])
        played = None if cards is None else require_set(cards)
        if played:
            position.play(played)
        else:
            position.pass_turn()
        self.history.append((seat, played))

    def view(self, seat: int) -> View:
        position = self.position
        hand, late = 0 if seat == SPECTATOR else position.hands[seat], seat in position.passed
        return View(
            rules=self.rules,
            seat=seat,
            leader=self.leader,
            hand=hand,
            history=tuple(self.history),
            table=position.table,
            counts=tuple(0 if s in position.frozen else held.bit_count() for s, held in enumerate(position.hands)),
            passed=tuple(sorted(s for s in position.passed if s not in position.frozen)),
            turn=None if self.over else position.turn,
            legal=legal_moves(hand, position.table, self.rules, position.must_hold, late) if seat in self.due else (),
        )

    def events(self, seat: int) -> list[Event]:
        return self.position.events

    def record(self) -> Record:
        return Record(dict(self._tags), [(seat, played.text if played else PASS) for seat, played in self.history])

    @cached_property
    def _tags(self) -> dict[str, str]:
        tags = {"Game": "tienlen", "Rules": self.rules.text}
        if self.leader is not None:
            tags["Leader"] = str(self.leader)
        return tags | {f"Hand{seat}": write(hand) for seat, hand in enumerate(self.dealt)}


def shuffle(rules_text: str, leader: int | None, chance: Random) -> Deal:
    """Start a deal from a shuffled deck."""
    rules = RULEBOOK.read(rules_text)
    deck = list(range(52))
    chance.shuffle(deck)
    return Deal(rules, [gather(deck[seat::4]) for seat in range(rules.players)], leader)


def set_up(record: Record) -> Deal:
    """Start the deal that a record's tags describe, before any of its moves."""
    record.declare_tags(LEADER_TAG)
    rules = record.read_rules(RULEBOOK.read)
    hands = read_hands(record, [HAND_SIZE] * rules.players)
    if "Leader" not in record.tags:
        record.warn_of_near_miss("Leader", "the lowest card opens")
        return Deal(rules, hands, None)
    return Deal(rules, hands, record.read_tag("Leader", lambda text: read_seat(text, rules.players)))
