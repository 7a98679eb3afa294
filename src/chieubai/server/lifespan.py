"""Runs what a server does by itself: joining a cluster, periodic jobs, and handing over its tables as it stops."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

from chieubai.core.refusal import Refusal
from chieubai.server.cluster_membership import HEARTBEAT_S, ClusterMembership
from chieubai.server.process_tuning import collect_garbage
from chieubai.server.workers import ProcessWorkers
from chieubai.service.service import Service
from chieubai.store.models import DAY_S

HAND_OVER = "hand over"
"""The key, in the lifespan's state, of the function to await as soon as the server begins to stop."""
_CHECK_TABLES_S = 2

log = logging.getLogger(__name__)


@asynccontextmanager
async def lifespan(
    service: Service, workers: ProcessWorkers, membership: ClusterMembership | None
) -> AsyncIterator[dict[str, object]]:
    """Starts the periodic jobs, and yields the application's state, which holds the function that stops them."""
    tables = service.tables
    if membership:
        await membership.join()
    work = [collect_garbage(tables), _every(DAY_S, service.clear_unplayed), _every(_CHECK_TABLES_S, tables.maintain)]
    work += [_every(HEARTBEAT_S, partial(membership.heartbeat, tables))] if membership else []
    tasks = list(map(asyncio.create_task, work))

    async def hand_over() -> None:
        for task in tasks:
            task.cancel()
        await tables.close()
        if membership:
            await membership.resign()
        await workers.close()

    yield {HAND_OVER: hand_over}


async def _every(seconds: float, job: Callable[[], Awaitable[None]]) -> None:
    while True:
        try:
            with suppress(Refusal):  # the store has logged why
                await job()
        except Exception:
            log.exception("A periodic job met a fault, and will be tried again")
        await asyncio.sleep(seconds)
