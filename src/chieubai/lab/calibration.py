"""Is the coach right? One seat is played by each of several players, at the same deals, against Hard's net."""

import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec import structs

from chieubai.coach.judgement import COSTLY, SOUND, judge
from chieubai.coach.review import Judged, Marks, marks, review
from chieubai.coach.skill import on_scale, skill
from chieubai.engine import net
from chieubai.engine.compiled import TURN
from chieubai.game.caches import clear_caches
from chieubai.game.deal import Deal, View
from chieubai.game.events import net_coins
from chieubai.kit import Kit, Kits
from chieubai.lab.arena import play_to_end
from chieubai.lab.bench import Figure, p95
from chieubai.lab.players import own_player
from chieubai.lab.selfplay import self_play

_PLAYERS = {
    "easy": ["easy"],
    "easy_or_medium": ["easy", "medium"],
    "easy_or_hard": ["easy", "hard:0"],
    "medium": ["medium"],
    "medium_or_hard": ["medium", "hard:0"],
    "hard": ["hard:0"],
}
"""A mixture tosses a coin for each move."""
_LEVELS = ("easy", "medium")
_EVENING, _EVENINGS = 30, 1000
_BINS = 10


class _Played(NamedTuple):
    deal: Deal
    coins: int
    judged: Judged
    marks: Marks


def measure(kits: Kits, deals: int, seed: int) -> Iterator[Figure]:
    for name, kit in kits.items():
        if kit.coach:
            played = {who: [_play(kit, who, number, seed) for number in range(deals)] for who in _PLAYERS}
            few = [it for level in _LEVELS for it in played[level][: max(1, deals // 8)]]
            parts = _losses(kit, played), _skill(kit, played), _chances(kit, 10 * deals, seed), _speed(kit, few)
            for figure in chain(*parts, _reasons(played), _against_search(kit, few)):
                yield replace(figure, name=f"{name}.{figure.name}")


def _play(kit: Kit, who: str, number: int, seed: int) -> _Played:
    coach, deal = kit.require_coach(), kit.game.shuffle("", number % 4, Random(f"coach {seed} {number}"))
    mixed = [own_player(kit, name) for name in _PLAYERS[who]]

    def player(view: View, chance: Random) -> str:
        return chance.choice(mixed)(view, chance)

    play_to_end(deal, [player, *[own_player(kit, "hard:0")] * 3], Random(number))
    judged = review(coach, kit.game, deal, 0, praise=False)
    brief = [(it, structs.replace(found, values={}, moves=[])) for it, found in judged]
    return _Played(deal, net_coins(deal.transfers, 4)[0], brief, marks(coach, judged, ()))


def _lost(played: dict[str, list[_Played]], who: str) -> list[int]:
    """What they really lose: Hard's result at the same deal, less theirs."""
    return [hard.coins - own.coins for hard, own in zip(played["hard"], played[who], strict=True)]


def _losses(kit: Kit, played: dict[str, list[_Played]]) -> Iterator[Figure]:
    pairs: list[tuple[float, int]] = []
    for who in list(_PLAYERS)[:-1]:
        said, lost = [it.marks.loss for it in played[who]], _lost(played, who)
        pairs += zip(said, lost, strict=True)
        yield Figure(f"{who}_skill", on_scale(kit.require_coach(), statistics.fmean(said)), "of 100")
        yield Figure(f"{who}_said", statistics.fmean(said), "coins", samples=len(said))
        yield Figure(f"{who}_lost", statistics.fmean(lost), "coins", samples=len(lost))
        yield Figure(f"{who}_lost_ci95", 1.96 * statistics.pstdev(lost) / len(lost) ** 0.5, "coins")
    x, y = np.array(pairs).reshape(len(_PLAYERS) - 1, -1, 2).T  # a row a deal, since players share its luck
    squares = float((x * x).sum()) or 1
    slope = float((x * y).sum()) / squares
    yield Figure("slope", slope, "times", least=0.8, most=1.2, samples=len(pairs))
    yield Figure("slope_ci95", 1.96 * float(np.linalg.norm((x * (y - slope * x)).sum(axis=1))) / squares, "times")


def _skill(kit: Kit, played: dict[str, list[_Played]]) -> Iterator[Figure]:
    """Each level has deals of its own, drawn from those played."""
    chance = Random(0)

    def after_an_evening(who: str) -> int:
        found = skill(kit.require_coach(), [it.marks for it in chance.choices(played[who], k=_EVENING)])
        return found.value if found else 0

    right = sum(
        after_an_evening("easy") < after_an_evening("medium") < after_an_evening("hard") for _ in range(_EVENINGS)
    )
    yield Figure("skill_in_order", 100 * right / _EVENINGS, "%", least=95, samples=_EVENINGS)


def _chances(kit: Kit, deals: int, seed: int) -> Iterator[Figure]:
    """In Hard's play against itself: how far each tenth of the scale is from what happened, on average."""
    coach, chance, said, befell = kit.require_coach(), np.random.default_rng(seed), [], []
    engine = coach.hard.engine
    for done in range(0, deals, 500):
        play = self_play(engine, ["standard"] * min(500, deals - done), chance, np.zeros)
        made = engine.describe(play.states, play.moves[play.chosen], np.arange(len(play.states) + 1))
        said.append(net.chances(net.judge(engine.weights, made.seen, made.rows, made.owners)[:, 1:]))
        befell.append(engine.fates(play.ends)[np.concatenate(play.deals), play.states[:, TURN]])
    for fate, chances, truths in zip(coach.fates, np.concatenate(said).T, np.concatenate(befell).T, strict=True):
        error = np.abs(np.bincount((chances * _BINS).astype(np.intp), chances - truths)).sum() / len(chances)
        yield Figure(f"{fate}_chance_error", 100 * float(error), "points", most=2, samples=deals)


def _speed(kit: Kit, played: list[_Played]) -> Iterator[Figure]:
    seconds = []
    for it in played:
        clear_caches()
        began = time.perf_counter()
        review(kit.require_coach(), kit.game, it.deal, 0)
        seconds.append(time.perf_counter() - began)
    yield Figure("instant_review_p95", p95(seconds), "ms", most=50, samples=len(seconds))


def _reasons(played: dict[str, list[_Played]]) -> Iterator[Figure]:
    slips = [found for who in _LEVELS for it in played[who] for _, found in it.judged if found.grade not in SOUND]
    yield _share("slips_with_a_reason", [found.reason is not None for found in slips], 95)


def _against_search(kit: Kit, played: list[_Played]) -> Iterator[Figure]:
    """The instant review flags a move by calling it a slip or worse."""
    grades, seconds = [], []
    for it in played:
        began = time.perf_counter()
        for choice, found in it.judged:
            grades.append((found.grade, judge(kit.require_coach(), choice.view, choice.played, 1, praise=False).grade))
        seconds.append(time.perf_counter() - began)
    yield _share("mistakes_found", [quick not in SOUND for quick, deep in grades if deep in COSTLY], 90)
    yield _share("flags_upheld", [deep not in SOUND for quick, deep in grades if quick not in SOUND], 80)
    yield Figure("slowest_searched_review", max(seconds), "s", most=5, samples=len(seconds))


def _share(name: str, cases: list[bool], least: float) -> Figure:
    return Figure(name, 100 * sum(cases) / max(1, len(cases)), "%", least=least, samples=len(cases))
