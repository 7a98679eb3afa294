"""Positions with one clearly best move, mined from Hard's play against itself."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from random import Random

import msgspec
from msgspec import Struct

from chieubai.coach.course import Course
from chieubai.coach.review import Judgement
from chieubai.game.deal import View

_SURE = 3
"""Standard errors by which the answer must beat every other move, in the second of two searches."""
_MOST_OF_A_THEME = 0.4


class Puzzle(Struct, frozen=True):
    record: str
    """Up to the move that is asked for."""
    seat: int
    answers: list[str]
    """One move, in each way that it can be made."""
    theme: str
    difficulty: int
    """1 if Easy and Medium both find it, 2 if one does, and 3 if neither."""
    margin: float
    """Over the next best, in coins."""


@cache
def load(path: Path) -> list[Puzzle]:
    return msgspec.json.Decoder(Puzzle).decode_lines(path.read_bytes())


def answers_to_mistake(course: Course, view: View, found: Judgement) -> list[str]:
    """The moves about as good as the best, in each way that they can be made."""
    near = [move for move, value in found.values.items() if value > found.values[found.best] - course.small_loss]
    kinds = {course.alike(view, move) for move in near}
    return near + [m for m in view.legal if m not in (*near, found.played) and course.alike(view, m) in kinds]


def mine(course: Course, count: int, seed: int) -> Iterator[Puzzle]:
    """One a deal at most, and no theme or difficulty crowding out the rest."""
    kit, found, number = course.kit, Counter[object](), 0
    while found["all"] < count:
        number += 1
        chance = Random(f"puzzles {seed} {number}")
        deal = kit.game.shuffle(chance.choice(kit.hard.schooling.usual_rules), 0, chance)
        while not deal.over:
            view = deal.view(deal.due[0])
            move = kit.hard(view, chance, 0)
            full = {kind for kind, seen in found.items() if seen >= max(1, count * _MOST_OF_A_THEME)}
            if chance.random() < 0.5 and (puzzle := _examine(course, view, move, full)):
                found.update(["all", puzzle.theme, puzzle.difficulty])
                yield msgspec.structs.replace(puzzle, record=deal.record().text())
                break
            deal.apply(view.seat, move)


def _examine(course: Course, view: View, best: str, full: set[object]) -> Puzzle | None:
    kit, kind = course.kit, course.alike(view, best)
    rivals = [move for move in kit.hard.favourites(view, 0, most=8) if course.alike(view, move) != kind]
    if not rivals:
        return None
    difficulty = 1 + sum(
        course.alike(view, kit.levels[level](view, Random(0), 0)) != kind for level in ("easy", "medium")
    )
    if difficulty in full or (theme := course.theme(view, best, rivals[0])) in (None, *full):
        return None
    answers = [move for move in view.legal if course.alike(view, move) == kind]
    others = {
        course.alike(view, move): move for move in [*reversed(view.legal), *reversed(rivals)] if move not in answers
    }
    for moves, effort, sure in ((rivals[:2], 0.06, 1), (list(others.values()), 1, _SURE)):
        results = kit.hard.trials(view, [best, *moves], effort)
        gaps = results[0] - results[1:]
        means, noise = gaps.mean(axis=1), gaps.std(axis=1) / gaps.shape[1] ** 0.5
        if means.min() < 1.5 * course.small_loss or (means <= sure * noise).any():
            return None
    return Puzzle("", view.seat, answers, str(theme), difficulty, round(float(means.min()), 1))
