"""Measures whether the coach is right, for `bench coach`.

Several players of known strength each play one seat at the same deals, against Hard's net.
"""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import structs

from chieubai.bench.figure import Figure, percentile_ms
from chieubai.coach.grading import CLEARLY_WORSE, COSTLY, SOUND, grade_move, grade_of, quick_review, reason_for
from chieubai.coach.reasons import MoveReason
from chieubai.coach.review import Judged, ReviewTotals, review, total_review
from chieubai.coach.skill import on_scale, skill
from chieubai.core.caches import clear_caches
from chieubai.core.deal import Deal, View
from chieubai.core.events import net_coins
from chieubai.engine import net
from chieubai.engine.batch_engine import best_of_each
from chieubai.engine.kernel_helpers import TURN
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.lab.arena import play_to_end
from chieubai.lab.players import builtin_player
from chieubai.lab.selfplay import self_play
from chieubai.plugin import GamePlugin, GamePlugins

_PLAYERS = {
    "easy": ["easy"],
    "easy_or_medium": ["easy", "medium"],
    "easy_or_hard": ["easy", "hard:0"],
    "medium": ["medium"],
    "medium_or_hard": ["medium", "hard:0"],
    "hard": ["hard:0"],
}
"""These are the players whom the coach grades. One with two levels tosses a coin between them at each move."""
_LEVELS = ("easy", "medium")
_DEALS_AN_EVENING, _EVENINGS = 30, 1000
_BINS, _AT_ONCE, _LOOSE_TEMPERATURE, _LONGEST_DEAL = 10, 500, 2.0, 1000


class _Played(NamedTuple):
    deal: Deal
    coins: int
    judged: Judged
    marks: ReviewTotals


def measure(plugins: GamePlugins, deals: int, seed: int) -> Iterator[Figure]:
    """Yields the figures for each game that has a coach. Each player plays so many deals."""
    for name, plugin in plugins.items():
        if plugin.coach:
            played = {who: [_play(plugin, who, number, seed) for number in range(deals)] for who in _PLAYERS}
            few = [it for level in _LEVELS for it in played[level][: max(1, deals // 8)]]
            parts = (
                _loss_figures(plugin, played),
                _skill_figures(plugin, played),
                _chance_figures(plugin, 30 * deals, seed),
                _speed_figures(plugin, few),
            )
            for figure in chain(
                *parts,
                _reason_figures(plugin, played),
                _search_figures(plugin, few),
                _searching_player_figures(plugin, max(1, deals // 10), seed),
            ):
                yield replace(figure, name=f"{name}.{figure.name}")


def _play(plugin: GamePlugin, who: str, number: int, seed: int) -> _Played:
    """Plays one deal with this player in seat 0, and reviews it."""
    coach, deal = plugin.require_coach(), plugin.game.shuffle("", number % 4, Random(f"coach {seed} {number}"))
    mixed = [builtin_player(plugin, name) for name in _PLAYERS.get(who, [who])]

    def player(view: View, chance: Random) -> str:
        return chance.choice(mixed)(view, chance)

    play_to_end(deal, [player, *[builtin_player(plugin, "hard:0")] * 3], Random(number))
    judged = review(coach, plugin.game, deal, 0, praise=False)
    brief = [(it, structs.replace(found, values={}, moves=[])) for it, found in judged]
    return _Played(deal, net_coins(deal.transfers, 4)[0], brief, total_review(coach, judged, ()))


def _real_losses(played: dict[str, list[_Played]], who: str) -> list[int]:
    """Returns what the player really lost at each deal: Hard's result there, less theirs."""
    return [hard.coins - own.coins for hard, own in zip(played["hard"], played[who], strict=True)]


def _loss_figures(plugin: GamePlugin, played: dict[str, list[_Played]]) -> Iterator[Figure]:
    """Compares the losses that the coach reports with the real ones."""
    pairs: list[tuple[float, int]] = []
    for who in list(_PLAYERS)[:-1]:
        said, lost = [it.marks.loss for it in played[who]], _real_losses(played, who)
        pairs += zip(said, lost, strict=True)
        yield Figure(f"{who}_skill_figures", on_scale(plugin.require_coach(), statistics.fmean(said)), "of 100")
        yield Figure(f"{who}_said", statistics.fmean(said), "coins", samples=len(said))
        yield Figure(f"{who}_real_losses", statistics.fmean(lost), "coins", samples=len(lost))
        yield Figure(f"{who}_lost_ci95", 1.96 * statistics.pstdev(lost) / len(lost) ** 0.5, "coins")
    x, y = np.array(pairs).reshape(len(_PLAYERS) - 1, -1, 2).T  # a row a deal, since players share its luck
    follows = np.corrcoef(x.mean(axis=0), y.mean(axis=0))[0, 1]
    yield Figure("players_said_and_lost", float(follows), "r", least=0.9, samples=len(_PLAYERS) - 1)
    squares = float((x * x).sum()) or 1
    slope = float((x * y).sum()) / squares
    yield Figure("slope", slope, "times", least=0.8, most=1.2, samples=len(pairs))
    yield Figure("slope_ci95", 1.96 * float(np.linalg.norm((x * (y - slope * x)).sum(axis=1))) / squares, "times")


def _skill_figures(plugin: GamePlugin, played: dict[str, list[_Played]]) -> Iterator[Figure]:
    """Measures how often an evening's deals, drawn from those played, rank the three levels in order."""
    chance = Random(0)

    def after_an_evening(who: str) -> int:
        found = skill(plugin.require_coach(), [it.marks for it in chance.choices(played[who], k=_DEALS_AN_EVENING)])
        return found.value if found else 0

    right = sum(
        after_an_evening("easy") < after_an_evening("medium") < after_an_evening("hard") for _ in range(_EVENINGS)
    )
    yield Figure("skill_in_order", 100 * right / _EVENINGS, "%", least=95, samples=len(played["easy"]))


def _chance_figures(plugin: GamePlugin, moves: int, seed: int) -> Iterator[Figure]:
    """Compares the coach's chances with what happens, when a random move is made and Hard finishes the deal."""
    coach, chance, said, happened = plugin.require_coach(), np.random.default_rng(seed), [], []
    if not isinstance(coach.evaluator, NetEvaluator):
        return
    engine = coach.evaluator.engine
    for _ in range(0, moves, _AT_ONCE):
        play = self_play(engine, ["standard"] * _AT_ONCE, chance, lambda count: np.full(count, _LOOSE_TEMPERATURE))
        states = play.states[chance.choice(len(play.states), _AT_ONCE)]
        movers, choices = states[:, TURN].copy(), engine.observe(states, every=True)
        made = best_of_each(chance.random(len(choices.moves)), choices.starts, choices.owners)
        said.append(
            net.chances(
                net.move_values(engine.weights, choices.view_features, choices.move_features, choices.owners)[made, 1:]
            )
        )
        engine.kernel.step(states, choices.moves[made])
        engine.play_on(states, _LONGEST_DEAL)
        happened.append(engine.outcomes(states)[np.arange(len(states)), movers])
    for outcome, chances, truths in zip(
        coach.outcomes, np.concatenate(said).T, np.concatenate(happened).T, strict=True
    ):
        doubtful = (chances > 0.01) & (chances < 0.99)
        misses, count = (chances - truths)[doubtful], max(1, int(doubtful.sum()))
        error = np.abs(np.bincount((chances[doubtful] * _BINS).astype(np.intp), misses)).sum() / count
        yield Figure(f"{outcome}_chance_error", 100 * float(error), "points", most=3, samples=count)
        gain = 1 - ((chances - truths) ** 2).mean() / max(truths.var(), 1e-9)
        yield Figure(f"{outcome}_brier_skill", float(gain), "share", samples=len(truths))


def _speed_figures(plugin: GamePlugin, played: list[_Played]) -> Iterator[Figure]:
    seconds = []
    for it in played:
        clear_caches()
        began = time.perf_counter()
        review(plugin.require_coach(), plugin.game, it.deal, 0)
        seconds.append(time.perf_counter() - began)
    yield Figure("instant_review_p95", percentile_ms(seconds, 95), "ms", most=50, samples=len(seconds))


def _reason_figures(plugin: GamePlugin, played: dict[str, list[_Played]]) -> Iterator[Figure]:
    """Measures how often Easy's and Medium's slips, and the best hints at their choices, are explained by the cards."""
    coach, judged = plugin.require_coach(), [pair for who in _LEVELS for it in played[who] for pair in it.judged]
    slips, hints = [found.reason for _, found in judged if found.grade not in SOUND], []
    for choice, _ in judged:
        moves = quick_review(coach, choice.view)
        if grade_of(coach, choice.view, moves[0].coins - moves[-1].coins, CLEARLY_WORSE) not in SOUND:
            hints.append(reason_for(coach, choice.view, moves, moves[0]))
    yield _share("slips_with_a_reason", [reason is not None for reason in slips], 95)
    yield _share("slips_left_to_chances", list(map(_is_left_to_chances, slips)), most=10)
    yield _share("hints_left_to_chances", list(map(_is_left_to_chances, hints)), most=10)


def _is_left_to_chances(reason: MoveReason | None) -> bool:
    """Returns whether a player is told only the chances, or nothing at all."""
    return reason is None or reason.is_only_a_chance


def _search_figures(plugin: GamePlugin, played: list[_Played]) -> Iterator[Figure]:
    """Compares the quick review with a searched one. A review flags a move by calling it a slip or worse."""
    grades, seconds = [], []
    for it in played:
        began = time.perf_counter()
        for choice, found in it.judged:
            grades.append(
                (found.grade, grade_move(plugin.require_coach(), choice.view, choice.played, 1, praise=False).grade)
            )
        seconds.append(time.perf_counter() - began)
    yield _share("mistakes_found", [quick not in SOUND for quick, deep in grades if deep in COSTLY], 90)
    yield _share("flags_upheld", [deep not in SOUND for quick, deep in grades if quick not in SOUND], 80)
    yield Figure("slowest_searched_review", max(seconds), "s", most=5, samples=len(seconds))


def _searching_player_figures(plugin: GamePlugin, deals: int, seed: int) -> Iterator[Figure]:
    """Measures how the coach grades a searching Hard, who is no worse than the coach's own net."""
    played = [_play(plugin, "hard:0.1", number, seed) for number in range(deals)]
    loss = statistics.fmean(it.marks.loss for it in played)
    yield Figure("searching_hard_skill", on_scale(plugin.require_coach(), loss), "of 100", samples=deals)
    yield _share("hard_called_mistaken", [found.grade in COSTLY for it in played for _, found in it.judged])


def _share(name: str, cases: list[bool], least: float | None = None, most: float | None = None) -> Figure:
    return Figure(name, 100 * sum(cases) / max(1, len(cases)), "%", least=least, most=most, samples=len(cases))
