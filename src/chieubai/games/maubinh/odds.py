"""Counts exactly how many dealt hands have each instant win as their best."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement
from math import comb, factorial, prod

from chieubai.games.maubinh.instant_wins import PRICES, best_way, three_straights
from chieubai.games.maubinh.rules import HAND_SIZE, Rules

ANY = "any_instant_win"
WAYS = {
    "dragon_flush": "All thirteen of one suit",
    "dragon": "Thirteen different ranks",
    "five_pairs_and_three": "A three and five pairs",
    "six_pairs": "Six pairs",
    "three_flushes": "Three flushes",
    "three_straights": "Three straights",
    ANY: "Any instant win",
}


@cache
def odds(rules: Rules) -> dict[str, Fraction]:
    """Return the chance of each instant win, and of any. A hand counts only as its best kind."""
    hands = _hands_by_way() if rules.instant_wins == "on" else Counter()
    chances = {way: Fraction(hands[way], comb(52, HAND_SIZE)) for way in PRICES}
    return chances | {ANY: sum(chances.values(), Fraction())}


@cache
def _hands_by_way() -> Counter[str | None]:
    """Go through the shapes of hand: how many ranks are held once, twice and so on. Only runs need more than that."""
    hands = Counter[str | None]()
    with_runs = Counter(tuple(sorted(ranks)) for ranks in three_straights())
    for shape in (it for it in combinations_with_replacement(range(5), 13) if sum(it) == HAND_SIZE):
        orders = factorial(13) // prod(map(factorial, Counter(shape).values()))
        for suits, ways in _suitings(shape).items():
            if (way := best_way(shape, suits)) in (None, "three_straights"):
                hands["three_straights"] += with_runs[shape] * ways
            else:
                hands[way] += orders * ways
    return hands


@cache
def _suitings(shape: tuple[int, ...]) -> Counter[tuple[int, ...]]:
    """Count the ways to give suits to these groups of cards, by the sorted counts of the suits that result."""
    if not shape:
        return Counter([(0, 0, 0, 0)])
    found = Counter[tuple[int, ...]]()
    for counts, ways in _suitings(shape[1:]).items():
        for suits in combinations(range(4), shape[0]):
            found[tuple(sorted(count + (suit in suits) for suit, count in enumerate(counts)))] += ways
    return found
