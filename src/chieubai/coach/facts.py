"""What the coach knows about one game."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from chieubai.coach.possible import Ending
from chieubai.engine.hard import Hard

FIRST = "first"
"""The one fate that is hoped for."""

_LEAST_POINTS = 2
"""A chance that differs by fewer percentage points explains nothing."""


class Fact(Struct, frozen=True):
    """Something true of a move, which the reader's side puts into words."""

    code: str
    cards: str = ""
    count: int = 0
    other: int = 0
    """What `count` is for the move that it was compared with."""
    of_best: bool = False
    """Always false, and kept for programs that read it: a fact is about the move that it comes with."""


class MoveValue(Struct, frozen=True):
    move: str
    coins: float
    """Still to be won."""
    chances: dict[str, float]
    """By fate."""


class Difference(NamedTuple):
    """Something true of a worse move and not of a better one, with a code for saying it of each."""

    fault: str
    merit: str
    cards: str = ""
    worse: int = 0
    better: int = 0

    def as_fault(self) -> Fact:
        return Fact(self.fault, self.cards, self.worse, self.better)

    def as_merit(self) -> Fact:
        return Fact(self.merit, self.cards, self.better, self.worse)


class HandLeft(Struct, frozen=True):
    sets: list[str]
    loose: str
    discard: str = ""
    """The one that was supposed to follow the move."""


# A kit is sent to other processes, so none of these can be a lambda.


def _usual_stakes(rules: object) -> float:
    return 1


def _never_certain(view: object, move: str) -> None:
    return None


@dataclass(frozen=True)
class Coach:
    hard: Hard
    fates: Sequence[str]
    """In the kernel's order."""
    differences: Callable[[Any, MoveValue, MoveValue], Iterable[Difference]]
    """(view, worse, better), weightiest first."""
    hand_left: Callable[[Any, str, str], HandLeft]
    """(view, move, the seat's own move that would come straight after, if any)"""
    alike: Callable[[Any, str], Hashable]
    """The same for moves that a player would call the same."""
    endings: Callable[[Any, str], Sequence[Ending]]
    """(view, move): every way in which the deal can still end for the seat. Estimates are kept within these."""
    proofs: Callable[[Any], Mapping[str, bool]]
    """Whether each move is a sure way out, for those moves of which that is known."""
    small_loss: float
    """In coins: less than this is no slip, and three times it is a mistake."""
    coins_a_log_odd: float
    """What the policy's dislike of a move says of its loss."""
    level_losses: tuple[float, float]
    """The coins that Easy and Medium lose in a deal, as `bench coach` measures them."""
    prizes: tuple[int, int]
    """The deck's size, and how many of its cards everyone hopes for."""
    puzzles: Path
    stakes: Callable[[Any], float] = _usual_stakes
    """How many times the usual coins are lost under these rules."""
    certain: Callable[[Any, str], MoveValue | None] = _never_certain
    """The outlook of a move that the judge has never met, since Hard makes it without a thought."""

    def difference(self, view: Any, worse: MoveValue, better: MoveValue) -> Difference | None:
        """One in the cards, or else the widest in the chances."""
        if found := next(iter(self.differences(view, worse, better)), None):
            return found
        chances = [it for fate in self.fates for it in chance_difference(fate, worse, better)]
        return max(chances, key=lambda it: abs(it.worse - it.better), default=None)


def percent(chance: float) -> int:
    """Halves go to the even number, as in `web/coach/why.js`, so that opposite chances add up to 100."""
    return round(round(1000 * chance) / 10)


def chance_difference(
    fate: str, worse: MoveValue, better: MoveValue, least: int = _LEAST_POINTS
) -> Iterator[Difference]:
    """In per cent, if it favours the better move by so many points."""
    own, other = (percent(it.chances[fate]) for it in (worse, better))
    if (other - own if fate == FIRST else own - other) >= least:
        yield Difference(f"worse_{fate}", f"better_{fate}", "", own, other)
