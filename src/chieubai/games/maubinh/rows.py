"""Ranks Mậu binh's rows, and says when three of them are foul. Suits never rank."""

from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import Literal, NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.core.deck import SPADES, Cards, Deck, each, lowest, rank
from chieubai.games.maubinh.rules import Rules

RANKED_DECK = Deck("23456789TJQKA")
write = RANKED_DECK.write
ACE = 12
ACES: Cards = 0b1111 << 4 * ACE

Row = Literal["front", "middle", "back"]
ROWS: tuple[Row, ...] = ("front", "middle", "back")
ROW_SIZES = (3, 5, 5)

Strength = int
"""A row's worth, as a number that is greater for a better row and equal for a tie.

It has six hexadecimal digits: the kind, and then each card's rank plus 1, in the order in which they are compared. A
front's last two digits are 0, so it doesn't beat a middle that begins with the same three ranks.
"""
KIND_SHIFT = 20


class RowKind(IntEnum):
    """The kinds of row, from the weakest."""

    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIRS = 2
    THREE = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR = 7
    STRAIGHT_FLUSH = 8

    @property
    def code(self) -> str:
        """Its name in events and phrases."""
        return self.name.lower()


_BY_GROUPS = {
    (2, 1): RowKind.PAIR,
    (2, 2): RowKind.TWO_PAIRS,
    (3, 0): RowKind.THREE,
    (3, 1): RowKind.THREE,
    (3, 2): RowKind.FULL_HOUSE,
    (4, 1): RowKind.FOUR,
}
"""The kind of a row that has cards alike, by the sizes of its two largest groups."""
WHEEL = (ACE, 3, 2, 1, 0)
"""The ranks of A-2-3-4-5. In this order they lie just under 10-J-Q-K-A."""


class Setting(NamedTuple):
    """Thirteen cards in three rows."""

    front: Cards
    middle: Cards
    back: Cards

    @property
    def text(self) -> str:
        """The move that hands these rows in."""
        return " / ".join(map(write, self))

    def strengths(self, rules: Rules) -> tuple[Strength, ...]:
        return tuple(strength(row, rules) for row in self)

    def is_foul(self, rules: Rules) -> bool:
        """Return whether a row beats the one behind it (lủng)."""
        front, middle, back = self.strengths(rules)
        return not front <= middle <= back

    @property
    def has_four_aces(self) -> bool:
        """Whether the four aces are set together, which stops aces being counted."""
        return any(row & ACES == ACES for row in self)


def strength(row: Cards, rules: Rules) -> Strength:
    """Return the strength of a row of three or five cards."""
    return _of_ranks(tuple(map(rank, each(row))), _is_one_suit(row), rules.wheel)


def kind_of(row: Strength) -> RowKind:
    return RowKind(row >> KIND_SHIFT)


def top_rank(row: Strength) -> int:
    """Return the rank that is compared first: that of the largest group, or else the highest."""
    return (row >> KIND_SHIFT - 4 & 0xF) - 1


def in_shown_order(row: Cards) -> str:
    """Write a row as players lay it down: the larger groups first, then from the top, and A-2-3-4-5 from its 5."""
    cards = each(row)[::-1]
    ranks = tuple(map(rank, cards))
    order = cards[1:] + cards[:1] if ranks == WHEEL else sorted(cards, key=lambda card: -ranks.count(rank(card)))
    return RANKED_DECK.write_in_order(order)


@bounded_cache(64)
def rows_in(hand: Cards, size: int, rules: Rules) -> dict[Cards, Strength]:
    """Return every row of this size in the hand, in the order of `itertools.combinations`, with its strength."""
    cards = each(hand)
    rows = map(sum, combinations([1 << card for card in cards], size))
    ranks = combinations(map(rank, cards), size)
    return {row: _of_ranks(its, _is_one_suit(row), rules.wheel) for row, its in zip(rows, ranks, strict=True)}


def _is_one_suit(row: Cards) -> bool:
    # Shifted down so that its lowest card is a spade, a row of one suit is all spades.
    return not row >> lowest(row) & ~SPADES


@cache
def _of_ranks(ranks: tuple[int, ...], is_one_suit: bool, wheel: str) -> Strength:
    order = sorted(ranks, key=lambda it: (ranks.count(it), it), reverse=True)
    largest, second, *_ = [*sorted(map(ranks.count, set(ranks)), reverse=True), 0]
    kind = _BY_GROUPS.get((largest, second), RowKind.HIGH_CARD)
    if len(set(ranks)) == 5:
        if tuple(order) == WHEEL or order[0] - order[4] == 4:
            kind = RowKind.STRAIGHT_FLUSH if is_one_suit else RowKind.STRAIGHT
        elif is_one_suit:
            kind = RowKind.FLUSH
    if tuple(order) == WHEEL and wheel == "lowest":
        order = order[1:]
    return kind << KIND_SHIFT | sum(it + 1 << KIND_SHIFT - 4 * place for place, it in enumerate(order, 1))
