"""What a server does by itself: as it starts, now and then, and as it stops."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from chieubai.core.refusal import Refusal
from chieubai.server.memory import collect_garbage
from chieubai.server.peers import BEAT_S, Peers
from chieubai.server.workers import ProcessWorkers
from chieubai.service.service import Service
from chieubai.store.interface import DAY_S

HAND_OVER = "hand over"
"""In the lifespan's state: what to await as soon as the server begins to stop."""
_TEND_S = 2

log = logging.getLogger(__name__)


@asynccontextmanager
async def running(service: Service, workers: ProcessWorkers, peers: Peers | None) -> AsyncIterator[dict[str, object]]:
    tables = service.tables
    if peers:
        await peers.join()
    work = [collect_garbage(tables), _every(DAY_S, service.clear_unplayed), _every(_TEND_S, tables.tend)]
    work += [_every(BEAT_S, partial(peers.beat, tables))] if peers else []
    chores = list(map(asyncio.create_task, work))

    async def hand_over() -> None:
        for chore in chores:
            chore.cancel()
        await tables.close()
        if peers:
            await peers.resign()
        await workers.close()

    yield {HAND_OVER: hand_over}


async def _every(seconds: float, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            with suppress(Refusal):  # the store has logged why
                await chore()
        except Exception:
            log.exception("A chore met a fault, and will be tried again")
        await asyncio.sleep(seconds)
