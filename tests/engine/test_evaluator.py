"""An evaluator that calculates its values directly serves Hard and the coach, even if its moves can't be listed."""

from itertools import permutations
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from chieubai.coach.game_coach import Coach
from chieubai.coach.grading import grade_move, hints
from chieubai.engine.evaluator import Evaluator, Forecast

VIEW = SimpleNamespace(seat=0, rules=None, legal=["set"], cards="1234")
"""As in Mậu binh, "set" stands for any order of the cards."""


def worth(move):
    return sum(place * int(card) for place, card in enumerate(move.split()))


class Calculator(Evaluator):
    def candidates(self, view):
        return sorted(map(" ".join, permutations(view.cards)), key=worth, reverse=True)[:3]

    def forecasts(self, view, also=()):
        return {move: Forecast(worth(move), {"first": worth(move) / 25}) for move in [*self.candidates(view), *also]}


COACH = Coach(Calculator(), small_loss=1, level_losses=(4, 2), puzzles=Path())


def test_hard_and_the_hints_choose_among_its_candidates():
    assert COACH.evaluator(VIEW, Random(), 1) == "1 2 3 4"
    assert COACH.evaluator.values(VIEW) == {"1 2 3 4": 20, "1 2 4 3": 19, "1 3 2 4": 19}
    assert [move for move, _ in hints(COACH, VIEW)] == ["1 2 3 4", "1 2 4 3", "1 3 2 4"]


@pytest.mark.parametrize("effort", [0, 1])
def test_any_other_move_is_graded_exactly(effort):
    found = grade_move(COACH, VIEW, "4 3 2 1", effort)
    assert (found.best, found.loss, found.grade, found.reason.code) == ("1 2 3 4", 10, "blunder", "worse_first")
