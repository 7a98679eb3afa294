"""A kernel and a net together, working on many states at once."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from chieubai.engine import net
from chieubai.engine.compiled import COINS, MOST_SEATS, OVER, SEATS, TURN
from chieubai.engine.kernel import Array, Kernel

_USUAL_CHOICES = 10
_RANDOMS_A_WORLD = 1200
CLOSE_SCORES = 0.005
"""Quick scores that are nearer than this may be in the wrong order. Their errors are under a tenth of it."""


class Choices(NamedTuple):
    """The choices of many movers, end to end."""

    seen: Array
    moves: Array
    rows: Array
    starts: Array
    """Where each mover's choices begin."""
    owners: Array
    """Whose each choice is."""


class Engine:
    def __init__(self, kernel: Kernel, weights: net.Weights) -> None:
        self.kernel = kernel
        self.sizes = kernel.layouts[net.layout_of(weights, kernel.layouts) if weights else max(kernel.layouts)]
        self.weights = weights

    def list_moves(self, states: Array, every: bool) -> tuple[Array, Array]:
        """Each mover's moves that are worth a thought, or every legal one that differs; and where each one's start."""
        count, kernel = len(states), self.kernel
        starts, moves = np.empty(count + 1, np.intp), np.empty(count * _USUAL_CHOICES + kernel.most_choices, np.int64)
        while kernel.list_moves(states, moves, starts, every) < count:
            moves = np.empty(2 * len(moves), np.int64)
        return moves[: starts[-1]], starts

    def observe(self, states: Array, every: bool = False) -> Choices:
        return self.describe(states, *self.list_moves(states, every))

    def describe(self, states: Array, moves: Array, starts: Array) -> Choices:
        """`starts` says where each state's moves begin, and where the last one's end."""
        seen = np.empty((len(states), self.sizes.seen), np.float32)
        rows = np.empty((len(moves), self.sizes.move), np.float32)
        self.kernel.observe(states, moves, starts, seen, rows)
        return Choices(seen, moves, rows, starts[:-1], np.repeat(np.arange(len(states)), starts[1:] - starts[:-1]))

    @cached_property
    def exact_weights(self) -> net.ExactWeights:
        """Whatever decides a move or a grade uses these, so that it is the same on every machine."""
        return net.ExactWeights(self.weights)

    def scores(self, choices: Choices) -> Array:
        """Log-odds, up to a constant for each mover. They are quick, but their last digits vary between machines."""
        return np.asarray(net.policy(self.weights, choices.seen, choices.rows, choices.owners))

    def best_moves(self, states: Array) -> Array:
        """Each mover's best by the exact scores, or the first of equals. Only close calls need those scores."""
        seen, moves, rows, starts, owners = choices = self.observe(states)
        scores = self.scores(choices).astype(np.float64)
        close = scores >= np.maximum.reduceat(scores, starts)[owners] - CLOSE_SCORES
        (doubtful,) = np.nonzero(close & (np.bincount(owners[close]) > 1)[owners])
        if len(doubtful):
            seen_by_each = seen[owners[doubtful]]
            scores[doubtful] = net.policy(self.exact_weights, seen_by_each, rows[doubtful], np.arange(len(doubtful)))
        return np.asarray(moves[best_of_each(scores, starts, owners)])

    def reveal(self, states: Array) -> tuple[Array, Array]:
        seats = np.zeros((len(states), MOST_SEATS, self.sizes.seat), np.float32)
        table = np.zeros((len(states), self.sizes.table), np.float32)
        self.kernel.reveal(states, seats, table)
        return seats, table

    def clues(self, states: Array) -> tuple[Array, Array]:
        sizes = self.sizes
        rows = np.zeros((len(states), sizes.guesses, sizes.clue), np.float32)
        truths = np.full((len(states), sizes.guesses), -1, np.float32)
        self.kernel.clues(states, rows, truths)
        return rows.reshape(-1, sizes.clue), truths.ravel()

    def beliefs(self, state: Array) -> Array:
        """The log-odds of each guess at the hidden cards."""
        return np.asarray(net.belief(self.exact_weights, self.clues(state[None])[0]))

    def guess(self, states: Array, beliefs: Array, uniform: Callable[[tuple[int, int]], Array]) -> None:
        self.kernel.guess(states, beliefs, uniform((len(states), _RANDOMS_A_WORLD)))

    def fates(self, ends: Array) -> Array:
        befell = np.zeros((len(ends), MOST_SEATS, self.sizes.fates), np.float32)
        self.kernel.fates(ends, befell)
        return befell

    def expected_coins(self, states: Array, seats: Array) -> Array:
        """What a seat has won in each state, and what the critic says it will still win."""
        coins: Array = states[np.arange(len(states)), COINS + seats].astype(np.float64)
        (going,) = np.nonzero(states[:, OVER] == 0)
        if len(going):
            live = states[going]
            to_come = net.critic(self.exact_weights, *self.reveal(live))
            places = (seats[going] - live[:, TURN]) % live[:, SEATS]
            coins[going] += net.COINS_A_UNIT * to_come[np.arange(len(live)), places]
        return coins

    def play_on(self, states: Array, plies: int) -> None:
        """Every seat makes the policy's best move, seeing only its own hand."""
        for _ in range(plies):
            (going,) = np.nonzero(states[:, OVER] == 0)
            if not len(going):
                return
            live = states[going]
            self.kernel.step(live, self.best_moves(live))
            states[going] = live


def best_of_each(scores: Array, starts: Array, owners: Array) -> Array:
    """The index of each mover's highest score."""
    (best,) = np.nonzero(scores == np.maximum.reduceat(scores, starts)[owners])
    return np.asarray(best[np.searchsorted(best, starts)])
