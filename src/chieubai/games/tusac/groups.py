"""Decides which cards make a group in Tứ Sắc, how many lệnh it is worth, and what a winner is paid."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import combinations
from typing import TypedDict

from msgspec import Struct

from chieubai.core.caches import bounded_cache
from chieubai.games.tusac.cards import (
    ALL,
    FAMILIES,
    FAMILY_OF,
    GENERAL,
    ONE,
    SOLDIER,
    Card,
    Cards,
    each,
    gather,
    piece,
    write,
)
from chieubai.games.tusac.rules import Rules

# In lệnh. Each Tướng alone, in a pair or in a taken three is worth one.
MIXED_LENH, THREE_LENH, KHAP_LENH, KHUI_LENH, QUAN_LENH = 1, 1, 3, 6, 8
GOING_OUT_LENH, GOING_OUT_COINS = 3, 10
"""What traditional play adds to a payment, before any doubling and after it."""


class GroupKind(StrEnum):
    """The kinds of group that cards can make."""

    GENERAL = "general"
    PAIR = "pair"
    THREE = "three"
    KHAP = "khap"
    KHUI = "khui"
    QUAN = "quan"
    SOLDIERS = "soldiers"
    RUN = "run"
    """Tướng–Sĩ–Tượng or Xe–Pháo–Mã: the lẻ groups."""


class Group(Struct, frozen=True, cache_hash=True, gc=False):
    """Cards that make a group, with its value in lệnh and whether one of them was taken from an offer."""

    cards: Cards
    kind: GroupKind
    lenh: int
    taken: bool


def _shapes_with(card: Card) -> list[Cards]:
    family = FAMILIES[FAMILY_OF[card]]
    alike = [copies * ONE[card] for copies in (4, 3, 2, 1) if copies > 1 or piece(card) == GENERAL]
    return alike + [gather(some) for width in (4, 3) for some in combinations(family, width) if card in some]


SHAPES_WITH = [_shapes_with(card) for card in ALL]
"""For each card, the cards of every group that it can be in."""


@bounded_cache(1024)
def as_group(cards: Cards, taken: bool, soldiers: int) -> Group | None:
    """Return the group that the cards make, or None. `soldiers` is the lệnh for four Tốt of different colours."""
    held = each(cards)
    if not held or cards not in SHAPES_WITH[held[0]]:
        return None
    general = piece(held[0]) == GENERAL
    if held[0] != held[-1]:
        kind = GroupKind.SOLDIERS if piece(held[0]) == SOLDIER else GroupKind.RUN
        lenh = soldiers if len(held) == 4 else MIXED_LENH
    elif len(held) == 4:
        kind, lenh = (GroupKind.KHUI, KHUI_LENH) if taken else (GroupKind.QUAN, QUAN_LENH)
    elif len(held) == 3:
        kind, lenh = (GroupKind.THREE, 3 if general else THREE_LENH) if taken else (GroupKind.KHAP, KHAP_LENH)
    else:
        kind, lenh = GroupKind.PAIR if len(held) == 2 else GroupKind.GENERAL, len(held) if general else 0
    return Group(cards, kind, lenh, taken)


def group(cards: Cards, taken: bool, rules: Rules) -> Group:
    """Return the group of cards that are already known to make one."""
    found = as_group(cards, taken, rules.soldiers)
    assert found
    return found


class ShownGroup(TypedDict):
    """A group as JSON, for the browser and the commands."""

    cards: str
    kind: str
    lenh: int
    taken: bool


def describe_group(group: Group) -> ShownGroup:
    """Convert a group to JSON."""
    return {"cards": write(group.cards), "kind": group.kind.value, "lenh": group.lenh, "taken": group.taken}


def total_lenh(groups: Iterable[Group]) -> int:
    return sum(group.lenh for group in groups)


def doubles(group: Group, rules: Rules) -> bool:
    """Return whether this group doubles a winner's payment."""
    return (group.kind is GroupKind.QUAN and rules.double != "off") or (
        group.kind is GroupKind.KHUI and rules.double == "four"
    )


def payment(lenh: int, doubled: bool, rules: Rules) -> int:
    """Return the coins that each other player pays a winner with this many lệnh."""
    times = 2 if doubled else 1
    return times * (lenh + GOING_OUT_LENH) + GOING_OUT_COINS if rules.traditional else times * lenh
