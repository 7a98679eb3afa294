"""Each kernel, in lockstep with its referee under random rules, and compiled beside uncompiled."""

from dataclasses import replace
from importlib import import_module
from random import Random

import numpy as np
import pytest

from chieubai.engine import net
from chieubai.engine.compiled import COINS, OVER, TURN
from chieubai.engine.engine import Engine
from chieubai.game.events import net_coins
from chieubai.registry import GAMES
from tests.game.test_conformance import knowledge, some_deal, some_move

pytestmark = [pytest.mark.parametrize("name", GAMES), pytest.mark.filterwarnings("error::RuntimeWarning")]


def lockstep(name, seed):
    """The view and the kernel's state before each move."""
    chance, scratch = Random(seed), np.zeros(128, np.int64)
    deal, kernel = some_deal(name, chance), GAMES[name].hard.config.kernel
    if deal.over:
        return
    state = knowledge(name).kernel_start(deal)
    while not deal.over:
        assert (state[TURN], state[OVER]) == (deal.due[0], 0)
        view = deal.view(deal.due[0])
        yield view, state
        move = some_move(name, view, chance)
        deal.apply(view.seat, move)
        knowledge(name).kernel_apply(state, kernel.encode(view, move), scratch)
        assert state[COINS : COINS + deal.seats].tolist() == net_coins(deal.transfers, deal.seats), deal.record().text()
    assert state[OVER]


@pytest.mark.parametrize("deals", [250, pytest.param(10_000, marks=pytest.mark.full)])
def test_it_has_the_referees_turns_moves_and_coins(name, deals):
    kernel, play = GAMES[name].hard.config.kernel, import_module(f"chieubai.{name}.cpu.kernel.play")
    moves = np.zeros(kernel.most_choices, np.int64)
    for seed in range(deals):
        for view, state in lockstep(name, seed):
            found = [kernel.decode(view, move) for move in moves[: play.legal(state, moves)].tolist()]
            assert sorted(found) == sorted(knowledge(name).kernel_moves(view))


def test_the_policy_and_beliefs_are_shown_nothing_but_the_view(name):
    """Training shows them a real deal, and play a state made from the view alone. They must see the same."""
    engine = GAMES[name].hard.engine
    for seed in range(25):
        for view, state in lockstep(name, seed):
            supposed = engine.kernel.from_view(view)[None]
            for real, seen in zip(engine.observe(state[None]), engine.observe(supposed), strict=True):
                np.testing.assert_array_equal(real, seen)
            np.testing.assert_array_equal(engine.clues(state[None])[0], engine.clues(supposed)[0])


@pytest.mark.parametrize("deals", [6, pytest.param(200, marks=pytest.mark.full)])
def test_uncompiled_it_gives_the_same_features_and_moves(name, deals):
    fast = GAMES[name].hard
    slow = replace(fast, compiled=False)
    assert fast.engine.kernel.clues.signatures  # it really is numba's
    for seed in range(deals):
        for view, state in lockstep(name, seed):
            for features in (Engine.observe, Engine.reveal, Engine.clues):
                for one, other in zip(*(features(h.engine, state[None]) for h in (fast, slow)), strict=True):
                    np.testing.assert_array_equal(one, other)
            np.testing.assert_array_equal(*(hard.engine.kernel.from_view(view) for hard in (fast, slow)))
            assert fast.favourites(view, 0, 99) == slow.favourites(view, 0, 99)


def test_uncompiled_it_searches_to_the_same_values(name):
    fast = GAMES[name].hard
    for seed in range(3):
        view, _ = list(lockstep(name, seed))[-6]
        values = (hard.trials(view, view.legal[:1], 0) for hard in (fast, replace(fast, compiled=False)))
        np.testing.assert_array_equal(*values)


def test_a_guess_deals_the_unseen_cards_again_and_no_others(name):
    engine, chance, differed = GAMES[name].hard.engine, np.random.default_rng(0), 0
    for seed in range(8):
        for view, state in lockstep(name, seed):
            guess = engine.kernel.from_view(view)[None]
            engine.kernel.guess(guess, net.belief(engine.weights, engine.clues(guess)[0]), chance.random((1, 1200)))
            real, guessed = map(knowledge(name).kernel_cards, (state, guess[0]))
            assert list(map(len, guessed)) == list(map(len, real))
            assert guessed[view.seat] == real[view.seat]
            assert sorted(card for pile in guessed for card in pile) == sorted(card for pile in real for card in pile)
            differed += guessed != real
    assert differed > 100


def test_features_stay_inside_their_rows(name):
    """Compiled code doesn't check its indexes."""
    kernel = GAMES[name].hard.config.kernel
    sizes, states = kernel.sizes, np.array([state.copy() for seed in range(20) for _, state in lockstep(name, seed)])

    def roomy(*shape):
        return np.zeros((len(states), *shape[:-1], shape[-1] + 8), np.float32)

    seats, tables, clues = roomy(4, sizes.seat), roomy(sizes.table), roomy(sizes.guesses, sizes.clue)
    rows, seen = roomy(30, sizes.move).reshape(-1, sizes.move + 8), roomy(sizes.seen)
    kernel.reveal(states, seats, tables)
    kernel.clues(states, clues, np.zeros((len(states), sizes.guesses), np.float32))
    kernel.observe(states, seen, np.zeros(len(rows), np.int64), rows, np.zeros(len(states) + 1, np.int64))
    for written in (seats, tables, clues, rows, seen):
        assert np.isfinite(written).all()
        assert (written[..., :-8].any(), written[..., -8:].any()) == (True, False)
