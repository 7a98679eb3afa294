"""Holds what one seat may know in a Tiến lên deal, and works out what follows from it."""

from dataclasses import dataclass
from functools import cached_property

from chieubai.climbing import seat_knowledge
from chieubai.climbing.cards import Cards, lowest
from chieubai.climbing.sets import CardSet, SetRules
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.set_rules import set_rules


@dataclass(frozen=True)
class SeatKnowledge(seat_knowledge.SeatKnowledge[Rules]):
    """One seat's own hand and all that is public. `View` adds the forms in which others are given it."""

    @cached_property
    def sets(self) -> SetRules:
        return set_rules(self.rules)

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

    def risks_blame(self, held: CardSet) -> bool:
        """Return whether playing this could count as failing to block a next player who has one card.

        Under `must_block`, that is so of any single but the highest.
        """
        if self.rules.must_block == "off" or self.out or self.next_player is None or self.counts[self.next_player] != 1:
            return False
        return held.size == 1 and any(other.size == 1 and other.top > held.top for other in self.playable)
