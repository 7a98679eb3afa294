"""The store of servers that share a PostgreSQL database."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from chieubai.coach.daily import day_of
from chieubai.core.refusal import Refusal
from chieubai.store.errors import DriverErrors
from chieubai.store.models import PeerServer
from chieubai.store.postgres import code_guesses, schema, table_owners
from chieubai.store.postgres.connections import EXCLUSIVE_WRITE, READ, WRITE, Pool, TableSaver, ThreadRunner, connected
from chieubai.store.store import JobKind, Store, call
from chieubai.table.saved import SavedTable

_ERRORS = DriverErrors(unavailable=psycopg.OperationalError, bad_query=(), damaged=psycopg.DatabaseError)
"""`Pool` has already turned the errors that blame a query into refusals."""


class PostgresStore(Store):
    """A store that many servers can share. It is also a `ClusterStore`."""

    def __init__(self, url: str, clock: Callable[[], float] = time.time) -> None:
        """Creates or upgrades the schema. Raises StoreError."""
        with connected(url) as connection:
            schema.migrate(connection)
        self._pool = pool = Pool(url)
        self._threads: dict[JobKind, ThreadRunner | TableSaver] = {
            "write": ThreadRunner(pool, WRITE, threads=2),
            "read": ThreadRunner(pool, READ, threads=2),
            "slow_read": ThreadRunner(pool, READ, timeout=120),
            "save": TableSaver(pool),
            "exclusive_write": ThreadRunner(pool, EXCLUSIVE_WRITE),
            "heartbeat": ThreadRunner(pool, WRITE, timeout=3),  # so that a busy server isn't taken for dead
        }
        super().__init__(self._threads, _ERRORS, clock)

    def close(self) -> None:
        for runner in self._threads.values():
            runner.close()
        self._pool.close()

    async def check(self) -> None:
        await self._run("write", lambda db: db.execute("DELETE FROM servers WHERE FALSE"))

    async def claim_table(self, table: SavedTable) -> SavedTable:
        return await self._run("write", table_owners.claim_table, table.id, self._server_id, day_of(self._now()))

    async def release_table(self, table: int) -> None:
        with suppress(Refusal):  # it stays ours, and other servers will pass its pages on to us
            await self._run("write", table_owners.release_table, table, self._server_id)

    async def listed_tables_to_run(self) -> dict[int, str]:
        return await self._run("read", table_owners.listed_tables_to_run, self._server_id)

    async def join(self, address: str) -> PeerServer:
        """Joins the cluster as a new server, which the others can reach at that address."""
        self._server_id = secrets.token_hex(8)
        await self.beat(me := PeerServer(self._server_id, address, secrets.token_urlsafe()))
        return me

    async def resign(self) -> None:
        """Leaves the cluster, which frees all of this server's tables at once."""
        await self._run("heartbeat", table_owners.resign, self._server_id)

    beat = call("heartbeat", table_owners.beat)
    may_guess = call("write", code_guesses.may_guess)
