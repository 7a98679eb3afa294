"""The climbing games' order of the 52 cards: a card is a number from 0 (3♠) to 51 (2♥).

The games import the shared deck's masks and functions from here, along with these.
"""

from chieubai.core.deck import (
    DECK,
    RED,
    SPADES,
    Card,
    Cards,
    Deck,
    each,
    gather,
    highest,
    lowest,
    of_rank,
    rank,
    rank_counts,
)

__all__ = [
    "DECK",
    "RED",
    "SPADES",
    "Card",
    "Cards",
    "each",
    "gather",
    "highest",
    "lowest",
    "of_rank",
    "rank",
    "rank_counts",
]

RANKS = "3456789TJQKA2"
ACE, TWO = 11, 12
TWOS: Cards = of_rank(DECK, TWO)

RANKED_DECK = Deck(RANKS)
write = RANKED_DECK.write
