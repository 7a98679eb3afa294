"""Numbers Tứ Sắc's cards from 0 to 27, with four colours of each piece.

A collection of cards is one integer that counts each card in four bits, so collections can be added and subtracted.
"""

from collections.abc import Iterable

from chieubai.core.caches import bounded_cache

Card = int
Cards = int

PIECES = "KAERCHP"
COLOURS = "gywr"
GENERAL, ADVISOR, ELEPHANT, CHARIOT, CANNON, HORSE, SOLDIER = range(7)
COPIES = 4
HAND_SIZE = 20

NAMES = [piece + colour for piece in PIECES for colour in COLOURS]
ALL = range(len(NAMES))
ONE = [1 << 4 * card for card in ALL]
"""For each card, the collection that holds just one copy of it."""
DECK: Cards = COPIES * sum(ONE)

_DIGITS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))
_PIECE_WORDS = ["Tướng", "Sĩ", "Tượng", "Xe", "Pháo", "Mã", "Tốt"]
_COLOUR_WORDS = ["green", "yellow", "white", "red"]

# No group crosses from one family to another, so each family of a hand can be arranged alone.
FAMILIES: list[tuple[Card, ...]] = [
    *(tuple(4 * (first + step) + colour for step in range(3)) for first in (GENERAL, CHARIOT) for colour in range(4)),
    tuple(4 * SOLDIER + colour for colour in range(4)),
]
FAMILY_MASKS = [15 * sum(ONE[card] for card in family) for family in FAMILIES]
FAMILY_OF = [next(index for index, family in enumerate(FAMILIES) if card in family) for card in ALL]


def piece(card: Card) -> int:
    """Return the card's piece, from GENERAL to SOLDIER."""
    return card >> 2


def count(cards: Cards, card: Card) -> int:
    """Count the copies of one card in the collection."""
    return cards >> 4 * card & 15


def counts(cards: Cards) -> list[int]:
    """List how many copies of each card the collection has. Each count is one of its hexadecimal digits."""
    return list(f"{cards:0{len(ALL)}x}"[::-1].encode().translate(_DIGITS))


def gather(cards: Iterable[Card]) -> Cards:
    """Make a collection of the cards."""
    return sum(ONE[card] for card in cards)


@bounded_cache(1 << 14)
def each(cards: Cards) -> tuple[Card, ...]:
    """List the cards in order of piece and then colour, with repeats."""
    found: list[Card] = []
    while cards:
        card = (cards & -cards).bit_length() - 1 >> 2
        copies = count(cards, card)
        found += [card] * copies
        cards -= copies * ONE[card]
    return tuple(found)


def kinds(cards: Cards) -> list[Card]:
    """List the different cards in the collection, each once."""
    return list(dict.fromkeys(each(cards)))


def size(cards: Cards) -> int:
    """Count all the cards in the collection."""
    return len(each(cards))


def holds(hand: Cards, cards: Cards) -> bool:
    """Return whether the hand has all of these cards, with enough copies of each."""
    return all(count(hand, card) >= count(cards, card) for card in each(cards))


@bounded_cache(1 << 13)
def write(cards: Cards) -> str:
    """Write the cards in order of piece and then colour, as in "Kr Rg Rg"."""
    return write_in_order(each(cards))


def write_in_order(cards: Iterable[Card]) -> str:
    """Write the cards in the order given."""
    return " ".join([NAMES[card] for card in cards])


def in_words(card: Card) -> str:
    """Name a card for an English message, as in "red Xe"."""
    return f"{_COLOUR_WORDS[card & 3]} {_PIECE_WORDS[piece(card)]}"
