"""These types say what a move is worth, and why it is better or worse than another."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import Struct

from chieubai.engine.evaluator import FIRST

_LEAST_POINTS = 2
"""A chance that differs by fewer percentage points explains nothing."""


class MoveReason(Struct, frozen=True):
    """A reason for or against a move, as a code and figures. The browser or the command puts it into words."""

    code: str
    cards: str = ""
    count: int = 0
    other: int = 0
    """What `count` is for the move that it was compared with."""

    @property
    def is_only_a_chance(self) -> bool:
        """Whether it only compares two chances, and says nothing of the cards."""
        return self.code.startswith(("worse_", "better_"))


class MoveValue(Struct, frozen=True):
    """The coins and chances that the coach expects after one move."""

    move: str
    coins: float
    """The coins that the seat will win from now on."""
    chances: dict[str, float]
    """The chance of each outcome, such as going out first."""


class MoveDifference(NamedTuple):
    """Something true of a worse move and not of a better one, with a code for saying it of each."""

    fault: str
    merit: str
    cards: str = ""
    worse: int = 0
    better: int = 0
    merit_cards: str = ""
    """The cards that the merit names, if they aren't those that the fault names."""

    def as_fault(self) -> MoveReason:
        """Returns it as a reason against the worse move."""
        return MoveReason(self.fault, self.cards, self.worse, self.better)

    def as_merit(self) -> MoveReason:
        """Returns it as a reason for the better move."""
        return MoveReason(self.merit, self.merit_cards or self.cards, self.better, self.worse)


class HandLeft(Struct, frozen=True):
    """The hand that a move leaves, split into its sets and its loose cards."""

    sets: list[str]
    loose: str
    discard: str = ""
    """The discard that was assumed to follow the move, if one must."""


def percent(chance: float) -> int:
    """Rounds a chance to a percentage. Halves go to the even number, as in the client, so opposites add up to 100."""
    return round(round(1000 * chance) / 10)


def rough_percent(chance: float) -> int:
    """Rounds a chance from sampled deals to a percentage. They prove nothing, so it is never 0 or 100."""
    return min(99, max(1, percent(chance)))


def chance_favours(outcome: str, worse: MoveValue, better: MoveValue, least: int = _LEAST_POINTS) -> bool:
    """Returns whether the outcome's chance favours the better move by so many percentage points."""
    own, other = (percent(it.chances[outcome]) for it in (worse, better))
    return (other - own if outcome == FIRST else own - other) >= least


def chance_difference(
    outcome: str, worse: MoveValue, better: MoveValue, least: int = _LEAST_POINTS
) -> Iterator[MoveDifference]:
    """Yields the difference in the outcome's chance, if it favours the better move by so many percentage points."""
    if chance_favours(outcome, worse, better, least):
        own, other = (percent(it.chances[outcome]) for it in (worse, better))
        yield MoveDifference(f"worse_{outcome}", f"better_{outcome}", "", own, other)
