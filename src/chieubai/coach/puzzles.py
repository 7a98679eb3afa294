"""Positions with one clearly best move."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec import Struct

from chieubai.coach.facts import Coach
from chieubai.coach.review import Judgement
from chieubai.game.deal import View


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


def answers_to_mistake(coach: Coach, view: View, found: Judgement) -> list[str]:
    """The moves about as good as the best, in each way that they can be made."""
    near = [move for move, value in found.values.items() if value > found.values[found.best] - coach.small_loss]
    kinds = {coach.alike(view, move) for move in near}
    return near + [m for m in view.legal if m not in (*near, found.played) and coach.alike(view, m) in kinds]
