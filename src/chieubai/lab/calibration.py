"""Does the coach's loss match what a player really loses? One seat is played by each level, against Hard's net."""

import statistics
import time
from collections.abc import Iterator
from random import Random

from chieubai.coach import review
from chieubai.game.deal import Deal
from chieubai.game.events import net_coins
from chieubai.kit import Kit, Kits
from chieubai.lab.arena import play_to_end
from chieubai.lab.bench import Figure
from chieubai.lab.players import own_player

_HARD = "hard:0.03"
_EFFORT = 0.2
"""Of the coach's usual. With less, noise in what it says both swells the losses and flattens the slope."""


def measure(kits: Kits, deals: int, seed: int) -> Iterator[Figure]:
    for name, kit in kits.items():
        if kit.coach:
            yield from _calibrate(name, kit, deals, seed)
            yield from _at_full_effort(name, kit, max(1, deals // 50), seed)


def _play(kit: Kit, player: str, number: int, seed: int) -> Deal:
    deal = kit.game.shuffle("", number % 4, Random(f"coach {seed} {number}"))
    play_to_end(deal, [own_player(kit, name) for name in (player, *["hard:0"] * 3)], Random(number))
    return deal


def _said_to_lose(kit: Kit, deal: Deal) -> float:
    return sum(
        review.judge(kit.require_coach(), choice.view, choice.played, _EFFORT).loss
        for choice in review.choices(kit.game, deal, 0)
        if choice.played != review.liked_moves(kit.require_coach(), choice.view, _EFFORT)[0]
    )


def _calibrate(name: str, kit: Kit, deals: int, seed: int) -> Iterator[Figure]:
    said, lost = dict[str, list[float]](easy=[], medium=[]), dict[str, list[float]](easy=[], medium=[])
    for number in range(deals):
        hard = net_coins(_play(kit, _HARD, number, seed).transfers, 4)[0]
        for level in said:
            deal = _play(kit, level, number, seed)
            said[level].append(_said_to_lose(kit, deal))
            lost[level].append(hard - net_coins(deal.transfers, 4)[0])
    for level in said:
        yield Figure(f"{name}.{level}_said", statistics.fmean(said[level]), "coins", samples=deals)
        yield Figure(f"{name}.{level}_lost", statistics.fmean(lost[level]), "coins", samples=deals)
        yield Figure(f"{name}.{level}_lost_ci95", 1.96 * statistics.pstdev(lost[level]) / deals**0.5, "coins")
    pairs = [(x, y) for level in said for x, y in zip(said[level], lost[level], strict=True)]
    squares = sum(x * x for x, _ in pairs) or 1
    slope = sum(x * y for x, y in pairs) / squares
    yield Figure(f"{name}.slope", slope, "times", least=0.7, most=1.3, samples=len(pairs))
    yield Figure(
        f"{name}.slope_ci95", 1.96 * sum((x * (y - slope * x)) ** 2 for x, y in pairs) ** 0.5 / squares, "times"
    )


def _at_full_effort(name: str, kit: Kit, deals: int, seed: int) -> Iterator[Figure]:
    grades, seconds = list[str](), []
    for number in range(deals):
        deal, began = _play(kit, "hard:0.1", number, seed), time.perf_counter()
        made = review.choices(kit.game, deal, 0)
        grades += [review.judge(kit.require_coach(), choice.view, choice.played).grade for choice in made]
        seconds.append(time.perf_counter() - began)
    share = sum(grade in review.COSTLY for grade in grades) / max(1, len(grades))
    yield Figure(f"{name}.hard_called_mistaken", 100 * share, "%", samples=len(grades))
    yield Figure(f"{name}.slowest_review", max(seconds), "s", most=5, samples=deals)
