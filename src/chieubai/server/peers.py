"""This server among others on one database: staying alive, and learning who has died."""

import asyncio
import logging
from contextlib import suppress

from chieubai.core.refusal import Refusal
from chieubai.service.open_tables import OpenTables
from chieubai.store.interface import Cluster, Peer

BEAT_S = 0.5

log = logging.getLogger(__name__)


class Peers:
    me: Peer

    def __init__(self, cluster: Cluster, address: str) -> None:
        self.cluster = cluster
        self._address = address
        self._watched: dict[str, asyncio.Event] = {}

    async def join(self) -> None:
        while True:
            with suppress(Refusal):  # the store has logged why
                self.me = await self.cluster.join(self._address)
                return
            await asyncio.sleep(BEAT_S)

    async def resign(self) -> None:
        with suppress(Refusal):  # the others will soon take it for dead
            await self.cluster.resign()

    async def death_of(self, peer: Peer) -> None:
        await self._watched.setdefault(peer.id, asyncio.Event()).wait()

    async def beat(self, tables: OpenTables) -> None:
        watched = set(self._watched)  # one that is watched later may also have joined later
        was_alive, alive = await self.cluster.beat(self.me)
        for dead in watched - alive:
            self._watched.pop(dead).set()
        if not was_alive:
            log.warning("The other servers took this one for dead. Its tables will be looked for afresh.")
            await tables.drop_all()
