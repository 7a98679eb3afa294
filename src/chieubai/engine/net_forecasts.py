"""This module asks the nets what they expect to follow a view's moves, with no search."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any

import numpy as np

from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.evaluator import Continuation, Forecast
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import OVER, SEATS

_GUESSES = 40
_LINE_STEPS, _MOST_PLIES = 8, 30


def forecasts(engine: BatchEngine, outcomes: Sequence[str], view: Any, also: Iterable[str]) -> dict[str, Forecast]:
    """Forecasts every legal move that differs from the others, and the moves in `also`."""
    kernel = engine.kernel
    state = kernel.from_view(view)[None]
    listed = {kernel.decode(view, move): move for move in engine.list_moves(state, every=True)[0].tolist()}
    moves = {text: move for text, move in listed.items() if text in view.legal}
    moves |= {text: kernel.encode(view, text) for text in also if text not in moves}
    views, _, rows, _, owners = engine.describe(
        state, np.array(list(moves.values()), np.int64), np.array([0, len(moves)], np.intp)
    )
    values = net.move_values(engine.exact_weights, views, rows, owners)
    scores = net.policy(engine.exact_weights, views, rows, owners)
    chances = [dict(zip(outcomes, row, strict=True)) for row in net.chances(values[:, 1:]).tolist()]
    columns = (net.COINS_A_UNIT * values[:, 0]).tolist(), chances, scores.tolist()
    return dict(zip(moves, map(Forecast, *columns), strict=True))


def continuations(engine: BatchEngine, view: Any, moves: Sequence[str], seed: int) -> list[Continuation]:
    """Guesses what follows each move. All the lines are played in one guessed deal: the most typical of many."""
    kernel = engine.kernel
    state, encoded = kernel.from_view(view), [kernel.encode(view, move) for move in moves]
    guessed_states = np.tile(state, (_GUESSES, 1))
    engine.guess(guessed_states, engine.beliefs(state), partial(_uniform, Random(seed)))
    can_answer = np.zeros((_GUESSES, len(moves), state[SEATS]))
    for guessed, rows in zip(guessed_states, can_answer, strict=True):
        for move, row in zip(encoded, rows, strict=True):
            row[kernel.rivals_who_can_answer(guessed, move)] = 1
    shares = can_answer.mean(axis=0)
    typical = guessed_states[np.abs(can_answer - shares).sum(axis=(1, 2)).argmin()]
    return [
        Continuation(row.tolist(), _line(engine, typical.copy(), move))
        for move, row in zip(encoded, shares, strict=True)
    ]


def _uniform(chance: Random, shape: tuple[int, int]) -> Array:
    """Draws random numbers from 0 to 1. A phone's NumPy has no `random`."""
    words = np.frombuffer(chance.randbytes(4 * shape[0] * shape[1]), "<u4")
    return np.asarray(words.reshape(shape) / 2**32)


def _line(engine: BatchEngine, state: Array, move: int) -> list[tuple[int, str]]:
    """Plays the move and then the policy's replies, and returns the steps that the table would see."""
    steps = engine.kernel.apply_and_describe(state, move)
    for _ in range(_MOST_PLIES):
        if state[OVER] or len(steps) >= _LINE_STEPS:
            break
        steps += engine.kernel.apply_and_describe(state, int(engine.best_moves(state[None])[0]))
    return steps
