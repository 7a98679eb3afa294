"""These tests run each kernel in step with its referee under random rules, and compiled beside uncompiled."""

from collections import Counter
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from chieubai.core.events import net_coins
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel_helpers import COINS, OVER, TURN
from chieubai.registry import GAMES
from tests.core.test_conformance import WITH_NETS, knowledge, some_deal, some_move

pytestmark = [pytest.mark.parametrize("name", WITH_NETS), pytest.mark.filterwarnings("error::RuntimeWarning")]


def lockstep(name, seed, deal=None, steps=None):
    """Yields the view and the kernel's state before each move. Adds the kernel's account of each move to `steps`."""
    chance, scratch = Random(seed), np.zeros(128, np.int64)
    deal, kernel = deal or some_deal(name, chance), GAMES[name].hard.config.kernel
    if deal.over:
        return
    state = knowledge(name).kernel_start(deal)
    while not deal.over:
        assert (state[TURN], state[OVER]) == (deal.due[0], 0)
        view = deal.view(deal.due[0])
        yield view, state
        move = some_move(name, view, chance)
        deal.apply(view.seat, move)
        if steps is not None:
            steps += kernel.apply_and_describe(state.copy(), kernel.encode(view, move))
        knowledge(name).kernel_apply(state, kernel.encode(view, move), scratch)
        assert state[COINS : COINS + deal.seats].tolist() == net_coins(deal.transfers, deal.seats), deal.record().text()
    assert state[OVER]


@pytest.mark.parametrize("deals", [250, pytest.param(10_000, marks=pytest.mark.full)])
def test_it_has_the_referees_turns_moves_and_coins(name, deals):
    engine, kernel = GAMES[name].hard.engine, GAMES[name].hard.config.kernel
    for seed in range(deals):
        for view, state in lockstep(name, seed):
            found = [kernel.decode(view, move) for move in engine.list_moves(state[None], every=True)[0].tolist()]
            assert sorted(found) == sorted(knowledge(name).kernel_moves(view))


def test_the_policy_and_beliefs_are_shown_nothing_but_the_view(name):
    """Training shows them a real deal, and play a state made from the view alone. They must see the same."""
    engine = GAMES[name].hard.engine
    for seed in range(25):
        for view, state in lockstep(name, seed):
            supposed = engine.kernel.from_view(view)[None]
            for real, seen in zip(engine.observe(state[None]), engine.observe(supposed), strict=True):
                np.testing.assert_array_equal(real, seen)
            np.testing.assert_array_equal(engine.belief_features(state[None])[0], engine.belief_features(supposed)[0])


@pytest.mark.parametrize("deals", [6, pytest.param(200, marks=pytest.mark.full)])
def test_uncompiled_it_gives_the_same_features_and_moves(name, deals):
    fast = GAMES[name].hard
    slow = replace(fast, can_search=False)
    assert fast.engine.kernel.belief_features.signatures  # it really is numba's
    for seed in range(deals):
        for view, state in lockstep(name, seed):
            for features in (BatchEngine.observe, BatchEngine.critic_features, BatchEngine.belief_features):
                for one, other in zip(*(features(h.engine, state[None]) for h in (fast, slow)), strict=True):
                    np.testing.assert_array_equal(one, other)
            np.testing.assert_array_equal(*(hard.engine.kernel.from_view(view) for hard in (fast, slow)))
            assert (fast.best_move(view, 0), fast.forecasts(view)) == (slow.best_move(view, 0), slow.forecasts(view))


def test_uncompiled_it_searches_to_the_same_values(name):
    fast = GAMES[name].hard
    for seed in range(3):
        view, _ = list(lockstep(name, seed))[-6]
        values = (hard.sample_coins(view, view.legal[:1], 0) for hard in (fast, replace(fast, can_search=False)))
        np.testing.assert_array_equal(*values)


def test_a_guess_deals_the_unseen_cards_again_and_no_others(name):
    engine, chance, differed = GAMES[name].hard.engine, np.random.default_rng(0), 0
    for seed in range(8):
        for view, state in lockstep(name, seed):
            guess = engine.kernel.from_view(view)[None]
            engine.kernel.guess(guess, engine.beliefs(guess[0]), chance.random((1, 1200)))
            real, guessed = map(knowledge(name).kernel_cards, (state, guess[0]))
            assert list(map(len, guessed)) == list(map(len, real))
            assert guessed[view.seat] == real[view.seat]
            assert sorted(card for pile in guessed for card in pile) == sorted(card for pile in real for card in pile)
            differed += guessed != real
    assert differed > 100


def test_features_are_finite_and_stay_inside_their_rows(name):
    """Compiled code doesn't check its indexes, but uncompiled code does."""
    states = np.array([state.copy() for seed in range(6) for _, state in lockstep(name, seed)])
    found = []
    for engine in (GAMES[name].without_search().hard.engine, GAMES[name].hard.engine):
        batch = engine.observe(states, every=True)
        found.append(
            [
                batch.view_features,
                batch.move_features,
                *engine.critic_features(states),
                engine.belief_features(states[:20])[0],
            ]
        )
    for uncompiled, compiled in zip(*found, strict=True):
        assert np.isfinite(compiled).all()
        np.testing.assert_array_equal(uncompiled, compiled)


def test_outcomes_are_what_the_referee_says(name):
    engine, seen = GAMES[name].hard.engine, Counter()
    for seed in range(150):
        deal = some_deal(name, Random(seed))
        for _, state in lockstep(name, seed, deal):  # noqa: B007 - it ends as the deal does
            pass
        for seat, row in enumerate(engine.outcomes(state[None])[0, : deal.seats] if deal.record().moves else []):
            happened = {outcome for outcome, it in zip(GAMES[name].coach.outcomes, row, strict=True) if it}
            assert happened == knowledge(name).outcomes(deal, seat), deal.record().text()
            seen.update(happened)
    assert set(seen) == set(GAMES[name].coach.outcomes)


def test_the_rivals_who_can_answer_and_the_steps_described_are_real(name):
    kernel, answered = GAMES[name].hard.config.kernel, 0
    for seed in range(55):
        deal, steps = some_deal(name, Random(seed)), []
        for view, state in lockstep(name, seed, deal, steps):
            move = Random(seed).choice(view.legal)
            found = kernel.rivals_who_can_answer(state, kernel.encode(view, move))
            assert found == knowledge(name).answerers(deal, view.seat, move)
            answered += len(found)
        assert steps == knowledge(name).public_steps(deal)
    assert answered > 100
