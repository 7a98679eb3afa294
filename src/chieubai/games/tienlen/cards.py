"""A card is a number from 0 (3♠) to 51 (2♥), in order of strength. A group of cards is one bit a card."""

from collections.abc import Iterable

from chieubai.core.caches import bounded_cache

Card = int
Cards = int

RANKS = "3456789TJQKA2"
SUITS = "SCDH"
ACE, TWO = 11, 12
HAND_SIZE = 13

DECK: Cards = (1 << 52) - 1
TWOS: Cards = 0b1111 << 4 * TWO
RED: Cards = int("1100" * 13, 2)
SPADES: Cards = int("0001" * 13, 2)

_NAMES = [rank + suit for rank in RANKS for suit in SUITS]


def rank(card: Card) -> int:
    return card >> 2


def of_rank(cards: Cards, rank: int) -> Cards:
    return cards & 0b1111 << 4 * rank


def rank_counts(cards: Cards) -> list[int]:
    return [(cards >> shift & 0b1111).bit_count() for shift in range(0, 52, 4)]


def highest(cards: Cards) -> Card:
    return cards.bit_length() - 1


def lowest(cards: Cards) -> Card:
    return (cards & -cards).bit_length() - 1


def each(cards: Cards) -> list[Card]:
    """From low to high."""
    found = []
    while cards:
        low = cards & -cards
        found.append(low.bit_length() - 1)
        cards ^= low
    return found


def gather(cards: Iterable[Card]) -> Cards:
    return sum(1 << card for card in cards)


@bounded_cache(8192)
def write(cards: Cards) -> str:
    return " ".join([_NAMES[card] for card in each(cards)])
