"""Measures the speed of the kernels, the nets and self-play, for `bench engine`."""

import time
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from chieubai.bench.figure import Figure
from chieubai.engine import net
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.lab.selfplay import self_play
from chieubai.lab.worker_pool import open_pool
from chieubai.plugin import GamePlugins

_BATCH = 256


def measure(games: GamePlugins, scale: float) -> Iterator[Figure]:
    """Yields the figures for each game that has Hard. `scale` multiplies the time spent on each."""
    seconds = 3 * scale
    spiel = _open_spiel_rate(seconds)
    if spiel:
        yield Figure("dou_dizhu.random_moves", spiel, "moves/s")
    for name, plugin in games.items():
        if not isinstance(plugin.hard, NetEvaluator):
            continue
        moves = _kernel_rate(plugin.hard, seconds)
        yield Figure(f"{name}.random_moves", moves, "moves/s")
        if spiel:
            least = getattr(plugin.module("cpu.benchmarks"), "OVER_OPEN_SPIEL", None)
            yield Figure(f"{name}.over_dou_dizhu", moves / spiel, "times", least=least)
        square = np.ones((1024, 1024), np.float32)
        peak = max(_rate(lambda: (square @ square).size * 2048, seconds / 6) for _ in range(3))  # noqa: B023
        deals, arithmetic, in_net = _self_play(plugin.hard, seconds)
        yield Figure(f"{name}.self_play", deals, "deals/s")
        yield Figure(f"{name}.matrix_peak", peak / 1e9, "GFLOP/s")
        yield Figure(f"{name}.net_share_of_peak", in_net / peak, "share", least=0.5)
        yield Figure(f"{name}.self_play_share_of_peak", arithmetic / peak, "share", least=0.5)
        with open_pool(2, None) as pool:
            for each in (0.2, seconds):  # the first round only starts the workers
                both = [pool.executor.submit(_self_play, plugin.hard, each) for _ in range(2)]
                together = sum(future.result()[0] for future in both)
        yield Figure(f"{name}.two_workers", together / deals, "times", least=1.8)


def _rate(work: Callable[[], int], seconds: float) -> float:
    """Repeats `work` for so many seconds, and returns the sum of its results per second."""
    work()
    began, done = time.perf_counter(), 0
    while not done or time.perf_counter() - began < seconds:
        done += work()
    return done / (time.perf_counter() - began)


def _open_spiel_rate(seconds: float) -> float | None:
    """Returns OpenSpiel's random moves a second in Dou Dizhu, driven from Python, or None if it isn't installed.

    Dealing is neither timed nor counted, here or for the kernels.
    """
    try:
        import pyspiel
    except ImportError:
        return None
    game, chance, moves, spent = pyspiel.load_game("dou_dizhu"), Random(0), 0, 0.0
    while spent < seconds:
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(chance.choice(state.legal_actions()))
        began = time.perf_counter()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
        spent += time.perf_counter() - began
    return moves / spent


def _kernel_rate(hard: NetEvaluator, seconds: float) -> float:
    kernel, chance, moves, spent = hard.engine.kernel, np.random.default_rng(0), 0, 0.0
    kernel.play_at_random(kernel.deal(["standard"], chance), 0)
    while spent < seconds:
        states = kernel.deal(["standard"] * 2000, chance)
        began = time.perf_counter()
        moves += kernel.play_at_random(states, moves)
        spent += time.perf_counter() - began
    return moves / spent


def _self_play(hard: NetEvaluator, seconds: float) -> tuple[float, float, float]:
    """Returns self-play's deals a second, its policy's operations a second, and that rate for the policy alone."""
    engine, chance = hard.engine, np.random.default_rng(0)
    sizes = {name: 2 * array.size for name, array in engine.weights.items()}
    a_view, a_move = sizes["seen"] + sizes["context"], sizes["move"] + sizes["choice"] + sizes["score"]
    deals = _rate(lambda: len(self_play(engine, ["standard"] * _BATCH, chance).deals[0]), seconds)
    whole = self_play(engine, ["standard"] * _BATCH, chance)
    first = engine.observe(engine.kernel.deal(["standard"] * _BATCH, chance))

    def judge() -> int:
        net.policy(engine.weights, first.view_features, first.move_features, first.owners)
        return int(a_view * len(first.view_features) + a_move * len(first.move_features))

    return deals, deals * (a_view * len(whole.states) + a_move * len(whole.moves)) / _BATCH, _rate(judge, seconds / 3)
