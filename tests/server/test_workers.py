import asyncio
import threading

from chieubai.registry import GAMES
from chieubai.server import compiling
from chieubai.server.workers import ThreadWorkers
from chieubai.service.turns import MAX_WAITING_FOR_A_PLAYER, Turns


def test_effort_falls_as_more_cpus_wait():
    async def efforts():
        workers, gate = ThreadWorkers(GAMES), threading.Event()
        while not (await workers.ready_kit("tienlen")).hard.compiled:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        first = asyncio.create_task(workers.think("tienlen", lambda kit, effort: gate.wait()))
        rest = [asyncio.create_task(workers.think("tienlen", lambda kit, effort: effort)) for _ in range(8)]
        await asyncio.sleep(0)
        gate.set()
        await first
        return await asyncio.gather(*rest), await workers.think("tienlen", lambda kit, effort: effort)

    GAMES["tienlen"].hard.loaded()
    crowded, alone = asyncio.run(efforts())
    assert (crowded[0], crowded == sorted(crowded), alone) == (0, True, 1)


def test_until_its_kernel_is_compiled_hard_is_given_no_effort(monkeypatch):
    monkeypatch.setattr(compiling.BackgroundCompiler, "start", lambda self: None)
    thinking = ThreadWorkers(GAMES).think("tusac", lambda kit, effort: (kit.hard.compiled, effort))
    assert asyncio.run(thinking) == (False, 0)


def test_one_players_many_questions_keep_another_waiting_for_one():
    async def order():
        turns, gate, done = Turns(ThreadWorkers(GAMES).study), threading.Event(), []

        def job(name):
            return lambda: (gate.wait(), done.append(name))

        names = ["keen"] * (MAX_WAITING_FOR_A_PLAYER + 1) + ["other"]
        asked = asyncio.gather(*(turns.run(name, job(name)) for name in names), return_exceptions=True)
        await asyncio.sleep(0)
        gate.set()
        return [it.code for it in await asked if isinstance(it, Exception)], done

    refused, done = asyncio.run(order())
    assert (refused, done.index("other"), len(done)) == (["coach_busy"], 1, MAX_WAITING_FOR_A_PLAYER + 1)
