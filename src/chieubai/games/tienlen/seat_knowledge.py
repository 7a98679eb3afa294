"""Holds what one seat may know in a Tiến lên deal, and works out what follows from it."""

from dataclasses import dataclass
from functools import cached_property

from chieubai.games.tienlen.cards import DECK, TWOS, Cards, lowest
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.sets import CardSet, sets_in


@dataclass(frozen=True)
class SeatKnowledge:
    """One seat's own hand and all that is public. `View` adds the forms in which others are given it."""

    rules: Rules
    seat: int
    leader: int | None
    hand: Cards
    history: tuple[tuple[int, CardSet | None], ...]
    """Every move so far, with its seat. None is a pass."""
    table: CardSet | None
    counts: tuple[int, ...]
    """The number of cards in each hand. A frozen seat's count is 0."""
    passed: tuple[int, ...]
    turn: int | None
    """The seat to move; None once the deal is over."""
    legal: tuple[str, ...]

    @cached_property
    def plays(self) -> list[tuple[int, CardSet]]:
        """The history without its passes."""
        return [(seat, played) for seat, played in self.history if played]

    @cached_property
    def playable(self) -> list[CardSet]:
        """The sets among the legal moves."""
        legal = set(self.legal)
        return [held for held in sets_in(self.hand, self.rules.northern) if held.text in legal]

    @cached_property
    def unseen(self) -> Cards:
        """The cards that are neither in this hand nor played."""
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
        """The seat that played the set on the table."""
        return next((seat for seat, played in reversed(self.history) if played), (self.seat - 1) % len(self.counts))

    @property
    def must_hold(self) -> Cards:
        """The card that this seat must play to open a table's first deal, or 0."""
        return 1 << lowest(self.hand) if self.legal and self.leader is None and not self.history else 0

    @property
    def _last_sets(self) -> dict[int, CardSet]:
        """The seats that have played all their cards, in that order, each with its last set."""
        if all(self.counts):
            return {}
        last_play = {seat: index for index, (seat, _) in enumerate(self.plays)}
        return dict(self.plays[index] for index in sorted(last_play.values()) if not self.counts[self.plays[index][0]])

    @property
    def ended_on_twos(self) -> dict[int, CardSet]:
        """The seats that rank last for ending on 2s, each with those 2s."""
        return {seat: last for seat, last in self._last_sets.items() if last.twos and self.rules.last_two == "loses"}

    @property
    def out(self) -> tuple[int, ...]:
        """The seats that have gone out, from first place down."""
        return tuple(seat for seat in self._last_sets if seat not in self.ended_on_twos)

    @property
    def frozen(self) -> tuple[int, ...]:
        """The seats that had played no card when the first player went out."""
        return tuple(seat for seat, count in enumerate(self.counts) if not count and seat not in self._last_sets)

    @property
    def next_player(self) -> int | None:
        """The first rival who is still in this round."""
        return next((seat for seat in self.rivals if seat not in self.passed), None)

    def risks_blame(self, held: CardSet) -> bool:
        """Return whether playing this could count as failing to block a next player who has one card.

        Under `must_block`, that is so of any single but the highest.
        """
        if self.rules.must_block == "off" or self.out or self.next_player is None or self.counts[self.next_player] != 1:
            return False
        return held.size == 1 and any(other.size == 1 and other.top > held.top for other in self.playable)

    def ends_on_twos(self, held: CardSet) -> bool:
        """Return whether playing this would end the hand on 2s, where that loses."""
        return held.twos and held.cards == self.hand and self.rules.last_two == "loses"

    def leaves_only_twos(self, held: CardSet) -> bool:
        """Return whether playing this would leave only 2s in hand, where ending on them loses."""
        rest = self.hand ^ held.cards
        return self.rules.last_two == "loses" and rest != 0 and not rest & ~TWOS
