"""Splits a hand into the sets that will be easiest to get rid of, where suits don't change a set's cost."""

from collections.abc import Callable
from math import inf

from chieubai.climbing.cards import TWO, Cards, each, gather, lowest, rank
from chieubai.climbing.sets import CardSet, SetKind
from chieubai.core.caches import bounded_cache

Shape = tuple[tuple[int, int], ...]
"""A set without its suits: each of its ranks, with a number of cards."""
Chain = list[Shape]
"""Shapes of which each contains the one before, so that a hand without one has none of the rest."""

_GUARDS = int("8" * 13, 16)  # the top bit of each packed count, which a subtraction clears if that rank has too few
_LOWEST_SUITS = [[gather(each(suits)[:count]) for suits in range(16)] for count in range(5)]

# The costs that `set_cost` returns, by the set's top rank from 3 to 2.
_COST = {
    SetKind.SINGLE: [1.00, 0.95, 0.90, 0.85, 0.78, 0.70, 0.62, 0.52, 0.40, 0.25, 0.05, -0.25, -0.90],
    SetKind.PAIR: [0.95, 0.88, 0.80, 0.72, 0.62, 0.52, 0.40, 0.26, 0.10, -0.10, -0.35, -0.65, -1.20],
    SetKind.TRIPLE: [0.55, 0.50, 0.45, 0.38, 0.31, 0.24, 0.16, 0.08, 0.00, -0.12, -0.30, -0.55, -1.00],
}
_STRAIGHT_COST = {3: (0.95, 0.110), 4: (0.65, 0.080), 5: (0.40, 0.050)}  # by length: base cost, and drop per rank
_LONG_STRAIGHT_COST = (0.15, 0.020)
_BOMB_COST = -1.0


def set_cost(held: CardSet) -> float:
    """Estimate how hard a set is to get rid of: the number of leads that it needs, less the number that it wins."""
    if held.bomb or held.kind is SetKind.PAIRS:
        return _BOMB_COST
    if held.kind is SetKind.STRAIGHT:
        start, fall = _STRAIGHT_COST.get(held.size, _LONG_STRAIGHT_COST)
        return start - fall * rank(held.top)
    return _COST[held.kind][rank(held.top)]


def straights_from(low: int, width: int = 1) -> Chain:
    """List the straights that begin at this rank and end at the ace or below. A width of 2 makes consecutive pairs."""
    return [tuple((number, width) for number in range(low, top + 1)) for top in range(low + 2, TWO)]


class RankArranger:
    """Finds a hand's sets of least total cost. It searches only each rank's count, packed in four bits."""

    def __init__(
        self, require_set: Callable[[Cards], CardSet], runs_with: Callable[[int], list[Chain]], extra_cost: float = 0
    ) -> None:
        """`runs_with` lists the sets of several ranks whose lowest card has a given rank.

        `extra_cost` is added for every set, so a large one finds the fewest sets.
        """
        self._require_set, self._extra_cost = require_set, extra_cost
        alike: list[Chain] = [[((low, count),) for count in range(1, 5)] for low in range(TWO + 1)]
        chains = [[alike[low], *runs_with(low)] for low in range(TWO + 1)]
        self._starting_at = [[list(map(self._priced, chain)) for chain in of_rank] for of_rank in chains]
        self._best = bounded_cache(1 << 16)(self._search)

    def arrange(self, hand: Cards) -> tuple[CardSet, ...]:
        """Return the sets, ordered by lowest card. Earlier sets take the lower suits."""
        sets = []
        for shape in self._best(_packed_counts(hand))[1]:
            cards = sum(_LOWEST_SUITS[count][hand >> 4 * number & 0b1111] << 4 * number for number, count in shape)
            sets.append(self._require_set(cards))
            hand ^= cards
        return tuple(sets)

    def cost(self, hand: Cards) -> float:
        """Return the total cost of the sets that `arrange` would give."""
        return self._best(_packed_counts(hand))[0]

    def _priced(self, shape: Shape) -> tuple[int, float, Shape]:
        example = sum((1 << count) - 1 << 4 * number for number, count in shape)
        return _packed_counts(example), set_cost(self._require_set(example)) + self._extra_cost, shape

    def _search(self, packed: int) -> tuple[float, tuple[Shape, ...]]:
        """Return the least total cost of the packed counts, and the shapes that achieve it."""
        if not packed:
            return 0.0, ()
        best: tuple[float, tuple[Shape, ...]] = inf, ()
        for chain in self._starting_at[rank(lowest(packed))]:
            for needs, cost, shape in chain:
                if (packed | _GUARDS) - needs & _GUARDS != _GUARDS:
                    break
                total, rest = self._best(packed - needs)
                if total + cost < best[0]:
                    best = total + cost, (shape, *rest)
        return best


def _packed_counts(cards: Cards) -> int:
    """Count the cards of each rank, and pack each count into four bits."""
    pair_counts = cards - (cards >> 1 & 0x5555555555555)
    return (pair_counts & 0x3333333333333) + (pair_counts >> 2 & 0x3333333333333)
