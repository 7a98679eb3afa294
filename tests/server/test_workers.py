import asyncio
import threading

from chieubai.registry import GAMES
from chieubai.server import compiling
from chieubai.server.workers import ThreadWorkers


def test_effort_falls_as_more_cpus_wait():
    async def efforts():
        workers, gate = ThreadWorkers(GAMES), threading.Event()
        await workers.await_search("tienlen")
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
