"""An evaluator gives each move's expected coins and chances from a view. Hard and the coach need nothing else.

There are three ways to make one: a trained net (`net_evaluator.py`), rollouts on the referee (`rollouts.py`), or
direct calculation, for which a game subclasses `Evaluator` and writes `forecasts`. This module doesn't import NumPy,
because a phone opens a table before NumPy is unpacked.
"""

import hashlib
import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from chieubai.core.deal import View

if TYPE_CHECKING:
    from chieubai.engine.kernel import Array

FIRST = "first"
"""The outcome of winning the deal. Where a game gives no reason of its own, any other outcome is taken to be bad."""


class Forecast(NamedTuple):
    """What an evaluator expects to follow one move, with no search."""

    coins: float
    """The coins that the seat will win from now on."""
    chances: dict[str, float]
    """The chance of each of the evaluator's outcomes."""
    log_odds: float | None = None
    """A policy net's preference for the move, up to a constant for the view. None if there is no policy net."""


class Continuation(NamedTuple):
    """A guess at how play might go on after one move."""

    answer_chances: list[float]
    """For each seat, the chance that it could beat or take what the move plays. Empty if that isn't estimated."""
    line: list[tuple[int, str]]
    """The move and some that might follow it, each with its seat."""


@dataclass(frozen=True)
class Evaluator(ABC):
    """Values the moves of one game. Calling it plays a move, so it is also that game's Hard CPU.

    The same view must always get the same answers. An `effort` counts work, not time: 0 is no search, and 1 is the
    table's default. The methods' defaults suit an evaluator whose forecasts are exact, which has nothing to search.
    """

    can_search: bool = field(default=True, kw_only=True)
    """Whether it may be given an effort above 0. Without search it plays the same moves, and needs no compiler."""

    @property
    def outcomes(self) -> Sequence[str]:
        """Names the ways for a seat's deal to end that forecasts give a chance for. Any `FIRST` comes first."""
        return (FIRST,)

    @property
    def usual_rules(self) -> Sequence[str]:
        """The rules that the evaluator knows best, under which puzzles are mined."""
        return ("standard",)

    def candidates(self, view: View) -> Sequence[str]:
        """Returns the moves to choose among. A game whose moves are too many to list overrides this with a few."""
        return view.legal

    @abstractmethod
    def forecasts(self, view: Any, also: Iterable[str] = ()) -> dict[str, Forecast]:
        """Forecasts each candidate that differs from the others, and each legal move in `also`."""

    def best_move(self, view: View, effort: float) -> str:
        """Returns the move that the coach recommends."""
        forecasts = self.forecasts(view)
        return max(forecasts, key=lambda move: forecasts[move].coins)

    def __call__(self, view: View, chance: Random, effort: float) -> str:
        """Returns the move that Hard plays."""
        return self.best_move(view, effort)

    def sample_coins(self, view: View, moves: Sequence[str], effort: float) -> "Array":
        """Returns samples of the coins still to be won: a row for each move, and a column for each guessed deal."""
        import numpy as np

        forecasts = self.forecasts(view, moves)
        return np.array([[forecasts[move].coins] for move in moves])

    def values(self, view: View, effort: float = 1) -> dict[str, float]:
        """Returns the coins that the seat can expect from here on, after each candidate."""
        moves = self.candidates(view)
        return dict(zip(moves, self.sample_coins(view, moves, effort).mean(axis=1).tolist(), strict=True))

    def continuations(self, view: View, moves: Sequence[str]) -> list[Continuation]:
        """Returns what might follow each of these moves."""
        return [Continuation([], [(view.seat, move)]) for move in moves]

    def loaded(self) -> Self:
        """Loads now whatever the first move would wait for, and returns the evaluator."""
        return self

    @property
    def weights_file(self) -> Path | None:
        """The weights, or other learned data, that are shipped with the game, if the evaluator uses any."""
        return None

    @property
    def search_is_supported(self) -> bool:
        """Whether this computer can run the search at a useful speed."""
        return True

    @property
    def needs_compiling(self) -> bool:
        """Whether the first search would wait about a minute for a compiler."""
        return False

    @property
    def compile_command(self) -> list[str] | None:
        """The command that does that compiling in another process, or None if there is no use in running one."""
        return None

    @property
    def slow_start(self) -> str | None:
        """A sentence that says why the first search will keep someone waiting, or None if it won't."""
        return None


def seed_of(view: View) -> int:
    """Returns a seed that depends on the view alone, so that a view always gets the same guesses."""
    return int.from_bytes(hashlib.sha256(json.dumps(view.request()).encode()).digest()[:8])
