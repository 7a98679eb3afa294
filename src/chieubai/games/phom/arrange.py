"""Arranges a hand as a player would hold it: melds, cạ and loose cards."""

from typing import NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.core.deck import Cards
from chieubai.games.phom.cards import points
from chieubai.games.phom.melds import Melds, arrangements, cas_in, completers


class ArrangedHand(NamedTuple):
    """A hand split into its melds and the rest."""

    melds: Melds
    unmelded: Cards

    @property
    def points(self) -> int:
        return points(self.unmelded)

    def cas(self, unseen: Cards) -> list[Cards]:
        """List the unmelded cạ that an unseen card could complete. Those that share a card are joined in one group."""
        groups: list[Cards] = []
        for ca in cas_in(self.unmelded):
            if completers(ca) & unseen:
                groups = [*(it for it in groups if not it & ca), ca | sum(it for it in groups if it & ca)]
        return sorted(groups, key=lambda group: group & -group)

    def outs(self, unseen: Cards) -> Cards:
        """Return the unseen cards that would make a new meld with two unmelded cards."""
        found = 0
        for ca in cas_in(self.unmelded):
            found |= completers(ca)
        return found & unseen


@bounded_cache(16384)
def arrange(hand: Cards, taken: Cards) -> ArrangedHand:
    """Meld the hand so as to leave the fewest points, with each taken card in a meld of its own.

    An arrangement that goes out comes before any other.
    """

    def order(melds: Melds) -> tuple[int, int, int]:
        unmelded = hand & ~sum(melds)
        return min(unmelded.bit_count(), 2), points(unmelded), len(melds)

    melds = min(arrangements(hand, hand & taken), key=order)
    return ArrangedHand(melds, hand & ~sum(melds))
