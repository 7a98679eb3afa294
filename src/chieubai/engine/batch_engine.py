"""This module runs a game's kernel and its nets together, on many states at once."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chieubai.engine import net
from chieubai.engine.kernel import Array, Kernel
from chieubai.engine.kernel_helpers import COINS, MOST_SEATS, OVER, SEATS, TURN

_USUAL_MOVES = 10
_RANDOMS_A_GUESS = 1200
CLOSE_SCORES = 0.005
"""Quick scores that are nearer than this may be in the wrong order. Their errors are under a tenth of it."""


class MoveBatch(NamedTuple):
    """The moves of many states, end to end, with the features that the policy and value nets take."""

    view_features: Array
    """A row of features for each state: what its mover knows."""
    moves: Array
    """The moves, as the kernel encodes them."""
    move_features: Array
    """A row of features for each move."""
    starts: Array
    """For each state, the index of its first move."""
    owners: Array
    """For each move, the index of its state."""


class BatchEngine:
    """Lists, scores and plays the moves of a batch of states, with one kernel and one set of weights."""

    def __init__(self, kernel: Kernel, weights: net.Weights) -> None:
        self.kernel = kernel
        self.sizes = kernel.layouts[kernel.layout]
        self.weights = weights

    def list_moves(self, states: Array, every: bool) -> tuple[Array, Array]:
        """Returns the states' moves end to end, and the indexes at which each state's begin and the last one's end.

        With `every`, they are all the legal moves that differ. Otherwise the plainly bad ones are left out.
        """
        count, kernel = len(states), self.kernel
        starts, moves = np.empty(count + 1, np.intp), np.empty(count * _USUAL_MOVES + kernel.most_moves, np.int64)
        while kernel.list_moves(states, moves, starts, every) < count:
            moves = np.empty(2 * len(moves), np.int64)
        return moves[: starts[-1]], starts

    def observe(self, states: Array, every: bool = False) -> MoveBatch:
        """Lists the states' moves, and computes their features."""
        return self.describe(states, *self.list_moves(states, every))

    def describe(self, states: Array, moves: Array, starts: Array) -> MoveBatch:
        """Computes the features of these moves. `starts` is as `list_moves` returns it."""
        views = np.empty((len(states), self.sizes.view), np.float32)
        rows = np.empty((len(moves), self.sizes.move), np.float32)
        self.kernel.observe(states, moves, starts, views, rows)
        return MoveBatch(views, moves, rows, starts[:-1], np.repeat(np.arange(len(states)), starts[1:] - starts[:-1]))

    @cached_property
    def exact_weights(self) -> net.ExactWeights:
        """The weights to use for whatever decides a move or a grade, so that it is the same on every machine."""
        return net.ExactWeights(self.weights)

    def scores(self, batch: MoveBatch) -> Array:
        """Returns the policy's log-odds for each move. They are quick, but their last digits vary between machines."""
        return np.asarray(net.policy(self.weights, batch.view_features, batch.move_features, batch.owners))

    def best_moves(self, states: Array) -> Array:
        """Returns each state's best move, or the first of equals. Only close calls are scored with exact weights."""
        views, moves, rows, starts, owners = batch = self.observe(states)
        scores = self.scores(batch).astype(np.float64)
        close = scores >= np.maximum.reduceat(scores, starts)[owners] - CLOSE_SCORES
        (close_calls,) = np.nonzero(close & (np.bincount(owners[close]) > 1)[owners])
        if len(close_calls):
            views = views[owners[close_calls]]
            scores[close_calls] = net.policy(self.exact_weights, views, rows[close_calls], np.arange(len(close_calls)))
        return np.asarray(moves[best_of_each(scores, starts, owners)])

    def critic_features(self, states: Array) -> tuple[Array, Array]:
        """Returns the critic's inputs, which show every hand: the rows of the seats, and those of the table."""
        seats = np.zeros((len(states), MOST_SEATS, self.sizes.seat), np.float32)
        table = np.zeros((len(states), self.sizes.table), np.float32)
        self.kernel.critic_features(states, seats, table)
        return seats, table

    def belief_features(self, states: Array) -> tuple[Array, Array]:
        """Returns the belief net's inputs, and the true answer to each: from 0 to 1, or -1 if nothing is hidden."""
        sizes = self.sizes
        rows = np.zeros((len(states), sizes.beliefs, sizes.belief), np.float32)
        truths = np.full((len(states), sizes.beliefs), -1, np.float32)
        self.kernel.belief_features(states, rows, truths)
        return rows.reshape(-1, sizes.belief), truths.ravel()

    def beliefs(self, state: Array) -> Array:
        """Returns the log-odds of each belief about one state's hidden cards."""
        return np.asarray(net.belief(self.exact_weights, self.belief_features(state[None])[0]))

    def guess(self, states: Array, beliefs: Array, uniform: Callable[[tuple[int, int]], Array]) -> None:
        """Deals each state's hidden cards again, in place, by those log-odds. `uniform` draws random numbers."""
        self.kernel.guess(states, beliefs, uniform((len(states), _RANDOMS_A_GUESS)))

    def outcomes(self, ends: Array) -> Array:
        """Returns, for each finished state, seat and outcome, 1 if the seat's deal ended that way and otherwise 0."""
        happened = np.zeros((len(ends), MOST_SEATS, self.sizes.outcomes), np.float32)
        self.kernel.outcomes(ends, happened)
        return happened

    def expected_coins(self, states: Array, seats: Array) -> Array:
        """Returns what the given seat has won in each state, plus what the critic expects it still to win."""
        coins: Array = states[np.arange(len(states)), COINS + seats].astype(np.float64)
        (going,) = np.nonzero(states[:, OVER] == 0)
        if len(going):
            live = states[going]
            to_come = net.critic(self.exact_weights, *self.critic_features(live))
            places = (seats[going] - live[:, TURN]) % live[:, SEATS]
            coins[going] += net.COINS_A_UNIT * to_come[np.arange(len(live)), places]
        return coins

    def play_on(self, states: Array, plies: int) -> None:
        """Advances the states in place. Every seat makes the policy's best move, seeing only its own hand."""
        for _ in range(plies):
            (going,) = np.nonzero(states[:, OVER] == 0)
            if not len(going):
                return
            live = states[going]
            self.kernel.step(live, self.best_moves(live))
            states[going] = live


def best_of_each(scores: Array, starts: Array, owners: Array) -> Array:
    """Returns the index of each state's highest score."""
    (best,) = np.nonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return np.asarray(best[np.searchsorted(best, starts)])
