"""Split a hand into the sets that will be easiest to get rid of."""

from collections.abc import Iterable
from math import inf

from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.cards import TWO, Cards, each, gather, lowest, rank
from chieubai.games.tienlen.sets import CardSet, Kind, require_set, sets_in

# A set's burden is about the number of leads that it needs, less the number that it wins. By top rank, 3 to 2:
_BURDEN = {
    Kind.SINGLE: [1.00, 0.95, 0.90, 0.85, 0.78, 0.70, 0.62, 0.52, 0.40, 0.25, 0.05, -0.25, -0.90],
    Kind.PAIR: [0.95, 0.88, 0.80, 0.72, 0.62, 0.52, 0.40, 0.26, 0.10, -0.10, -0.35, -0.65, -1.20],
    Kind.TRIPLE: [0.55, 0.50, 0.45, 0.38, 0.31, 0.24, 0.16, 0.08, 0.00, -0.12, -0.30, -0.55, -1.00],
}
_STRAIGHT_BURDEN = {3: (0.95, 0.110), 4: (0.65, 0.080), 5: (0.40, 0.050)}  # at the bottom rank, and the fall a rank
_LONG_STRAIGHT_BURDEN = (0.15, 0.020)
_BOMB_BURDEN = -1.0


def burden(held: CardSet) -> float:
    if held.bomb or held.kind is Kind.PAIRS:
        return _BOMB_BURDEN
    if held.kind is Kind.STRAIGHT:
        start, fall = _STRAIGHT_BURDEN.get(held.size, _LONG_STRAIGHT_BURDEN)
        return start - fall * rank(held.top)
    return _BURDEN[held.kind][rank(held.top)]


@bounded_cache(8192)
def arrange(hand: Cards, northern: bool) -> tuple[CardSet, ...]:
    """The sets, in order of their lowest cards. Earlier ones take the lower suits."""
    if northern:
        return _best_by_suit(hand)[1]
    sets = []
    for shape in _best(_tally(hand))[1]:
        cards = 0
        for shift, count in shape:
            cards |= _LOWEST_SUITS[count][hand >> shift & 0b1111] << shift
        sets.append(require_set(cards))
        hand ^= cards
    return tuple(sets)


def hand_burden(hand: Cards, northern: bool) -> float:
    return _best_by_suit(hand)[0] if northern else _best(_tally(hand))[0]


@bounded_cache(1 << 14)
def _best_by_suit(hand: Cards) -> tuple[float, tuple[CardSet, ...]]:
    if not hand:
        return 0.0, ()
    ways = [(held, _best_by_suit(hand ^ held.cards)) for held in sets_in(hand, True) if held.cards & hand & -hand]
    return min(((burden(held) + total, (held, *rest)) for held, (total, rest) in ways), key=lambda way: way[0])


# In southern play suits don't change a burden, so the search is over tallies: each rank's count in four bits.
_Shape = tuple[tuple[int, int], ...]
_GUARDS = int("8" * 13, 16)
_LOWEST_SUITS = [[gather(each(suits)[:count]) for suits in range(16)] for count in range(5)]


def _tally(cards: Cards) -> int:
    twos = cards - (cards >> 1 & 0x5555555555555)
    return (twos & 0x3333333333333) + (twos >> 2 & 0x3333333333333)


def _family(shapes: Iterable[_Shape]) -> list[tuple[int, float, _Shape]]:
    """Shapes that each contain the one before, with their tallies and burdens."""
    cards = {shape: sum((1 << count) - 1 << shift for shift, count in shape) for shape in shapes}
    return [(_tally(example), burden(require_set(example)), shape) for shape, example in cards.items()]


def _families(low: int) -> list[list[tuple[int, float, _Shape]]]:
    alike = _family(((4 * low, count),) for count in range(1, 5))
    tops = range(low + 2, TWO)
    return [alike, *(_family(tuple((4 * r, n) for r in range(low, top + 1)) for top in tops) for n in (1, 2))]


_STARTING_AT = [_families(low) for low in range(TWO + 1)]


@bounded_cache(1 << 16)
def _best(tally: int) -> tuple[float, tuple[_Shape, ...]]:
    if not tally:
        return 0.0, ()
    best: tuple[float, tuple[_Shape, ...]] = inf, ()
    for family in _STARTING_AT[rank(lowest(tally))]:
        for needs, weight, shape in family:
            if (tally | _GUARDS) - needs & _GUARDS != _GUARDS:  # some rank had to borrow
                break
            total, rest = _best(tally - needs)
            if total + weight < best[0]:
                best = total + weight, (shape, *rest)
    return best
