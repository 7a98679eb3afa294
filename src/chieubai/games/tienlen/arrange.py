"""Splits a hand into the sets that will be easiest to get rid of."""

from collections.abc import Iterable
from math import inf

from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.cards import TWO, Cards, each, gather, lowest, rank
from chieubai.games.tienlen.sets import CardSet, SetKind, require_set, sets_in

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


@bounded_cache(8192)
def arrange(hand: Cards, northern: bool) -> tuple[CardSet, ...]:
    """Split the hand into the sets of least total cost, ordered by lowest card. Earlier sets take the lower suits."""
    if northern:
        return _best_by_suit(hand)[1]
    sets = []
    for shape in _best(_packed_counts(hand))[1]:
        cards = 0
        for shift, count in shape:
            cards |= _LOWEST_SUITS[count][hand >> shift & 0b1111] << shift
        sets.append(require_set(cards))
        hand ^= cards
    return tuple(sets)


def hand_cost(hand: Cards, northern: bool) -> float:
    """Return the total cost of the sets that `arrange` would split the hand into."""
    return _best_by_suit(hand)[0] if northern else _best(_packed_counts(hand))[0]


@bounded_cache(1 << 14)
def _best_by_suit(hand: Cards) -> tuple[float, tuple[CardSet, ...]]:
    """Return the least total cost and its sets in northern play, where suits matter."""
    if not hand:
        return 0.0, ()
    ways = [(held, _best_by_suit(hand ^ held.cards)) for held in sets_in(hand, True) if held.cards & hand & -hand]
    return min(((set_cost(held) + total, (held, *rest)) for held, (total, rest) in ways), key=lambda way: way[0])


# In southern play suits don't change a set's cost, so the search uses only each rank's count, packed in four bits.
# A shape is a set without its suits: for each of its ranks, the shift to that rank's bits and a number of cards.
_Shape = tuple[tuple[int, int], ...]
_GUARDS = int("8" * 13, 16)  # the top bit of each count, which a subtraction clears if that rank has too few cards
_LOWEST_SUITS = [[gather(each(suits)[:count]) for suits in range(16)] for count in range(5)]


def _packed_counts(cards: Cards) -> int:
    """Count the cards of each rank, and pack each count into four bits."""
    pair_counts = cards - (cards >> 1 & 0x5555555555555)
    return (pair_counts & 0x3333333333333) + (pair_counts >> 2 & 0x3333333333333)


def _shape_chain(shapes: Iterable[_Shape]) -> list[tuple[int, float, _Shape]]:
    """Add its packed counts and its cost to each shape. Each shape must contain the one before it."""
    cards = {shape: sum((1 << count) - 1 << shift for shift, count in shape) for shape in shapes}
    return [(_packed_counts(example), set_cost(require_set(example)), shape) for shape, example in cards.items()]


def _shape_chains(low: int) -> list[list[tuple[int, float, _Shape]]]:
    """List the sets that begin at this rank: cards alike, straights, and consecutive pairs."""
    alike = _shape_chain(((4 * low, count),) for count in range(1, 5))
    tops = range(low + 2, TWO)
    return [alike, *(_shape_chain(tuple((4 * r, n) for r in range(low, top + 1)) for top in tops) for n in (1, 2))]


_STARTING_AT = [_shape_chains(low) for low in range(TWO + 1)]


@bounded_cache(1 << 16)
def _best(packed: int) -> tuple[float, tuple[_Shape, ...]]:
    """Return the least total cost of the packed counts, and the shapes that achieve it."""
    if not packed:
        return 0.0, ()
    best: tuple[float, tuple[_Shape, ...]] = inf, ()
    for chain in _STARTING_AT[rank(lowest(packed))]:
        for needs, cost, shape in chain:
            if (packed | _GUARDS) - needs & _GUARDS != _GUARDS:
                break
            total, rest = _best(packed - needs)
            if total + cost < best[0]:
                best = total + cost, (shape, *rest)
    return best
