"""Hard's search tries moves in many guessed deals. The policy plays on for a while, and the critic values the rest."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from chieubai.engine import net
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel import Array
from chieubai.engine.kernel_helpers import TURN
from chieubai.engine.net_config import SearchSettings

_GUESSES_AT_ONCE = 256
_FEWEST_GUESSES = 4


class PolicyRanking(NamedTuple):
    """The policy net's order of one view's moves, before any search."""

    state: Array
    """The view, as a state of the kernel."""
    moves: list[str]
    """The moves that aren't plainly bad, best first."""
    log_odds: Array
    """Each move's log-odds, less those of the best."""

    def among(self, moves: Sequence[str]) -> "PolicyRanking":
        """Keeps only these moves. If the kernel listed none of them, they are all ranked equal."""
        if kept := [index for index, move in enumerate(self.moves) if move in moves]:
            return PolicyRanking(self.state, [self.moves[index] for index in kept], self.log_odds[kept])
        return PolicyRanking(self.state, list(moves), np.zeros(len(moves)))


def rank_moves(engine: BatchEngine, view: Any, use_history: bool = True) -> PolicyRanking:
    """Ranks the view's moves by the policy net."""
    state = engine.kernel.from_view(view)
    if not use_history:
        engine.kernel.clear_history(state)
    batch = engine.observe(state[None])
    scores = net.policy(engine.exact_weights, batch.view_features, batch.move_features, batch.owners)
    texts = [engine.kernel.decode(view, move) for move in batch.moves.tolist()]
    order = [index for index in np.argsort(-scores, kind="stable") if texts[index] in view.legal]
    return PolicyRanking(state, [texts[index] for index in order], scores[order] - scores[order[:1]])


def try_moves(
    engine: BatchEngine,
    state: Array,
    moves: list[int],
    guesses: int,
    search: SearchSettings,
    chance: np.random.Generator,
) -> Array:
    """Returns the mover's coins for each move in each guessed deal. All moves meet the same deals, so luck cancels."""
    beliefs = engine.beliefs(state)
    results = []
    for done in range(0, guesses, _GUESSES_AT_ONCE):
        guessed = np.tile(state, (min(_GUESSES_AT_ONCE, guesses - done), 1))
        engine.guess(guessed, beliefs * search.beliefs, chance.random)
        states = np.tile(guessed, (len(moves), 1))
        engine.kernel.step(states, np.repeat(moves, len(guessed)))
        engine.play_on(states, search.plies)
        results.append(engine.expected_coins(states, np.full(len(states), state[TURN])).reshape(len(moves), -1))
    return np.concatenate(results, axis=1)


def _estimated_gains(results: Array, log_odds: Array, search: SearchSettings) -> Array:
    """Returns each move's gain on the first, in coins.

    It starts from the policy's estimate, and moves toward the search's as the search's noise falls.
    """
    gains = results - results[0]
    noise = (gains.var(axis=1) + search.policy_error**2) / gains.shape[1]
    prior = search.coins_a_log_odd * (log_odds - log_odds[0])
    return np.asarray(prior + (gains.mean(axis=1) - prior) * search.policy_error**2 / (search.policy_error**2 + noise))


def searched_move(
    engine: BatchEngine, view: Any, ranking: PolicyRanking, effort: float, search: SearchSettings, seed: int
) -> str:
    """Returns the best of the policy's top moves, by search. With too little effort, it is the policy's best."""
    close = int((ranking.log_odds[: search.moves] >= ranking.log_odds[0] - search.margin).sum())
    guesses = search.guesses_a_move(close, effort)
    if close == 1 or guesses < _FEWEST_GUESSES:
        return ranking.moves[0]
    moves = [engine.kernel.encode(view, move) for move in ranking.moves[:close]]
    results = try_moves(engine, ranking.state, moves, guesses, search, np.random.default_rng(seed))
    return ranking.moves[int(_estimated_gains(results, ranking.log_odds[:close], search).argmax())]
