"""Recognises the hands that may be claimed as instant wins (tới trắng)."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement, product

from chieubai.core.deck import SPADES, Cards, each, rank, rank_counts
from chieubai.games.maubinh.rows import ACE, RANKED_DECK
from chieubai.games.maubinh.rules import Rules

PRICES = {
    "dragon_flush": 24,
    "dragon": 12,
    "five_pairs_and_three": 6,
    "six_pairs": 6,
    "three_flushes": 6,
    "three_straights": 6,
}
"""The ways to win at once, best first, with the chi that each other player pays."""
_FLUSH_SPLITS = {(0, 3, 5, 5), (0, 0, 5, 8), (0, 0, 3, 10)}


def instant_win(hand: Cards, rules: Rules) -> str | None:
    """Return the best way in which the hand may be claimed, if there is one."""
    return best_way(rank_counts(hand), suit_counts(hand)) if rules.instant_wins == "on" else None


def suit_counts(hand: Cards) -> tuple[int, ...]:
    """Count the cards of each suit, and return the counts from the least."""
    return tuple(sorted((hand >> suit & SPADES).bit_count() for suit in range(4)))


def best_way(ranks: Sequence[int], suits: tuple[int, ...]) -> str | None:
    """Return the best instant win of a hand, given its count of each rank and its `suit_counts`."""
    pairs = sum(count // 2 for count in ranks)
    holds = {
        "dragon_flush": 13 in suits,
        "dragon": all(ranks),
        "five_pairs_and_three": pairs == 6 and 3 in ranks,
        "six_pairs": pairs == 6,
        "three_flushes": suits in _FLUSH_SPLITS,
        "three_straights": tuple(ranks) in three_straights(),
    }
    return next((way for way in PRICES if holds[way]), None)


@cache
def three_straights() -> dict[tuple[int, ...], tuple[int, ...]]:
    """Return each count of ranks that splits into runs of three, five and five, with those runs' ranks in order."""
    order = (ACE, *range(ACE + 1))
    threes, fives = ([order[at : at + size] for at in range(len(order) - size + 1)] for size in (3, 5))
    splits = product(threes, combinations_with_replacement(fives, 2))
    runs = (front + middle + back for front, (middle, back) in splits)
    return {tuple(map(ranks.count, range(ACE + 1))): ranks for ranks in runs}


def as_claimed(hand: Cards, way: str) -> str:
    """Write a hand so that its first three cards, next five and last five show the instant win."""
    cards, ranks = list(each(hand)), rank_counts(hand)
    if way == "three_straights":
        of_rank = [[card for card in cards if rank(card) == number] for number in range(ACE + 1)]
        cards = [of_rank[number].pop() for number in three_straights()[tuple(ranks)]]
    elif way == "three_flushes":
        suits = [[card for card in cards if card % 4 == suit] for suit in range(4)]
        # The suit that doesn't divide into fives has the front.
        cards = [card for suit in sorted(suits, key=lambda it: len(it) % 5 == 0) for card in suit]
    else:
        cards.sort(key=lambda card: ranks[rank(card)] % 2 == 0)  # the three or the odd card goes in front
    return RANKED_DECK.write_in_order(cards)
