"""These helpers work on masks of the 52 cards, for the kernels of the games that use them."""

import math

import numpy as np

from chieubai.core.deck import SPADES
from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled

DRAWS = np.array([[math.comb(cards, drawn) for drawn in range(14)] for cards in range(53)], np.float64)
"""`DRAWS[n, k]` is the number of ways to draw k of n cards."""


@compiled
def lowest_cards(cards: int, number: int) -> int:
    """Returns that many of the lowest cards."""
    rest = cards
    for _ in range(number):
        rest &= rest - 1
    return cards ^ rest


@compiled
def of_rank(cards: int, rank: int) -> int:
    return cards & 15 << 4 * rank


@compiled
def ranks_with(cards: int, number: int) -> int:
    """Returns the spade of each rank of which the cards have at least that number."""
    halves = cards - (cards >> 1 & 5 * SPADES)
    counts = (halves & 3 * SPADES) + (halves >> 2 & 3 * SPADES)
    return counts + (8 - number) * SPADES >> 3 & SPADES


@compiled
def guess_hands(
    state: Array, hands: int, pool: int, beliefs: Array, chance: Array, cards: Array, holders: Array
) -> None:
    """Deals the rivals' hands again from the pool: it shuffles, and then swaps cards as often as the beliefs favour it.

    `hands` is the field of seat 0's hand. `beliefs` has the log-odds of each of the 52 cards, for each rival in turn.
    """
    count = 0
    for card in range(52):
        if pool >> card & 1:
            other = int(chance[count] * (count + 1))
            cards[count], holders[count] = cards[other], 0
            cards[other] = card
            count += 1
    dealt = 0
    for step in range(1, state[SEATS]):
        for _ in range(bit_count(state[hands + (state[TURN] + step) % state[SEATS]])):
            holders[dealt] = step
            dealt += 1
    for swap in range(count, min(len(chance), 19 * count) - 2, 3):
        a, b = int(chance[swap] * count), int(chance[swap + 1] * count)
        gain = _odds(beliefs, holders[a], cards[b]) - _odds(beliefs, holders[a], cards[a])
        gain += _odds(beliefs, holders[b], cards[a]) - _odds(beliefs, holders[b], cards[b])
        if gain >= 0 or chance[swap + 2] < math.exp(gain):
            cards[a], cards[b] = cards[b], cards[a]
    for step in range(1, state[SEATS]):
        state[hands + (state[TURN] + step) % state[SEATS]] = 0
    for at in range(min(dealt, count)):
        state[hands + (state[TURN] + holders[at]) % state[SEATS]] |= 1 << cards[at]


@compiled
def _odds(beliefs: Array, holder: int, card: int) -> float:
    return as_float(beliefs[52 * (holder - 1) + card]) if holder else 0.0
