"""Tests how the worker process runs jobs: its search effort, its compiler, and the coach's queue."""

import asyncio
import pickle
from queue import SimpleQueue
from random import Random
from threading import Event

import pytest

from chieubai.engine.net_config import NetConfig
from chieubai.registry import GAMES
from chieubai.server import background_compiler
from chieubai.server.worker_main import JobRequest, JobRunner, effort_for
from chieubai.service.fair_queue import MAX_WAITING_FOR_A_PLAYER, FairQueue
from tests.core.test_conformance import PLUGINS, moments
from tests.tienlen.deals import dealt


def test_effort_falls_as_more_cpus_wait_and_is_none_on_a_busy_server():
    answers, gate = SimpleQueue(), Event()
    runner = JobRunner(GAMES, answers.put)

    def efforts(*jobs, busy=False):
        for job in jobs:
            runner.submit(JobRequest(0, "tienlen", job, busy))
        gate.set()
        return [answers.get(timeout=60).effort for _ in jobs]

    GAMES["tienlen"].hard.loaded()
    while efforts(lambda plugin, effort: Event().wait(0.2)) != [1]:
        pass
    gate.clear()
    _, *queued = efforts(*[lambda plugin, effort: gate.wait()] * 9)
    assert (queued[0], queued == sorted(queued), queued[-1]) == (0, True, 1)
    assert efforts(lambda plugin, effort: None, busy=True) == [0]


def test_effort_falls_as_jobs_come_faster():
    assert [effort_for(0, rate) for rate in (3, 20, 60, 200, 400)] == [1, 0.3, 0.1, 0.03, 0]


def test_until_its_kernel_is_compiled_hard_is_given_no_effort(monkeypatch):
    monkeypatch.setattr(background_compiler.BackgroundCompiler, "start", lambda self: None)
    JobRunner(GAMES, (answers := SimpleQueue()).put).submit(
        JobRequest(0, "tusac", lambda plugin, it: (plugin.hard.can_search, it), False)
    )
    assert answers.get(timeout=60).value == (False, 0)


def test_hard_moves_while_its_kernel_is_being_compiled_in_the_same_process(monkeypatch):
    compiler_began, compiler_may_end, plugin = Event(), Event(), pickle.loads(pickle.dumps(GAMES["tienlen"]))

    def slow_kernel(config):
        compiler_began.set()
        compiler_may_end.wait()
        return config.uncompiled_kernel

    def move(plugin, effort):
        compiler_began.wait()
        return plugin.hard(view, Random(0), effort)

    monkeypatch.setattr(NetConfig, "cache", None)
    monkeypatch.setattr(NetConfig, "kernel", property(slow_kernel))
    view, answers = dealt().view(0), SimpleQueue()
    JobRunner({"tienlen": plugin}, answers.put).submit(JobRequest(0, "tienlen", move, False))
    try:
        assert answers.get(timeout=60).value in view.legal
    finally:
        compiler_may_end.set()


@pytest.mark.parametrize("name", PLUGINS)
def test_a_view_gets_the_same_move_and_hints_after_it_has_been_sent_to_the_worker(name):
    plugin, choose = PLUGINS[name], [*PLUGINS[name].levels.values()][-1]
    for view in (deal.view(seat) for seed in range(3) for deal in moments(name, seed) for seat in deal.due):
        sent = pickle.loads(pickle.dumps(view))
        assert (choose(sent, Random(0), 0), plugin.hints(sent)) == (choose(view, Random(0), 0), plugin.hints(view))


def test_one_players_many_questions_keep_another_waiting_for_one():
    async def order():
        queue, worker, done = FairQueue(), asyncio.Lock(), []

        async def ask(name):
            async with queue.take(name), worker:
                await asyncio.sleep(0)
                done.append(name)

        names = ["keen"] * (MAX_WAITING_FOR_A_PLAYER + 1) + ["other"]
        asked = await asyncio.gather(*map(ask, names), return_exceptions=True)
        return [it.code for it in asked if it], done

    refused, done = asyncio.run(order())
    assert (refused, done.index("other"), len(done)) == (["coach_busy"], 1, MAX_WAITING_FOR_A_PLAYER + 1)


def test_a_slow_cpu_in_one_game_does_not_hold_up_another_games():
    answers, may_finish = SimpleQueue(), Event()
    runner = JobRunner(GAMES, answers.put)
    runner.submit(JobRequest(0, "tienlen", lambda plugin, effort: may_finish.wait(60), True))
    runner.submit(JobRequest(1, "maubinh", lambda plugin, effort: "rows", True))
    assert answers.get(timeout=30).value == "rows"
    may_finish.set()
    assert answers.get(timeout=30).number == 0
