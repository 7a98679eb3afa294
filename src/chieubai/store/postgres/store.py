import secrets
import time
from collections.abc import Callable
from contextlib import suppress

import psycopg

from chieubai.coach.daily import day_of
from chieubai.core.refusal import Refusal
from chieubai.store.interface import Peer
from chieubai.store.postgres import guesses, owners, schema
from chieubai.store.postgres.connections import IN_TURN, READ, WRITE, Lane, Pool, Saver, connected
from chieubai.store.sql.calls import SqlCalls
from chieubai.table.saved import SavedTable


class PostgresStore(SqlCalls):
    """It is a `Cluster` too."""

    _unavailable, _broken = psycopg.OperationalError, psycopg.DatabaseError

    def __init__(self, url: str, clock: Callable[[], float] = time.time) -> None:
        """Makes or upgrades the schema. Raises StoreError."""
        with connected(url) as connection:
            schema.migrate(connection)
        self._pool = pool = Pool(url)
        writer, reader, slow_reader = Lane(pool, WRITE, 2), Lane(pool, READ, 2), Lane(pool, READ, patience=120)
        super().__init__(writer, reader, slow_reader, clock)
        self._saver, self._in_turn = saver, in_turn = Saver(pool), Lane(pool, IN_TURN)
        self._pulse = Lane(pool, WRITE, patience=3)  # of its own, so that a busy server isn't taken for dead
        self._lanes: list[Lane | Saver] = [writer, reader, slow_reader, saver, in_turn, self._pulse]

    def close(self) -> None:
        for lane in self._lanes:
            lane.close()
        self._pool.close()

    async def check(self) -> None:
        await self._run(self._writer, lambda db: db.execute("DELETE FROM servers WHERE FALSE"))

    async def hold(self, table: SavedTable) -> SavedTable:
        return await self._run(self._writer, owners.hold, table.id, self._server, day_of(self._now()))

    async def release(self, table: int) -> None:
        with suppress(Refusal):  # it stays ours, and other servers will pass its pages on to us
            await self._run(self._writer, owners.release, table, self._server)

    async def unheld_codes(self) -> dict[int, str]:
        return await self._run(self._reader, owners.unheld_codes, self._server)

    async def join(self, address: str) -> Peer:
        self._server = secrets.token_hex(8)
        await self.beat(me := Peer(self._server, address, secrets.token_urlsafe()))
        return me

    async def beat(self, me: Peer) -> tuple[bool, set[str]]:
        return await self._run(self._pulse, owners.beat, me)

    async def resign(self) -> None:
        await self._run(self._pulse, owners.resign, self._server)

    async def may_guess(self, address: str, wrong: bool, burst: int, every_s: int) -> bool:
        return await self._run(self._writer, guesses.may_guess, address, wrong, burst, every_s)
