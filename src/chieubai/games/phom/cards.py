"""Phỏm's order of the 52 cards, and their points: a card is a number from 0 (A♠) to 51 (K♥)."""

from chieubai.core.deck import Cards, Deck, each, rank

HAND_SIZE = 9
"""The leader is dealt one card more."""

RANKED_DECK = Deck("A23456789TJQK")
write = RANKED_DECK.write


def points(cards: Cards) -> int:
    """Add up the cards' points, from 1 for an ace to 13 for a king."""
    return sum(rank(card) + 1 for card in each(cards))


def stock_size(players: int) -> int:
    """Return the number of cards in a fresh stock: enough for each player to discard four times."""
    return 4 * players - 1
