"""This module finds puzzles in Hard's play against itself."""

from collections import Counter
from collections.abc import Collection, Iterator
from random import Random

from chieubai.coach.grading import quick_review, sound_moves
from chieubai.coach.puzzles import Puzzle
from chieubai.core.deal import Deal
from chieubai.plugin import GamePlugin

_LEAST_MARGIN = 1.5
"""The answer must beat every other move by this many times the coach's `small_loss`."""
_SURE_ERRORS = 3
"""The standard errors by which a search must agree."""
_RIVALS_SEARCHED, _EFFORT = 3, 0.2
_MOST_OF_A_THEME, _MOST_OF_A_DIFFICULTY = 0.25, 0.45
_DEALS_BEFORE_EASING = 100


def mine(plugin: GamePlugin, count: int, seed: int) -> Iterator[Puzzle]:
    """Yields so many puzzles: one a deal at most, with no theme or difficulty crowding out the rest."""
    hard, themes, difficulties = plugin.require_coach().evaluator, Counter[object](), Counter[object]()
    number, last_found, slack = 0, 0, 1
    while themes.total() < count:
        number += 1
        if number - last_found > _DEALS_BEFORE_EASING:  # the game may have too few themes to keep to their shares
            last_found, slack = number, 2 * slack
        chance = Random(f"puzzles {seed} {number}")
        deal = plugin.game.shuffle(chance.choice(hard.usual_rules), 0, chance)
        full = [kind for kind, seen in themes.items() if seen >= slack * max(1, count * _MOST_OF_A_THEME)]
        full += [kind for kind, seen in difficulties.items() if seen >= slack * max(1, count * _MOST_OF_A_DIFFICULTY)]
        while not deal.over:
            if chance.random() < 0.5 and (puzzle := _as_puzzle(plugin, deal, deal.due[0], full)):
                themes[puzzle.theme] += 1
                difficulties[puzzle.difficulty] += 1
                last_found = number
                yield puzzle
                break
            deal.apply(deal.due[0], hard(deal.view(deal.due[0]), chance, 0))


def _as_puzzle(plugin: GamePlugin, deal: Deal, seat: int, unwanted: Collection[object] = ()) -> Puzzle | None:
    """Returns the seat's choice as a puzzle, if it has one clear answer, and its theme and difficulty are wanted."""
    coach, view = plugin.require_coach(), deal.view(seat)
    if len(candidates := coach.evaluator.candidates(view)) == 1:
        return None
    best, *others = quick_review(coach, view)
    kind, slip = coach.alike(view, best.move), coach.small_loss * coach.stakes(view.rules)
    rivals = [it for it in others if coach.alike(view, it.move) != kind]
    if not rivals or coach.certain(view, best.move) or (margin := best.coins - rivals[0].coins) < _LEAST_MARGIN * slip:
        return None
    tempting = [coach.alike(view, move) for move in (plugin.ranked(view)[0], plugin.easy(view, Random(0), 0))]
    difficulty = 1 + sum(it != kind for it in tempting)
    trap = next((it for wanted in tempting for it in rivals if coach.alike(view, it.move) == wanted), rivals[0])
    if difficulty in unwanted or not (found := coach.difference(view, trap, best)) or found.fault in unwanted:
        return None
    if coach.obvious(found):
        return None
    results = coach.evaluator.sample_coins(view, [best.move, *(it.move for it in rivals[:_RIVALS_SEARCHED])], _EFFORT)
    gaps = results[0] - results[1:]
    if (gaps.mean(axis=1) < slip).any() or (
        gaps.mean(axis=1) <= _SURE_ERRORS * gaps.std(axis=1) / gaps.shape[1] ** 0.5
    ).any():
        return None
    answers = sound_moves(coach, view, quick_review(coach, view, candidates))
    if any(coach.alike(view, move) != kind for move in answers):
        return None
    return Puzzle(deal.record().text(), seat, answers, found.fault, difficulty, round(margin, 1))
