"""Hard's choices don't depend on the order in which a machine adds, or on what else is in the batch."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
import pytest

from chieubai.engine import net
from chieubai.engine.batch_engine import CLOSE_SCORES, BatchEngine
from chieubai.lab.selfplay import self_play
from chieubai.registry import GAMES
from tests.core.test_conformance import WITH_NETS, choices_in

pytestmark = pytest.mark.parametrize("name", WITH_NETS)


@cache
def some_states(name):
    hard = GAMES[name].hard
    return self_play(hard.engine, list(hard.config.usual_rules) * 20, np.random.default_rng(0)).states


def test_a_choice_is_the_same_alone_and_anywhere_in_a_batch(name):
    engine, states = GAMES[name].hard.engine, some_states(name)
    alone = np.concatenate([engine.best_moves(state[None]) for state in states])
    order = np.random.default_rng(1).permutation(len(states))
    np.testing.assert_array_equal(engine.best_moves(states), alone)
    np.testing.assert_array_equal(engine.best_moves(states[order]), alone[order])


def test_errors_in_the_quick_scores_change_no_choice(name, monkeypatch):
    engine, states, chance = GAMES[name].hard.engine, some_states(name), np.random.default_rng(0)
    batch = engine.observe(states)
    exact = net.policy(engine.exact_weights, batch.view_features, batch.move_features, batch.owners)
    assert np.abs(engine.scores(batch) - exact).max() < CLOSE_SCORES / 10
    monkeypatch.setattr(BatchEngine, "scores", lambda *_: exact + chance.uniform(-0.4, 0.4, len(exact)) * CLOSE_SCORES)
    first_of_the_best = [part.argmax() for part in np.split(exact, batch.starts[1:])]
    np.testing.assert_array_equal(engine.best_moves(states), batch.moves[batch.starts + first_of_the_best])


def test_no_exact_sum_is_too_large_to_be_exact(name):
    engine, states, largest = GAMES[name].hard.engine, some_states(name), []

    class Measured(np.ndarray):
        def __rmatmul__(self, rows):
            largest.append((np.abs(rows) @ np.abs(np.asarray(self))).max())
            return rows @ np.asarray(self)

    weights = net.ExactWeights(engine.weights)
    weights.update({name: array.view(Measured) for name, array in weights.items() if array.ndim == 2})
    batch = engine.observe(states, every=True)
    for rate in (net.policy, net.move_values):
        rate(weights, batch.view_features, batch.move_features, batch.owners)
    net.critic(weights, *engine.critic_features(states))
    net.belief(weights, engine.belief_features(states[:200])[0])
    assert max(largest) < net.EXACT_LIMIT / 8


def test_moves_forecasts_and_searches_are_the_same_whatever_order_the_sums_are_made_in(name):
    """Reversing a hidden layer's units leaves the same net, but its sums are made backwards, as on another CPU."""
    hard = GAMES[name].hard
    weights = dict(hard.engine.weights)
    pairs = [("seen", "context"), ("choice", "score")]
    pairs += [(net.VALUE_NET + first, net.VALUE_NET + second) for first, second in pairs]
    for first, second in [*pairs, ("value", "coins"), ("clue", "hunch"), ("hunch", "belief")]:
        weights[first], weights[second] = weights[first][:, ::-1].copy(), weights[second][::-1].copy()
        weights[f"{first}.bias"] = weights[f"{first}.bias"][::-1].copy()
    backwards = replace(hard, weights=weights)
    for view in choices_in(name, 60)[::3]:
        assert hard(view, Random(0), 0.02) == backwards(view, Random(0), 0.02)
        assert hard.forecasts(view) == backwards.forecasts(view)
        assert hard.values(view, 0) == backwards.values(view, 0)
