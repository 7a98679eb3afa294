"""Keeps this server a member of the cluster that shares one database, and learns which other servers have died."""

import asyncio
import logging
from contextlib import suppress

from chieubai.core.refusal import Refusal
from chieubai.service.running_tables import RunningTables
from chieubai.store.models import PeerServer
from chieubai.store.store import ClusterStore

HEARTBEAT_S = 0.5

log = logging.getLogger(__name__)


class ClusterMembership:
    """Registers this server in the database, renews that registration, and watches the other servers'."""

    me: PeerServer
    """This server, once it has joined."""

    def __init__(self, cluster: ClusterStore, address: str) -> None:
        self.cluster = cluster
        self._address = address
        self._watched: dict[str, asyncio.Event] = {}

    async def join(self) -> None:
        """Registers this server, trying again until the database answers."""
        while True:
            with suppress(Refusal):  # the store has logged why
                self.me = await self.cluster.join(self._address)
                return
            await asyncio.sleep(HEARTBEAT_S)

    async def resign(self) -> None:
        """Deregisters this server, so that others can take its tables at once."""
        with suppress(Refusal):  # the others will soon take it for dead
            await self.cluster.resign()

    async def wait_for_death(self, peer: PeerServer) -> None:
        """Waits until a heartbeat finds that the other server is gone."""
        await self._watched.setdefault(peer.id, asyncio.Event()).wait()

    async def heartbeat(self, tables: RunningTables) -> None:
        """Renews this server's registration. If that had lapsed, it drops its tables, which others may own now."""
        watched = set(self._watched)  # copied first: a server watched during the call may be too new for `alive`
        was_alive, alive = await self.cluster.beat(self.me)
        for dead in watched - alive:
            self._watched.pop(dead).set()
        if not was_alive:
            log.warning("The other servers took this one for dead. Its tables will be looked for afresh.")
            await tables.drop_all()
