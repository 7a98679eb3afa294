import asyncio
import threading

from chieubai.tables.thinking import Thinking


def test_effort_falls_as_more_cpus_wait():
    async def efforts():
        thinking, gate = Thinking(), threading.Event()
        first = asyncio.create_task(thinking.run(lambda effort: gate.wait()))
        rest = [asyncio.create_task(thinking.run(lambda effort: effort)) for _ in range(8)]
        await asyncio.sleep(0)
        gate.set()
        await first
        return await asyncio.gather(*rest), await thinking.run(lambda effort: effort)

    crowded, alone = asyncio.run(efforts())
    assert (crowded[0], crowded == sorted(crowded), alone) == (0, True, 1)
