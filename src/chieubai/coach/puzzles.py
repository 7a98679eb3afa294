"""Positions with one clearly best move: which to set a player next, and when their own mistakes come back."""

from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from chieubai.coach.skill import MEDIUM, Skill

RETIRED = 0
"""The difficulty of a puzzle that the coach no longer finds clear. It keeps its number, but isn't set."""
DAYS_UNTIL_AGAIN = (1, 3, 7, 21, 60)
"""After so many first-try solves in a row, a mistake waits this long. After one more, it is learned."""

_HARD_FROM, _MEDIUM_FROM = MEDIUM + 10, MEDIUM - 20
_RUN = 4


class Puzzle(Struct, frozen=True):
    record: str
    """Up to the move that is asked for."""
    seat: int
    answers: list[str]
    """One move, in each way that it can be made."""
    theme: str
    """The code of what is wrong with the move that tempts."""
    difficulty: int
    """1 if Easy and Medium both find it, 2 if one does, and 3 if neither."""
    margin: float
    """Over the next best, in coins."""


class Attempt(Struct, frozen=True):
    """How a player has done at one puzzle."""

    day: int
    """Of the last try that counted."""
    solved: bool = False
    """Ever, on a day when they hadn't been shown the answer."""
    run: int = 0
    """The times in a row that their first try was right."""
    shown_on: int | None = None
    """The last day on which they were shown the answer."""

    def due(self, today: int) -> int | None:
        """The day on which an own mistake comes back, or None once it is learned."""
        if self.run > len(DAYS_UNTIL_AGAIN):
            return None
        if self.day > today:  # the clock was ahead then
            return today
        return self.day + DAYS_UNTIL_AGAIN[max(0, self.run - 1)]


@cache
def load(path: Path) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())


def tried(before: Attempt | None, right: bool, today: int, shown: bool = False) -> Attempt:
    """Notes a try, or that the answer was `shown`. Only the first try since it fell due moves its next day."""
    shown_on = today if shown else before.shown_on if before else None
    right = right and shown_on != today
    solved = right or bool(before and before.solved)
    if before and ((due := before.due(today)) is None or today < due):
        return Attempt(before.day, solved, before.run, shown_on)
    return Attempt(today, solved, (before.run if before else 0) + 1 if right else 0, shown_on)


def fitting_difficulty(skill: Skill | None, attempts: Sequence[Attempt]) -> int:
    """By skill, and one up or down after a run of puzzles all right or all wrong. The latest attempts come last."""
    by_skill = 1 + sum(skill.value >= least for least in (_MEDIUM_FROM, _HARD_FROM)) if skill else 1
    rights = sum(it.run > 0 for it in attempts[-_RUN:])
    return min(3, max(1, by_skill + (rights == _RUN) - (len(attempts) >= _RUN and not rights)))


def next_number(puzzles: Sequence[Puzzle], attempts: Mapping[int, Attempt], difficulty: int, theme: str) -> int:
    """Of that theme if there is one; untried before unsolved before solved; and as near that difficulty as may be."""

    def order(number: int) -> tuple[bool, bool, int, int, int]:
        puzzle, (day, solved, *_) = puzzles[number], msgspec.structs.astuple(attempts.get(number, Attempt(0)))
        return puzzle.difficulty == RETIRED, puzzle.theme != theme, solved, day, abs(puzzle.difficulty - difficulty)

    return min(range(len(puzzles)), key=order)


def daily_number(puzzles: Sequence[Puzzle], day: int) -> int:
    numbers = [number for number, puzzle in enumerate(puzzles) if puzzle.difficulty != RETIRED]
    return numbers[-1 - day % len(numbers)]  # from the far end, since `next_number` works from the near one
