"""What the nets expect of a view's moves, with no search."""

from collections.abc import Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

import numpy as np

from chieubai.engine import net
from chieubai.engine.compiled import OVER, SEATS
from chieubai.engine.engine import Engine
from chieubai.engine.kernel import Array

_WORLDS = 40
_STEPS, _MOST_PLIES = 8, 30


class Forecast(NamedTuple):
    coins: float
    """Still to be won."""
    chances: list[float]
    """Of each fate."""
    log_odds: float
    """The policy's, up to a constant for the view."""


class Guess(NamedTuple):
    answers: list[float]
    """By seat: the chance that it could beat or take what the move plays."""
    line: list[tuple[int, str]]
    """The move and what might follow it, each step with its seat."""


def forecasts(engine: Engine, view: Any, also: Iterable[str]) -> dict[str, Forecast]:
    """For every legal move that differs, and for these."""
    kernel = engine.kernel
    state = kernel.from_view(view)[None]
    listed = {kernel.decode(view, move): move for move in engine.list_moves(state, every=True)[0].tolist()}
    moves = {text: move for text, move in listed.items() if text in view.legal}
    moves |= {text: kernel.encode(view, text) for text in also if text not in moves}
    seen, _, rows, _, owners = engine.describe(
        state, np.array(list(moves.values()), np.int64), np.array([0, len(moves)], np.intp)
    )
    judged = net.judge(engine.exact_weights, seen, rows, owners)
    scores = net.policy(engine.exact_weights, seen, rows, owners)
    columns = (net.COINS_A_UNIT * judged[:, 0]).tolist(), net.chances(judged[:, 1:]).tolist(), scores.tolist()
    return dict(zip(moves, map(Forecast, *columns), strict=True))


def guesses(engine: Engine, view: Any, moves: Sequence[str], seed: int) -> list[Guess]:
    """All the lines are played in one guess at the hidden cards: the most typical of many."""
    kernel = engine.kernel
    state, encoded = kernel.from_view(view), [kernel.encode(view, move) for move in moves]
    worlds = np.tile(state, (_WORLDS, 1))
    engine.guess(worlds, engine.beliefs(state), partial(_uniform, Random(seed)))
    able = np.zeros((_WORLDS, len(moves), state[SEATS]))
    for world, rows in zip(worlds, able, strict=True):
        for move, row in zip(encoded, rows, strict=True):
            row[kernel.answerers(world, move)] = 1
    shares = able.mean(axis=0)
    typical = worlds[np.abs(able - shares).sum(axis=(1, 2)).argmin()]
    return [Guess(row.tolist(), _line(engine, typical.copy(), move)) for move, row in zip(encoded, shares, strict=True)]


def _uniform(chance: Random, shape: tuple[int, int]) -> Array:
    """A phone's NumPy has no `random`."""
    words = np.frombuffer(chance.randbytes(4 * shape[0] * shape[1]), "<u4")
    return np.asarray(words.reshape(shape) / 2**32)


def _line(engine: Engine, state: Array, move: int) -> list[tuple[int, str]]:
    steps = engine.kernel.narrate(state, move)
    for _ in range(_MOST_PLIES):
        if state[OVER] or len(steps) >= _STEPS:
            break
        steps += engine.kernel.narrate(state, int(engine.best_moves(state[None])[0]))
    return steps
