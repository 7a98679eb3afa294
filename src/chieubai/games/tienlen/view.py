"""What one seat may know, and what follows from it."""

from dataclasses import dataclass
from functools import cached_property

from chieubai.core.deal import Json
from chieubai.games.tienlen.cards import DECK, TWOS, Cards, lowest, write
from chieubai.games.tienlen.reading import PASS
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.scene import Scene, scene
from chieubai.games.tienlen.sets import CardSet, beats, cuts_late, sets_in


def legal_moves(hand: Cards, table: CardSet | None, rules: Rules, must_hold: Cards, late: bool) -> tuple[str, ...]:
    sets = sets_in(hand, rules.northern)
    if table:
        return (
            *(held.text for held in sets if beats(held, table, rules) and (not late or cuts_late(held, rules))),
            PASS,
        )
    return tuple(held.text for held in sets if not must_hold & ~held.cards)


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
        return [held for held in sets_in(self.hand, self.rules.northern) if held.text in legal]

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
        return next((seat for seat, played in reversed(self.history) if played), (self.seat - 1) % len(self.counts))

    @property
    def must_hold(self) -> Cards:
        return 1 << lowest(self.hand) if self.legal and self.leader is None and not self.history else 0

    @property
    def _emptied(self) -> dict[int, CardSet]:
        """The seats that have played all their cards, in that order, each with its last set."""
        if all(self.counts):
            return {}
        last_play = {seat: index for index, (seat, _) in enumerate(self.plays)}
        return dict(self.plays[index] for index in sorted(last_play.values()) if not self.counts[self.plays[index][0]])

    @property
    def ended_on_twos(self) -> dict[int, CardSet]:
        return {seat: last for seat, last in self._emptied.items() if last.twos and self.rules.last_two == "loses"}

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, from first place down."""
        return tuple(seat for seat in self._emptied if seat not in self.ended_on_twos)

    @property
    def frozen(self) -> tuple[int, ...]:
        return tuple(seat for seat, count in enumerate(self.counts) if not count and seat not in self._emptied)

    @property
    def next_player(self) -> int | None:
        """The first rival who is still in this round."""
        return next((seat for seat in self.rivals if seat not in self.passed), None)

    def risks_blame(self, held: CardSet) -> bool:
        """Under must_block: whether this is a single other than the highest, before a player with one card."""
        if self.rules.must_block == "off" or self.out or self.next_player is None or self.counts[self.next_player] != 1:
            return False
        return held.size == 1 and any(other.size == 1 and other.top > held.top for other in self.playable)

    def ends_on_twos(self, held: CardSet) -> bool:
        return held.twos and held.cards == self.hand and self.rules.last_two == "loses"

    def leaves_only_twos(self, held: CardSet) -> bool:
        rest = self.hand ^ held.cards
        return self.rules.last_two == "loses" and rest != 0 and not rest & ~TWOS

    @property
    def default_move(self) -> str:
        return self.legal[-1 if self.table else 0]

    @property
    def may_count(self) -> bool:
        return False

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

    def scene(self) -> Scene:
        return scene(self)
