"""These lookup tables give the rubbish, the lệnh and the possible takes of each family of a hand.

A hand is nine families. Each family's counts, in base 5, are one number that indexes the tables.
"""

from itertools import combinations, product

import numpy as np

from chieubai.games.tusac.cards import ONE, Cards
from chieubai.games.tusac.groups import KHAP_LENH, MIXED_LENH, QUAN_LENH
from chieubai.games.tusac.rules import RULEBOOK

KINDS = 3
"""The kinds of family: Tướng–Sĩ–Tượng, Xe–Pháo–Mã and Tốt."""
MOST_SHAPES = 8
NONE = -9999
RUBBISH_COST = 64
SOLDIERS_LENH = np.array([int(value) for value in RULEBOOK.values_of("soldiers")])
"""The lệnh of four Tốt of different colours, for each value of the `soldiers` option."""

FAMILY = np.array([card % 4 + 4 * (card >= 12) if card < 24 else 8 for card in range(28)])
PLACE = np.array([card // 4 % 3 if card < 24 else card % 4 for card in range(28)])
UNIT = 5**PLACE
MEMBERS = np.array([[*np.flatnonzero(family == FAMILY), -1][:4] for family in range(9)])
COUNT = np.array([[index // 5**place % 5 for place in range(4)] for index in range(625)], np.int16)


def _mixed(kind: int) -> list[tuple[int, ...]]:
    return [some for width in (3, 4) for some in combinations(range(4 if kind == 2 else 3), width)]


def _held_values() -> np.ndarray:
    """Builds [locks, soldiers, kind, cards, with a quằn]: the most lệnh, less 64 for each card of rubbish."""
    best = np.full((2, 2, KINDS, 625, 2), NONE, np.int16)
    generals, others = (0, 1, 2, KHAP_LENH, QUAN_LENH), (0, -RUBBISH_COST, 0, KHAP_LENH, QUAN_LENH)
    all_counts = COUNT.tolist()
    for locks, dear, kind in product(range(2), range(2), range(KINDS)):
        rows: list[list[int]] = []
        for index, counts in enumerate(all_counts[: 625 if kind == 2 else 125]):
            row = [NONE, NONE]
            row[4 in counts] = sum(
                (generals if (kind, place) == (0, 0) else others)[n] for place, n in enumerate(counts)
            )
            for some in _mixed(kind):
                if all(0 < counts[place] < (3 if locks else 5) for place in some):
                    rest = rows[index - sum(5**place for place in some)]
                    lenh = MIXED_LENH if len(some) == 3 else int(SOLDIERS_LENH[dear])
                    row = [
                        max(own, other + lenh if other > NONE else NONE) for own, other in zip(row, rest, strict=True)
                    ]
            rows.append(row)
        best[locks, dear, kind, : len(rows)] = rows
    return best


def _parts() -> np.ndarray:
    """Builds [kind, the card's place, shape]: the cards from the hand that make a group with the card.

    Shapes 0 to 3 are that many identical cards, and the rest are mixed groups.
    """
    parts = np.full((KINDS, 4, MOST_SHAPES), -1, np.int16)
    for kind, place in product(range(KINDS), range(4)):
        mixed = [sum(5**other for other in some if other != place) for some in _mixed(kind) if place in some]
        parts[kind, place, : 4 + len(mixed)] = [copies * 5**place for copies in range(4)] + mixed
        parts[kind, place, 0] = 0 if (kind, place) == (0, 0) else -1
    return parts


def _takeable_shapes() -> np.ndarray:
    """Builds [locks, kind, cards, the card's place]: a bit for each shape that the hand can give its part of."""
    held, part = COUNT[None, :, None, None, :], COUNT[PART][:, None]
    has = (part <= held).all(-1) & (PART[:, None] >= 0)
    splits_khap = ((held >= 3) & (part > 0) & (part < held)).any(-1)
    return np.asarray((np.stack([has, has & ~splits_khap]) << np.arange(MOST_SHAPES)).sum(-1), np.int16)


HELD = _held_values()
BEST = HELD.max(-1)
RUBBISH = ((RUBBISH_COST - 1 - BEST[:, 0].astype(int)) // RUBBISH_COST).clip(0, 99).astype(np.int16)
PART = _parts()
TAKEABLE_SHAPES = _takeable_shapes()


def cards_in(card: int, part: int) -> Cards:
    """Converts some cards of that card's family to the referee's form."""
    return sum(int(copies) * ONE[other] for other, copies in zip(MEMBERS[FAMILY[card]], COUNT[part], strict=True))
