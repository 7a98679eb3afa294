"""Finds puzzles in Hard's play against itself."""

from collections import Counter
from collections.abc import Iterator
from random import Random

import msgspec

from chieubai.coach.puzzles import Puzzle
from chieubai.game.deal import View
from chieubai.kit import Kit

_SURE = 3
"""Standard errors by which the answer must beat every other move, in the second of two searches."""
_MOST_OF_A_THEME = 0.4


def mine(kit: Kit, count: int, seed: int) -> Iterator[Puzzle]:
    """One a deal at most, and no theme or difficulty crowding out the rest."""
    hard, found, number = kit.require_coach().hard, Counter[object](), 0
    while found["all"] < count:
        number += 1
        chance = Random(f"puzzles {seed} {number}")
        deal = kit.game.shuffle(chance.choice(hard.config.usual_rules), 0, chance)
        while not deal.over:
            view = deal.view(deal.due[0])
            move = hard(view, chance, 0)
            full = {kind for kind, seen in found.items() if seen >= max(1, count * _MOST_OF_A_THEME)}
            if chance.random() < 0.5 and (puzzle := _examine(kit, view, move, full)):
                found.update(["all", puzzle.theme, puzzle.difficulty])
                yield msgspec.structs.replace(puzzle, record=deal.record().text())
                break
            deal.apply(view.seat, move)


def _examine(kit: Kit, view: View, best: str, full: set[object]) -> Puzzle | None:
    coach = kit.require_coach()
    hard, kind = coach.hard, coach.alike(view, best)
    rivals = [move for move in hard.favourites(view, 0, most=8) if coach.alike(view, move) != kind]
    if not rivals:
        return None
    difficulty = 1 + sum(
        coach.alike(view, move) != kind for move in (kit.easy(view, Random(0), 0), kit.ranked(view)[0])
    )
    if difficulty in full or (theme := coach.theme(view, best, rivals[0])) in (None, *full):
        return None
    answers = [move for move in view.legal if coach.alike(view, move) == kind]
    others = {
        coach.alike(view, move): move for move in [*reversed(view.legal), *reversed(rivals)] if move not in answers
    }
    for moves, effort, sure in ((rivals[:2], 0.06, 1), (list(others.values()), 1, _SURE)):
        results = hard.trials(view, [best, *moves], effort)
        gaps = results[0] - results[1:]
        means, noise = gaps.mean(axis=1), gaps.std(axis=1) / gaps.shape[1] ** 0.5
        if means.min() < 1.5 * coach.small_loss or (means <= sure * noise).any():
            return None
    return Puzzle("", view.seat, answers, str(theme), difficulty, round(float(means.min()), 1))
