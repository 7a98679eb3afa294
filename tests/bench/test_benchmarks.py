"""Tests that each benchmark runs and reports its figures, on a small scale."""

import json

import pytest

from chieubai.bench import rating_accuracy, response_times
from chieubai.registry import GAMES
from tests.core.test_conformance import PLUGINS
from tests.hosting import chieubai


def figures_of(*args):
    done = chieubai("bench", *args, "--json", timeout=1800)
    assert done.returncode == 0, done.stderr
    return {name: figure["value"] for name, figure in json.loads(done.stdout)["figures"].items()}


@pytest.mark.parametrize("name", GAMES)
def test_the_moves_that_are_timed_are_accepted(host, name):
    """A refused move raises an error."""
    assert len(response_times.time_saved_moves(host, GAMES[name].game, 1)) == 10


@pytest.mark.full
def test_the_default_benchmark_measures_the_table_and_the_engine():
    figures = figures_of("--scale", 0.03)
    kinds = ["first_load", "move_saved_p95", "replay", "hard_move_p95"]
    assert set(figures) >= {"start", "tusac.arrange_p95", *(f"{game}.{kind}" for game in GAMES for kind in kinds)}
    with_nets = GAMES.keys() - {"maubinh"}
    kinds = ["random_moves", "self_play", "two_workers"]
    assert set(figures) >= {f"{game}.{kind}" for game in with_nets for kind in kinds}
    assert all(value > 0 for value in figures.values())


@pytest.mark.full
@pytest.mark.parametrize("servers", [0, 2])
def test_the_load_benchmark_plays_the_usual_mix(servers):
    figures = figures_of("load", "--mix", 20, "--servers", servers, "--stored", 8, "--scale", 0.15)
    assert figures["mix20.people"] > 20
    assert figures["mix20.moves"] > 0
    assert figures["stored8.leaderboard"] > 0


@pytest.mark.full
def test_the_load_benchmark_plays_brisk_tables_at_a_move_a_second():
    figures = figures_of("load", "--tables", 4, "--hard", 1, "--scale", 0.1)
    kinds = ["moves", "move_p50", "move_p99", "server_cpu_a_move", "memory_idle", "memory", "memory_after"]
    assert list(figures) == [f"load4.{kind}" for kind in kinds]
    assert 0 < figures["load4.moves"] < 6


def test_the_rating_benchmark_rates_every_level_at_each_milestone():
    figures = {it.name: it.value for it in rating_accuracy.measure({"highcard": PLUGINS["highcard"]}, 0.01, seed=1)}
    assert 0 <= figures["highcard.2_people.100_deals.medium_over_easy"] <= 100
    assert figures["highcard.3_people.easy"] + figures["highcard.3_people.medium"] == pytest.approx(3000, abs=5)
    assert figures["highcard.3_people.200_deals.scatter"] > 0


@pytest.mark.full
def test_the_app_benchmark_times_hard_hints_and_reviews():
    figures = figures_of("app", "--scale", 0.02)
    assert all(figures[f"app.{game}.{kind}_p95"] > 0 for game in GAMES for kind in ("hard_move", "hint", "review"))


@pytest.mark.full
def test_the_relay_benchmark_times_moves_and_counts_bytes():
    figures = figures_of("relay", "--scale", 0.2)
    kinds = ["guest_download", "move_p50", "move_p95", "deal_mean", "deal_largest"]
    assert list(figures) == [f"relay.{game}.{kind}" for game in GAMES for kind in kinds]
    assert min(figures.values()) > 0
