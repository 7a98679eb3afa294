"""These tests cover the PettingZoo environments."""

import pytest
from pettingzoo.test import api_test, seed_test

from chieubai.core.events import net_coins
from chieubai.core.replay import resume
from chieubai.envs import env
from chieubai.registry import GAMES

TABLES = [
    ("tienlen", "standard"),
    ("tienlen", "northern players=2"),
    ("tusac", "standard"),
    ("tusac", "traditional players=3"),
]


@pytest.mark.filterwarnings("ignore::UserWarning")  # it prefers bare arrays to the dict that carries an action mask
@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_pettingzoos_own_tests(game, rules):
    api_test(env(game, rules), num_cycles=200)
    seed_test(lambda: env(game, rules), num_cycles=100)


@pytest.mark.parametrize(("game", "rules"), TABLES)
def test_rewards_add_up_to_the_records_coins(game, rules):
    table = env(game, rules, render_mode="ansi")
    table.reset(seed=1)
    totals = dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        _, reward, over, _, info = table.last()
        totals[agent] += reward
        best = None if over else GAMES[game].ranked(GAMES[game].game.read_request(info["request"]))
        table.step(None if over else next(n for move in best for n, text in info["moves"].items() if text == move))
    deal = resume(GAMES[game].game, table.render())
    assert list(totals.values()) == net_coins(deal.transfers, deal.seats) != [0] * deal.seats


def test_unknown_rules_are_refused():
    with pytest.raises(ValueError, match="choose from: standard, traditional"):
        env("tusac", "northern")
