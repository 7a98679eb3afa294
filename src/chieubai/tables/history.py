"""A player's past deals, and what their reviews found. A deal in hand is never among them."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from chieubai.game.deal import Json
from chieubai.tables.company import Company
from chieubai.tables.store import Store, hashed

DEALS_A_PAGE = 30
MAX_EXPORTED = 20_000
_MISTAKES_KEPT = 30
_INDEXED_AT_ONCE = 100


class History:
    def __init__(self, store: Store, key: str) -> None:
        self._store = store
        self._key = hashed(key)

    async def deals(self, page: int, size: int = DEALS_A_PAGE) -> list[Json]:
        """The latest first."""

        def job(db: sqlite3.Connection) -> list[Json]:
            rows = db.execute(
                f"SELECT dealt_at, record, seat, json_extract(outcomes, '$[' || seat || ']'), loss"
                f" FROM ({_SEATED}) AS own LEFT JOIN reviews USING (table_id, number, seat)"
                " ORDER BY dealt_at DESC, number DESC LIMIT ?2 OFFSET ?3",
                (self._accounts(db), size, size * page),
            )
            return [
                {"at": at, "record": record, "seat": seat, "outcome": msgspec.json.decode(outcome), "loss": loss}
                for at, record, seat, outcome, loss in rows
            ]

        return await self._store.run(job)

    async def note_review(self, record: str, seat: int, loss: float, mistakes: list[Json]) -> None:
        """Only if the deal is one of theirs, and that was their seat."""
        insert = f"""
            REPLACE INTO reviews SELECT table_id, number, seat, ?4, ?5 FROM ({_SEATED})
            WHERE record = ?2 AND seat = ?3"""
        found = msgspec.json.encode(mistakes).decode()
        await self._store.run(lambda db: db.execute(insert, (self._accounts(db), record, seat, loss, found)))

    async def mistakes(self) -> list[Json]:
        def job(db: sqlite3.Connection) -> list[Json]:
            rows = db.execute(
                f"SELECT record, seat, mistakes FROM ({_SEATED}) AS own JOIN reviews USING (table_id, number, seat)"
                " WHERE mistakes != '[]' ORDER BY dealt_at DESC LIMIT ?2",
                (self._accounts(db), _MISTAKES_KEPT),
            )
            return [
                found | {"record": record, "seat": seat}
                for record, seat, text in rows
                for found in msgspec.json.decode(text)
            ]

        return (await self._store.run(job))[:_MISTAKES_KEPT]

    async def own_table(self, game: str) -> list[tuple[Any, ...]]:
        """For each deal at their own table, in order: its outcome, any refill, and its review's loss and mistakes."""
        query = """
            SELECT json_extract(outcomes, '$[0]'),
                (SELECT total(amount) FROM transfers t
                    WHERE t.table_id = d.table_id AND deal = d.number AND payer IS NULL AND payee = 0),
                loss, mistakes
            FROM players p JOIN tables ON owner = p.id JOIN deals d ON d.table_id = tables.id
                LEFT JOIN reviews r ON (r.table_id, r.number) = (d.table_id, d.number)
            WHERE key_hash = ? AND game = ? AND outcomes IS NOT NULL ORDER BY d.number"""
        return await self._store.run(lambda db: db.execute(query, (self._key, game)).fetchall())

    async def catch_up(self, outcomes: Callable[[str], str | None]) -> None:
        """Give outcomes to deals that were saved before there were any."""

        def without(after: int, db: sqlite3.Connection) -> list[tuple[int, str]]:
            query = """
                SELECT deals.rowid, record FROM json_each(?) JOIN deals ON table_id = CAST(key AS INTEGER)
                WHERE outcomes IS NULL AND deals.rowid > ? ORDER BY 1 LIMIT ?"""
            return db.execute(query, (self._accounts(db), after, _INDEXED_AT_ONCE)).fetchall()

        def note(found: list[tuple[str | None, int]], db: sqlite3.Connection) -> None:
            db.executemany("UPDATE deals SET outcomes = ?1 WHERE rowid = ?2 AND ?1 NOT NULL", found)

        done = 0
        while rows := await self._store.run(partial(without, done)):
            found = await asyncio.to_thread(list, ((outcomes(record), row) for row, record in rows))
            await self._store.run(partial(note, found))
            done = rows[-1][0]

    def _accounts(self, db: sqlite3.Connection) -> str:
        """As JSON: their account at each table of theirs, guided and practice deals aside."""
        own = (
            "SELECT tables.id FROM players JOIN tables ON owner = players.id WHERE key_hash = ? AND game NOT LIKE '%/%'"
        )
        accounts = {table: 0 for (table,) in db.execute(own, (self._key,))}
        for table, company in db.execute(
            "SELECT id, company FROM tables WHERE code NOT NULL AND instr(company, ?)", (self._key,)
        ):
            if person := msgspec.json.decode(company, type=Company).find(self._key):
                accounts[table] = person.id
        return msgspec.json.encode(accounts).decode()


# The finished deals in which the player had a seat. A deal with no list of accounts is at a table of their own.
_SEATED = """
    SELECT * FROM (
        SELECT table_id, number, dealt_at, record, outcomes,
            iif(accounts = '[]', 0, (SELECT key FROM json_each(accounts) WHERE value = mine.value)) AS seat
        FROM json_each(?1) AS mine JOIN deals ON table_id = CAST(mine.key AS INTEGER) WHERE outcomes IS NOT NULL
    ) WHERE seat IS NOT NULL"""
