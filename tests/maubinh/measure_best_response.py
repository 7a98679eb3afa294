"""Measures what a best response to Hard gains, for the figures: `python -m tests.maubinh.measure_best_response SEED`.

Hard sets a pool of fresh hands. For each hand tried, the rivals are those in the pool that share no card with it, in
any of the 24 orders of the suits. The response is the setting that wins most from exactly those rivals, so it is
flattered by their noise, and the gain is an upper estimate. Only for sập làng are rivals taken to be independent.
"""

import sys
from itertools import permutations
from random import Random

import numpy as np

from chieubai.core.deck import SPADES
from chieubai.games.maubinh.cpu.best_settings import best_settings
from chieubai.games.maubinh.move_parser import parse_move
from chieubai.games.maubinh.rules import STANDARD
from chieubai.lab.arena import interval
from chieubai.registry import GAMES
from tests.maubinh.naive import BONUSES, KINDS

PLUGIN = GAMES["maubinh"]
PRICES = np.array([[bonuses.get(kind, 1) for kind in KINDS] for bonuses in BONUSES])


def set_by_hard(count, chance):
    """Return so many hands with no instant win, as Hard sets them."""
    settings = []
    while len(settings) < count:
        move = parse_move(PLUGIN.hard(PLUGIN.game.shuffle("", None, chance).view(0), chance, 0))
        settings += [move] * (move != "claim")
    return settings


def rows_and_prices(settings):
    rows = np.array([it.strengths(STANDARD) for it in settings])
    return rows, PRICES[np.arange(3), rows >> 20]


def gains(pool, tried):
    """Yield, for each setting tried, the coins that the best setting of its cards would win more."""
    hands, (rows, prices) = np.array(list(map(sum, pool))), rows_and_prices(pool)
    resuited = [sum((hands >> a & SPADES) << b for a, b in enumerate(order)) for order in permutations(range(4))]
    sweep_chances = np.array([(rows[:, 0] < a) @ ((rows[:, 1] < b) & (rows[:, 2] < c)).astype(int) for a, b, c in rows])
    lost_to_sweep = prices.sum(axis=1) * (1 + 2 * (sweep_chances / len(pool)) ** 2)
    for setting in tried:
        counts = sum(it & sum(setting) == 0 for it in resuited)
        rivals, shares = counts > 0, counts[counts > 0] / counts.sum()
        own, own_prices = rows_and_prices([setting, *best_settings(sum(setting), STANDARD)])
        wins, losses = own[:, None] > rows[rivals], own[:, None] < rows[rivals]
        chi = (wins * own_prices[:, None] - losses * prices[rivals]).sum(axis=2) @ shares
        sweeps = wins.all(axis=2) @ shares
        chi += (
            own_prices.sum(axis=1) * sweeps * (1 + 2 * sweeps**2) - losses.all(axis=2) * lost_to_sweep[rivals] @ shares
        )
        yield 3 * 5 * float(chi.max() - chi[0])


if __name__ == "__main__":
    chance = Random(sys.argv[1])
    found = list(gains(set_by_hard(16_000, chance), set_by_hard(1000, chance)))
    print(f"a best response gains at most {np.mean(found):.2f} ± {interval(found):.2f} coins a deal, in {len(found)}")
