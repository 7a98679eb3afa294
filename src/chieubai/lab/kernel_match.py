"""This module plays the arena's match between two nets inside the kernel, with no referee to slow it."""

from collections.abc import Iterator
from random import Random

import numpy as np

from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import COINS, OVER, SEATS, TURN
from chieubai.lab.arena import ArenaMatch, DealScore
from chieubai.lab.players import kernel_player
from chieubai.lab.worker_pool import WorkerPool

_AT_ONCE = 250


def run(match: ArenaMatch, deals: int, pool: WorkerPool) -> Iterator[DealScore]:
    """Yields each deal's score, in order. The seed fixes each deal, but not as it does under the referee."""
    starts = range(0, deals, _AT_ONCE)
    for at in range(0, len(starts), pool.workers):
        batches = [(first, min(_AT_ONCE, deals - first)) for first in starts[at : at + pool.workers]]
        for future in [pool.executor.submit(_play, match, *batch) for batch in batches]:
            yield from pool.result(future)


def _play(match: ArenaMatch, first: int, deals: int) -> list[DealScore]:
    a, b = (kernel_player(match.plugin, name).engine for name in (match.a, match.b))
    chance = np.random.default_rng(Random(f"deal {match.seed} {first}").getrandbits(64))
    ends, seats = duel(a, b, a.kernel.deal([match.rules] * _AT_ONCE, chance)[:deals])
    rows = np.arange(len(ends))
    coins, firsts = (
        it.reshape(deals, -1).mean(axis=1) for it in (ends[rows, COINS + seats], a.outcomes(ends)[rows, seats, 0])
    )
    return list(map(DealScore, range(first, first + deals), coins.tolist(), firsts.tolist()))


def duel(a: BatchEngine, b: BatchEngine, dealt: Array) -> tuple[Array, Array]:
    """Plays each state to its end with A in each seat. Returns the last states, and A's seat in each."""
    seats = int(dealt[0, SEATS])
    states, seat_of_a = np.repeat(dealt, seats, axis=0), np.tile(np.arange(seats), len(dealt))
    while (going := states[:, OVER] == 0).any():
        for engine, is_a in ((a, True), (b, False)):
            (due,) = np.nonzero(going & ((states[:, TURN] == seat_of_a) == is_a))
            live, going[due] = states[due], False
            if len(due):
                engine.kernel.step(live, engine.best_moves(live))
                states[due] = live
    return states, seat_of_a
