"""Try moves on many guesses at the hidden hands: the net plays on for a while, and then the critic judges."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from chieubai.engine import net
from chieubai.engine.config import Search
from chieubai.engine.engine import Engine
from chieubai.engine.kernel import Array

_WORLDS_AT_ONCE = 256
_LEAST_WORLDS = 4


class Opinion(NamedTuple):
    """Of one view, before any search."""

    state: Array
    moves: list[str]
    """Those worth a thought, best first."""
    log_odds: Array
    """Against the best."""

    def among(self, moves: Sequence[str]) -> "Opinion":
        if kept := [index for index, move in enumerate(self.moves) if move in moves]:
            return Opinion(self.state, [self.moves[index] for index in kept], self.log_odds[kept])
        return Opinion(self.state, list(moves), np.zeros(len(moves)))  # none that the kernel would have thought of


def opinion(engine: Engine, view: Any, remember: bool = True) -> Opinion:
    state = engine.kernel.from_view(view)
    if not remember:
        engine.kernel.forget(state)
    choices = engine.observe(state[None])
    scores = net.policy(engine.exact_weights, choices.seen, choices.rows, choices.owners)
    texts = [engine.kernel.decode(view, move) for move in choices.moves.tolist()]
    order = [index for index in np.argsort(-scores, kind="stable") if texts[index] in view.legal]
    return Opinion(state, [texts[index] for index in order], scores[order] - scores[order[:1]])


def try_moves(
    engine: Engine, state: Array, moves: list[int], worlds: int, search: Search, chance: np.random.Generator
) -> Array:
    """The mover's coins for each move in each world. Every move meets the same worlds, so that luck cancels."""
    beliefs = engine.beliefs(state)
    results = []
    for done in range(0, worlds, _WORLDS_AT_ONCE):
        guessed = np.tile(state, (min(_WORLDS_AT_ONCE, worlds - done), 1))
        engine.guess(guessed, beliefs * search.beliefs, chance.random)
        states = np.tile(guessed, (len(moves), 1))
        engine.kernel.step(states, np.repeat(moves, len(guessed)))
        engine.play_on(states, search.plies)
        results.append(engine.expected_coins(states, np.full(len(states), state[0])).reshape(len(moves), -1))
    return np.concatenate(results, axis=1)


def weigh(results: Array, log_odds: Array, search: Search) -> Array:
    """Each move's gain on the first, in coins: the policy's opinion, moved toward the search's as its noise falls."""
    gains = results - results[0]
    noise = (gains.var(axis=1) + search.doubt**2) / gains.shape[1]
    prior = search.coins_a_log_odd * (log_odds - log_odds[0])
    return np.asarray(prior + (gains.mean(axis=1) - prior) * search.doubt**2 / (search.doubt**2 + noise))


def best_move(engine: Engine, view: Any, first: Opinion, effort: float, search: Search, seed: int) -> str:
    close = int((first.log_odds[: search.moves] >= first.log_odds[0] - search.margin).sum())
    worlds = round(effort * search.work / close / (search.plies + 2))
    if close == 1 or worlds < _LEAST_WORLDS:
        return first.moves[0]
    moves = [engine.kernel.encode(view, move) for move in first.moves[:close]]
    results = try_moves(engine, first.state, moves, worlds, search, np.random.default_rng(seed))
    return first.moves[int(weigh(results, first.log_odds[:close], search).argmax())]
