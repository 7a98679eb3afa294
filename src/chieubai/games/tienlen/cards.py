"""Tiến lên's order of the 52 cards: a card is a number from 0 (3♠) to 51 (2♥), in order of strength.

The rest of the game imports the shared deck's masks and functions from here, along with its own.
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
HAND_SIZE = 13

RANKED_DECK = Deck(RANKS)
write = RANKED_DECK.write
