"""Defines the parts of the browser's scene that the climbing games share."""

from collections.abc import Sequence
from typing import Any, NotRequired, TypedDict

from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import SetKind


class PlayRefusal(TypedDict):
    """Says why a set can't be played, as a code and details for the browser to translate."""

    code: str
    details: dict[str, str | int]


class SetInHand(TypedDict):
    """Describes a set that the hand could make, and what playing it now would do."""

    kind: SetKind
    length: int
    as_held: NotRequired[str]
    """Its cards in the order in which a player holds them, if that isn't the usual one."""
    cuts: NotRequired[bool]
    warning: NotRequired[str]
    refusal: NotRequired[PlayRefusal]


class SetOnTable(TypedDict):
    """Describes the set to beat, and who played it."""

    seat: int
    cards: str
    kind: SetKind
    length: int


class ClimbingScene(TypedDict):
    """What the browser shows one seat in any climbing game. Each game's scene adds to it."""

    hand: str
    groups: Sequence[str]
    sets: dict[str, SetInHand]
    """Every set in the hand, by its cards."""
    table: SetOnTable | None
    counts: Sequence[int]
    passed: Sequence[int]
    turn: int | None
    legal: Sequence[str]


def set_on_table(view: SeatKnowledge[Any]) -> SetOnTable | None:
    """Describe the set to beat, if there is one."""
    table = view.table
    return SetOnTable(seat=view.owner, cards=table.as_held, kind=table.kind, length=table.length) if table else None
