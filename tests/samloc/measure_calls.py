"""Measures Hard's calls of sâm for the figures: `python -m tests.samloc.measure_calls RIVALS DEALS SEED`.

`RIVALS` is a level, or `plain`. Each deal in which `hard:0` calls is played again with the same cards and no call.
"""

import sys
from math import sqrt
from random import Random
from statistics import mean, stdev

from chieubai.core.events import net_coins
from chieubai.registry import GAMES
from tests.samloc import fewest_sets

PLUGIN = GAMES["samloc"]


def play(rivals, seed, may_call):
    """Play one deal with Hard in seat 0. Return its coins and whether it called. Stop early if it doesn't call."""
    deal = PLUGIN.game.shuffle("", None, chance := Random(seed))
    while not deal.over and (not may_call or deal.board.asking or deal.board.caller == 0):
        view = deal.view(deal.due[0])
        if view.seat == 0:
            move = "pass" if view.board.asking and not may_call else PLUGIN.hard(view, chance, 0)
        else:
            move = fewest_sets.choose(view.request()) if rivals == "plain" else PLUGIN.levels[rivals](view, chance, 0)
        deal.apply(view.seat, move)
    return net_coins(deal.transfers, deal.seats)[0], deal.board.caller == 0


def with_interval(values, scale=1):
    return f"{scale * mean(values):.2f} ± {scale * 1.96 * stdev(values) / sqrt(len(values)):.2f}"


def report(rivals, deals, seed):
    seeds = [f"{seed} {number}" for number in range(deals)]
    calls = {it: coins for it in seeds for coins, called in [play(rivals, it, True)] if called}
    gains = [calls[it] - play(rivals, it, False)[0] if it in calls else 0 for it in seeds]
    return [
        f"calls in {with_interval([it in calls for it in seeds], 100)}% of {deals} deals",
        f"makes {with_interval([coins > 0 for coins in calls.values()], 100)}% of {len(calls)} calls",
        f"gains {with_interval(gains)} coins a deal over never calling",
    ]


if __name__ == "__main__":
    print(*report(sys.argv[1], int(sys.argv[2]), sys.argv[3]), sep="\n")
