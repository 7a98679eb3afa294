"""Splits a Tiến lên hand into the sets that will be easiest to get rid of."""

from chieubai.climbing.arrange import RankArranger, set_cost, straights_from
from chieubai.climbing.cards import Cards
from chieubai.climbing.sets import CardSet
from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen.sets import require_set, sets_in

_SOUTHERN = RankArranger(require_set, lambda low: [straights_from(low, width) for width in (1, 2)])


@bounded_cache(8192)
def arrange(hand: Cards, northern: bool) -> tuple[CardSet, ...]:
    """Split the hand into the sets of least total cost, ordered by lowest card. Earlier sets take the lower suits."""
    return _best_by_suit(hand)[1] if northern else _SOUTHERN.arrange(hand)


def hand_cost(hand: Cards, northern: bool) -> float:
    """Return the total cost of the sets that `arrange` would split the hand into."""
    return _best_by_suit(hand)[0] if northern else _SOUTHERN.cost(hand)


@bounded_cache(1 << 14)
def _best_by_suit(hand: Cards) -> tuple[float, tuple[CardSet, ...]]:
    """Return the least total cost and its sets in northern play, where suits matter."""
    if not hand:
        return 0.0, ()
    ways = [(held, _best_by_suit(hand ^ held.cards)) for held in sets_in(hand, True) if held.cards & hand & -hand]
    return min(((set_cost(held) + total, (held, *rest)) for held, (total, rest) in ways), key=lambda way: way[0])
