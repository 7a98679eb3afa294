"""Tests that a worker process that stops, hangs or dies is replaced, and that play goes on."""

import asyncio
import os
import signal
import time
from contextlib import suppress
from functools import partial

import httpx
import psutil
import pytest

from chieubai.core.refusal import Refusal
from chieubai.server import workers as module
from chieubai.server.workers import ProcessWorkers
from tests.core.test_conformance import PLUGINS
from tests.server import jobs
from tests.tienlen.deals import dealt


@pytest.fixture
def run(monkeypatch):
    """Returns a function that runs a scenario, given the workers and their first process's id and niceness."""
    monkeypatch.setattr(module, "TICK_S", 0.05)
    monkeypatch.setattr(module, "RESTART_S", 0.05)

    async def with_workers(scenario):
        workers = ProcessWorkers({"highcard": PLUGINS["highcard"]})
        try:
            await scenario(workers, *await workers.run_coach_job(jobs.identity))
        finally:
            await workers.close()

    return lambda scenario: asyncio.run(with_workers(scenario))


def worker_of(host):
    return next(it for it in psutil.Process(host.process.pid).children() if "--multiprocessing-fork" in it.cmdline())


async def until(condition):
    while not condition():  # noqa: ASYNC110
        await asyncio.sleep(0.01)


@pytest.mark.parametrize("stop", [signal.SIGSTOP, signal.SIGKILL])
def test_jobs_are_answered_by_a_replacement_at_the_servers_own_priority(run, monkeypatch, stop):
    async def scenario(workers, first, niceness):
        assert niceness == min(19, os.nice(0) + 10)
        monkeypatch.setattr(module, "CPU_DEADLINE_S", 1)
        os.kill(first, stop)
        answers = asyncio.gather(workers.think("highcard", jobs.identity), workers.run_coach_job(jobs.identity))
        await until(lambda: workers.pid not in (None, first))
        monkeypatch.setattr(module, "CPU_DEADLINE_S", 60)
        assert workers.stalled
        assert await answers == [(workers.pid, os.nice(0))] * 2
        assert not workers.stalled
        await until(lambda: not psutil.pid_exists(first))

    run(scenario)


def test_a_worker_that_stops_while_idle_is_replaced_too(run, monkeypatch):
    async def scenario(workers, first, _):
        monkeypatch.setattr(module, "CPU_DEADLINE_S", 0.5)
        os.kill(first, signal.SIGSTOP)
        await until(lambda: workers.stalled)
        await until(lambda: not workers.stalled)
        assert workers.pid != first

    run(scenario)


def test_neither_a_long_job_of_the_coachs_nor_a_pause_of_the_server_costs_the_worker_its_place(run, monkeypatch):
    async def scenario(workers, first, _):
        monkeypatch.setattr(module, "CPU_DEADLINE_S", 2)
        assert await workers.run_coach_job(partial(jobs.sleep, 2.5)) == first
        os.kill(first, signal.SIGSTOP)
        answer = asyncio.create_task(workers.think("highcard", jobs.identity))
        await asyncio.sleep(0.1)
        time.sleep(2.5)  # noqa: ASYNC251
        await asyncio.sleep(0.1)
        os.kill(first, signal.SIGCONT)
        assert (await answer)[0] == first

    run(scenario)


@pytest.mark.parametrize("job", [jobs.crash, partial(jobs.sleep, 3600)], ids=["crashes", "hangs"])
def test_a_job_that_ends_two_workers_is_refused_and_the_next_is_answered(run, monkeypatch, job):
    async def scenario(workers, *_):
        monkeypatch.setattr(module, "COACH_DEADLINE_S", 0.3)
        with pytest.raises(Refusal, match="fault"):
            await workers.run_coach_job(job)
        monkeypatch.setattr(module, "COACH_DEADLINE_S", 60)
        assert await workers.run_coach_job(list) == ["highcard"]

    run(scenario)


def test_while_no_worker_can_be_started_jobs_are_refused_and_the_stall_shows(run, monkeypatch):
    def no_memory(*_):
        raise OSError("Cannot allocate memory")

    async def scenario(workers, first, _):
        with monkeypatch.context() as patch:
            patch.setattr(module, "WorkerProcess", no_memory)
            os.kill(first, signal.SIGKILL)
            with pytest.raises(Refusal, match="fault"):
                await workers.run_coach_job(list)
            assert workers.stalled
        await until(lambda: not workers.stalled)

    run(scenario)


def test_with_its_worker_stopped_a_server_says_so_answers_pings_and_then_gives_the_hint(own_host):
    def wait_for_health(*wanted):
        while True:
            answer = httpx.get(f"{own_host.url}/health", trust_env=False)
            if (answer.status_code, answer.json()["status"]) == wanted:
                return
            time.sleep(0.1)

    with own_host.page(own_host.player(dealt("3S"), level="easy")) as page:
        hints = page.ask("hint")
        worker_of(own_host).suspend()
        page.socket.send('{"type": "hint", "deal": 1, "turn": 0}')
        assert page.ask("ping") == {"type": "pong"}
        wait_for_health(503, "cpus_stalled")
        assert page.next()["moves"] == hints["moves"]
        page.ask("move", move="3S")
        page.until(lambda state: state["turn"] == 4)
        wait_for_health(200, "ok")


def test_the_worker_does_not_outlive_a_killed_server(own_host):
    with own_host.page(own_host.player(dealt("3S"), level="easy")) as page:
        page.ask("hint")
        worker = worker_of(own_host)
        own_host.kill()
    deadline = time.monotonic() + 60
    with suppress(psutil.NoSuchProcess):
        while worker.status() != psutil.STATUS_ZOMBIE:
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_cpu_does_not_wait_for_the_coach(run):
    async def scenario(workers, first, _):
        review = asyncio.create_task(workers.run_coach_job(partial(jobs.sleep, 100)))
        await asyncio.sleep(0)
        assert ((await workers.think("highcard", jobs.identity))[0], review.done()) == (first, False)
        review.cancel()

    run(scenario)
