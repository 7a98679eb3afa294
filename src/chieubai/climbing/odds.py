"""Calculates the exact chance that a dealt hand wins at once, by counting hands rank by rank."""

from collections import Counter
from collections.abc import Set
from fractions import Fraction
from functools import cache
from math import comb
from typing import Protocol, Self

from chieubai.climbing.cards import TWO


class PartialHand(Protocol):
    """Summarises the ranks dealt so far, keeping only what decides an instant win."""

    @property
    def cards(self) -> int: ...

    @property
    def ways(self) -> frozenset[str]:
        """The ways in which the hand wins, once every rank is dealt. "one_colour" is added here."""

    def add(self, rank: int, count: int) -> Self:
        """Return the summary after `count` cards of the next rank are dealt."""

    def __hash__(self) -> int: ...


def chance_of_any(wanted: Set[str], empty: PartialHand, size: int) -> Fraction:
    """Return the chance that a hand of that size wins in any of the wanted ways."""
    return Fraction(sum(number for ways, number in _hands(empty, size).items() if ways & wanted), comb(52, size))


@cache
def _hands(empty: PartialHand, size: int) -> Counter[frozenset[str]]:
    """Count the hands that win in each combination of ways."""
    hands = _count(empty, size, suits=4)
    for ways, number in _count(empty, size, suits=2).items():  # once in red and once in black
        hands[ways] -= 2 * number
        hands[ways | {"one_colour"}] += 2 * number
    return hands


def _count(empty: PartialHand, size: int, suits: int) -> Counter[frozenset[str]]:
    """Count the hands that win in each combination of ways, in a deck with this many suits."""
    hands = Counter({empty: 1})
    for rank in range(TWO + 1):
        grown = Counter[PartialHand]()
        for so_far, number in hands.items():
            for count in range(min(suits, size - so_far.cards) + 1):
                grown[so_far.add(rank, count)] += number * comb(suits, count)
        hands = grown
    whole = Counter[frozenset[str]]()
    for hand, number in hands.items():
        if hand.cards == size:
            whole[hand.ways] += number
    return whole
