"""Goes through all 72,072 settings of a hand, and keeps those that no other matches or beats in every row."""

from functools import cache
from itertools import combinations

import numpy as np

from chieubai.core.deck import Cards
from chieubai.engine.kernel import Array
from chieubai.games.maubinh.rows import ACES, Setting, rows_in
from chieubai.games.maubinh.rules import HAND_SIZE, Rules

_STRENGTH_BITS, _SPLIT_BITS = 24, 8


def best_settings(hand: Cards, rules: Rules) -> list[Setting]:
    """Returns the sound settings that could be the best against some rivals, since a stronger row never wins less."""
    threes, fives = rows_in(hand, 3, rules), rows_in(hand, 5, rules)
    found = _unbeaten(threes, fives)
    if rules.counts_aces and hand & ACES == ACES:  # setting them together gives up their chi
        found += _unbeaten(threes, {row: -1 if row & ACES == ACES else it for row, it in fives.items()})
    return list(dict.fromkeys(found))


def _unbeaten(threes: dict[Cards, int], fives: dict[Cards, int]) -> list[Setting]:
    """Returns the sound settings that no other matches or beats in all three rows. A strength of -1 is never sound."""
    of_threes, of_fives = (np.fromiter(rows.values(), np.int64) for rows in (threes, fives))
    fronts, splits = _unbeaten_behind_each_front(of_threes, of_fives)
    rows, others = _splits()[:, fronts, splits]
    is_back = of_fives[rows] >= of_fives[others]
    places = np.array([fronts, np.where(is_back, others, rows), np.where(is_back, rows, others)])
    left = np.array([of_threes[places[0]], of_fives[places[1]], of_fives[places[2]], np.arange(len(fronts))])
    left, kept = left[:, np.argsort(-left[:3].sum(axis=0), kind="stable")], []
    while left.size:
        front, middle, back, at = left[:, 0].tolist()  # nothing beats the greatest sum in every row
        kept.append(at)
        left = left[:, (left[0] > front) | (left[1] > middle) | (left[2] > back)]
    three_cards, five_cards = list(threes), list(fives)
    return [Setting(three_cards[a], five_cards[b], five_cards[c]) for a, b, c in places[:, kept].T.tolist()]


def _unbeaten_behind_each_front(of_threes: Array, of_fives: Array) -> tuple[Array, Array]:
    """Returns each front with those of its sound splits that no other matches or beats in both middle and back."""
    one, other = of_fives[_splits()]
    middles, backs = np.minimum(one, other), np.maximum(one, other)
    sound = (backs << _STRENGTH_BITS | middles) * (middles >= of_threes[:, None])
    best_first = np.sort(sound << _SPLIT_BITS | np.arange(sound.shape[1]))[:, ::-1]
    best_middles = np.maximum.accumulate(best_first >> _SPLIT_BITS & (1 << _STRENGTH_BITS) - 1, axis=1)
    fronts, columns = np.nonzero(np.diff(best_middles, prepend=0))
    return fronts, best_first[fronts, columns] & (1 << _SPLIT_BITS) - 1


@cache
def _splits() -> Array:
    """Returns, for each of the 286 fronts, the 126 ways to halve the other cards: each half's place in `rows_in`."""
    bits = [1 << card for card in range(HAND_SIZE)]
    threes, fives = (np.array(list(map(sum, combinations(bits, size)))) for size in (3, 5))
    rest = (sum(bits) ^ threes)[:, None]
    others = rest ^ fives
    is_a_half = (fives & rest == fives) & (fives < others)
    place_of = np.zeros(1 << HAND_SIZE, np.intp)
    place_of[fives] = np.arange(len(fives))
    return np.array([np.nonzero(is_a_half)[1], place_of[others[is_a_half]]]).reshape(2, len(threes), -1)
