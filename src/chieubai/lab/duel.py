"""A match of one net against another, inside the kernel. It is a hundred times as fast as under the referee."""

import numpy as np

from chieubai.engine.compiled import OVER, SEATS, TURN
from chieubai.engine.engine import Engine
from chieubai.engine.kernel import Array


def duel(a: Engine, b: Engine, dealt: Array) -> tuple[Array, Array]:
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
