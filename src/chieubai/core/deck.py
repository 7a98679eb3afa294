"""The standard 52-card deck, numbered in whichever order of ranks a game uses.

A card is a number from 0 to 51: four times its rank's place in the game's order, plus its suit's place in `SUITS`.
A collection of cards is a bit mask, with one bit for each card. `card_reader.py` reads cards that people type.
"""

from collections.abc import Iterable

from chieubai.core.caches import bounded_cache

Card = int
Cards = int
"""A bit mask of cards."""

SUITS = "SCDH"
"""Spades, clubs, diamonds and hearts. Every game writes them in this order, whether or not its suits rank."""

DECK: Cards = (1 << 52) - 1
RED: Cards = int("1100" * 13, 2)
SPADES: Cards = int("0001" * 13, 2)


class Deck:
    """The 52 cards in one game's order of ranks, with their written names, such as "TD" for the ten of diamonds."""

    def __init__(self, ranks: str) -> None:
        """`ranks` lists the thirteen ranks from lowest to highest: "A23456789TJQK" where the ace is low."""
        if sorted(ranks) != sorted("A23456789TJQK"):
            raise ValueError(f"{ranks!r} must list each of the thirteen ranks once")
        self.ranks = ranks
        self.names = [rank + suit for rank in ranks for suit in SUITS]
        """Each card's name, by its number."""
        self.write = bounded_cache(8192)(lambda cards: self.write_in_order(each(cards)))
        """Write a mask of cards from lowest to highest, as in "3S TD 2H"."""

    def write_in_order(self, cards: Iterable[Card]) -> str:
        """Write cards in the order given, as a stock needs."""
        return " ".join([self.names[card] for card in cards])


def rank(card: Card) -> int:
    """Return the place of the card's rank in the game's order, from 0 to 12."""
    return card >> 2


def of_rank(cards: Cards, rank: int) -> Cards:
    """Return those of the cards that have this rank."""
    return cards & 0b1111 << 4 * rank


def rank_counts(cards: Cards) -> list[int]:
    """Count the cards of each rank, from the lowest rank to the highest."""
    return [(cards >> shift & 0b1111).bit_count() for shift in range(0, 52, 4)]


def highest(cards: Cards) -> Card:
    return cards.bit_length() - 1


def lowest(cards: Cards) -> Card:
    return (cards & -cards).bit_length() - 1


def each(cards: Cards) -> list[Card]:
    """List the cards in a mask, from lowest to highest."""
    found = []
    while cards:
        low = cards & -cards
        found.append(low.bit_length() - 1)
        cards ^= low
    return found


def gather(cards: Iterable[Card]) -> Cards:
    """Make a mask of the cards, which must all differ."""
    return sum(1 << card for card in cards)
