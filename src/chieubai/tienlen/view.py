"""What one seat may know, and what follows from it."""

from dataclasses import dataclass
from functools import cached_property

from chieubai.game.deal import Json
from chieubai.tienlen.arrange import arrange
from chieubai.tienlen.cards import DECK, HAND_SIZE, Cards, lowest, write
from chieubai.tienlen.position import Position
from chieubai.tienlen.reading import PASS
from chieubai.tienlen.rules import Rules
from chieubai.tienlen.sets import CardSet, beats, cuts, objection, sets_in


def legal_moves(hand: Cards, table: CardSet | None, must_hold: Cards) -> tuple[str, ...]:
    if table:
        return (*(held.text for held in sets_in(hand) if beats(held, table)), PASS)
    return tuple(held.text for held in sets_in(hand) if not must_hold & ~held.cards)


@dataclass(frozen=True)
class View:
    rules: Rules
    seat: int
    leader: int | None
    hand: Cards
    history: tuple[tuple[int, CardSet | None], ...]
    """Every move so far; None is a pass."""
    table: CardSet | None
    counts: tuple[int, ...]
    """A frozen seat's count is 0."""
    passed: tuple[int, ...]
    turn: int | None
    """The seat to move; None once the deal is over."""
    legal: tuple[str, ...]

    @cached_property
    def plays(self) -> list[tuple[int, CardSet]]:
        return [(seat, played) for seat, played in self.history if played]

    @cached_property
    def playable(self) -> list[CardSet]:
        legal = set(self.legal)
        return [held for held in sets_in(self.hand) if held.text in legal]

    @cached_property
    def unseen(self) -> Cards:
        seen = self.hand | (self.table.cards if self.table else 0)
        for _, played in self.plays:
            seen |= played.cards
        return DECK & ~seen

    @cached_property
    def rivals(self) -> list[int]:
        """The other seats still playing, in turn order."""
        seats = len(self.counts)
        return [seat % seats for seat in range(self.seat + 1, self.seat + seats) if self.counts[seat % seats]]

    @property
    def owner(self) -> int:
        """Who played the set on the table."""
        return self.plays[-1][0] if self.plays else (self.seat - 1) % len(self.counts)

    @property
    def must_hold(self) -> Cards:
        return 1 << lowest(self.hand) if self.legal and self.leader is None and not self.history else 0

    @cached_property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, from first place down."""
        last_play = {seat: index for index, (seat, _) in enumerate(self.plays)}
        return tuple(sorted((seat for seat in last_play if not self.counts[seat]), key=last_play.__getitem__))

    @cached_property
    def frozen(self) -> tuple[int, ...]:
        return tuple(seat for seat, count in enumerate(self.counts) if not count and seat not in self.out)

    @cached_property
    def stack(self) -> tuple[CardSet, ...]:
        """All that has been cut in this round."""
        stack: tuple[CardSet, ...] = ()
        table, waiting = None, set[int]()
        for seat, played in self.history:
            if played is None:
                waiting.add(seat)
            elif table is None or seat in waiting or seat == table[0]:  # only a new round gives such a seat the turn
                stack, table, waiting = (), (seat, played), set()
            else:
                stack += (table[1],) if cuts(played, table[1]) else ()
                table = seat, played
        return stack if self.table else ()

    def supposing(self, hands: list[Cards]) -> Position:
        """The position, on this seat's turn, if the hands were these."""
        playing = tuple(seat for seat, count in enumerate(self.counts) if count)
        return Position(
            self.rules,
            hands,
            self.seat,
            playing,
            table=self.table,
            owner=self.owner,
            passed=self.passed,
            stack=self.stack,
            out=self.out,
            frozen=self.frozen,
        )

    def request(self) -> Json:
        return {
            "game": "tienlen",
            "rules": self.rules.text,
            "seat": self.seat,
            "leader": self.leader,
            "hand": write(self.hand),
            "history": [[seat, played.text if played else PASS] for seat, played in self.history],
            "table": self.table.text if self.table else "",
            "counts": list(self.counts),
            "passed": list(self.passed),
            "legal": list(self.legal),
        }

    def scene(self) -> Json:
        return {
            "hand": write(self.hand),
            "groups": [group.text for group in arrange(self.hand)],
            "sets": {held.text: self._offer(held) for held in sets_in(self.hand)},
            "must_hold": write(self.must_hold),
            "table": self.table and {"seat": self.owner, "cards": self.table.text, **_name(self.table)},
            "counts": [HAND_SIZE if seat in self.frozen else count for seat, count in enumerate(self.counts)],
            "passed": self.passed,
            "out": self.out,
            "frozen": self.frozen,
            "turn": self.turn,
            "legal": self.legal,
        }

    def _offer(self, held: CardSet) -> Json:
        if refusal := objection(held, self.table, self.must_hold):
            return _name(held) | {"refusal": {"code": refusal.code, "details": refusal.details}}
        return _name(held) | ({"cuts": True} if self.table and cuts(held, self.table) else {})


def _name(played: CardSet) -> Json:
    return {"kind": played.kind, "length": played.length}
