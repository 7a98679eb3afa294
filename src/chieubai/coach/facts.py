"""What the coach knows about one game."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from chieubai.engine.hard import Hard


class Fact(Struct, frozen=True):
    """Something true of a position, which the reader's side puts into words."""

    code: str
    cards: str = ""
    count: int = 0
    other: int = 0
    of_best: bool = False
    """It is a merit of the better move, and not about the one played."""


@dataclass(frozen=True)
class Coach:
    hard: Hard
    faults: Callable[[Any, str, str], Iterable[Fact]]
    """(view, move, better move): what is wrong with the one and not with the other, weightiest first."""
    merits: Callable[[Any, str], Iterable[Fact]]
    alike: Callable[[Any, str], Hashable]
    """The same for moves that a player would call the same."""
    theme: Callable[[Any, str, str], str | None]
    """(view, best move, next best): what a puzzle here would teach."""
    small_loss: float
    """In coins: less than this is no slip, and three times it is a mistake."""
    prizes: tuple[int, int]
    """The deck's size, and how many of its cards everyone hopes for."""
    puzzles: Path

    def reason(self, view: Any, played: str, best: str) -> Fact | None:
        if against := next(iter(self.faults(view, played, best)), None):
            return against
        shared = {fact.code for fact in self.merits(view, played)}
        return next((replace(fact, of_best=True) for fact in self.merits(view, best) if fact.code not in shared), None)

    def why(self, view: Any, move: str) -> Fact | None:
        return next(iter(self.merits(view, move)), None)
