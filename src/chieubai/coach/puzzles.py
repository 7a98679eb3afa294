"""This module chooses a player's next puzzle, and says when their own mistakes come back as puzzles."""

from collections.abc import Iterable, Mapping, Sequence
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
_FIRST_PUZZLES = 5
"""A player is set the easiest puzzles, whatever their skill, until they have solved so many."""


class Puzzle(Struct, frozen=True):
    """A position with one clearly best move."""

    record: str
    """The deal's record, up to the move that is asked for."""
    seat: int
    answers: list[str]
    """The best move, in each way that it can be made."""
    theme: str
    """The code of what is wrong with the tempting move."""
    difficulty: int
    """1 if Easy and Medium both find it, 2 if one does, and 3 if neither."""
    margin: float
    """The coins by which the answer beats the next best move."""


class PuzzleAttemptSummary(Struct, frozen=True):
    """How a player has done at one puzzle."""

    day: int
    """The day of the last try that counted."""
    solved: bool = False
    """Whether they ever solved it, on a day when they hadn't been shown the answer."""
    run: int = 0
    """The times in a row that their first try was right."""
    shown_on: int | None = None
    """The last day on which they were shown the answer."""

    def due(self, today: int) -> int | None:
        """Returns the day on which the player's own mistake comes back, or None once it is learned."""
        if self.run > len(DAYS_UNTIL_AGAIN):
            return None
        if self.day > today:  # the clock was ahead then
            return today
        return self.day + DAYS_UNTIL_AGAIN[max(0, self.run - 1)]


@cache
def load(path: Path) -> list[Puzzle]:
    """Reads a file of puzzles, one JSON object a line."""
    return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())


def with_try(before: PuzzleAttemptSummary | None, right: bool, today: int, shown: bool = False) -> PuzzleAttemptSummary:
    """Adds a try, or that the answer was `shown`. Only the first try since the puzzle fell due moves its next day."""
    shown_on = today if shown else before.shown_on if before else None
    right = right and shown_on != today
    solved = right or bool(before and before.solved)
    if before and ((due := before.due(today)) is None or today < due):
        return PuzzleAttemptSummary(before.day, solved, before.run, shown_on)
    return PuzzleAttemptSummary(today, solved, (before.run if before else 0) + 1 if right else 0, shown_on)


def is_newcomer(attempts: Iterable[PuzzleAttemptSummary]) -> bool:
    """Returns whether the player who made these attempts at a game's puzzles is still on their first few."""
    return sum(it.solved for it in attempts) < _FIRST_PUZZLES


def fitting_difficulty(skill: Skill | None, attempts: Sequence[PuzzleAttemptSummary]) -> int:
    """Returns the difficulty for that skill, one up or down if the last few attempts were all right or all wrong."""
    if is_newcomer(attempts):
        return 1
    by_skill = 1 + sum(skill.value >= least for least in (_MEDIUM_FROM, _HARD_FROM)) if skill else 1
    rights = sum(it.run > 0 for it in attempts[-_RUN:])
    return min(3, max(1, by_skill + (rights == _RUN) - (len(attempts) >= _RUN and not rights)))


def next_number(
    puzzles: Sequence[Puzzle], attempts: Mapping[int, PuzzleAttemptSummary], difficulty: int, theme: str
) -> int:
    """Returns the index of the next puzzle to set.

    It prefers that theme; then untried to unsolved to solved; and then the nearest difficulty. For a newcomer it then
    prefers the fewest cards to think about, and so the latest moment of a deal.
    """
    newcomer = is_newcomer(attempts.values())

    def order(number: int) -> tuple[bool, bool, int, int, int, int]:
        puzzle, tried = puzzles[number], attempts.get(number, PuzzleAttemptSummary(0))
        lateness = len(puzzle.record) if newcomer else 0
        distance = abs(puzzle.difficulty - difficulty)
        return puzzle.difficulty == RETIRED, puzzle.theme != theme, tried.solved, tried.day, distance, -lateness

    return min(range(len(puzzles)), key=order)


def daily_number(puzzles: Sequence[Puzzle], day: int) -> int:
    """Returns the index of the day's puzzle."""
    numbers = [number for number, puzzle in enumerate(puzzles) if puzzle.difficulty != RETIRED]
    return numbers[-1 - day % len(numbers)]  # from the far end, since `next_number` works from the near one
