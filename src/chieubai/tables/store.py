"""What is kept for each table: its settings, its purses, and the record and payments of every deal."""

import hashlib
import sqlite3
from collections.abc import Sequence
from typing import Literal

import msgspec
from msgspec import Struct

from chieubai.bots.kit import Level
from chieubai.game.events import Transfer
from chieubai.tables.database import Database

Pace = Literal["slow", "normal", "quick"]


class Settings(Struct, frozen=True):
    level: Level = "medium"
    pace: Pace = "normal"
    rules: str = "standard"
    """For the next deal. A deal's own rules are in its record."""


class SavedDeal(Struct, frozen=True):
    number: int
    record: str
    transfers: Sequence[Transfer]
    refills: dict[int, int]
    """The coins given to each seat whose purse this deal emptied."""


class SavedTable(Struct, frozen=True):
    id: int
    settings: Settings
    purses: dict[int, int]
    deal: SavedDeal | None
    """The latest."""


class Store:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def knows(self, key: str) -> bool:
        query = "SELECT 1 FROM players WHERE key_hash = ?"
        return await self._database.run(lambda db: db.execute(query, (_hashed(key),)).fetchone() is not None)

    async def open_table(self, key: str, game: str) -> SavedTable:
        """The player's own table at this game. Both are made on first use."""
        return await self._database.run(lambda db: _load(db, _table_id(db, _hashed(key), game)))

    async def save(self, table: int, settings: Settings, purses: dict[int, int], deals: Sequence[SavedDeal]) -> None:
        """All or nothing. Saving the same thing again changes nothing."""

        def job(db: sqlite3.Connection) -> None:
            db.execute("UPDATE tables SET settings = ? WHERE id = ?", (msgspec.json.encode(settings).decode(), table))
            db.executemany("REPLACE INTO purses VALUES (?, ?, ?)", [(table, *purse) for purse in purses.items()])
            for deal in deals:
                _save_deal(db, table, deal)

        await self._database.run(job)


def _hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _table_id(db: sqlite3.Connection, key_hash: str, game: str) -> int:
    db.execute("INSERT OR IGNORE INTO players (key_hash) VALUES (?)", (key_hash,))
    (player,) = db.execute("SELECT id FROM players WHERE key_hash = ?", (key_hash,)).fetchone()
    db.execute("INSERT OR IGNORE INTO tables (game, owner, settings) VALUES (?, ?, '{}')", (game, player))
    return int(db.execute("SELECT id FROM tables WHERE owner = ? AND game = ?", (player, game)).fetchone()[0])


def _load(db: sqlite3.Connection, table: int) -> SavedTable:
    (settings,) = db.execute("SELECT settings FROM tables WHERE id = ?", (table,)).fetchone()
    purses = dict(db.execute("SELECT seat, coins FROM purses WHERE table_id = ?", (table,)))
    deal = None
    latest = "SELECT number, record FROM deals WHERE table_id = ? ORDER BY number DESC LIMIT 1"
    for number, record in db.execute(latest, (table,)).fetchall():
        rows = db.execute(
            "SELECT payer, payee, amount, reason, cards FROM transfers"
            " WHERE table_id = ? AND deal = ? ORDER BY position",
            (table, number),
        ).fetchall()
        refills = {payee: amount for payer, payee, amount, *_ in rows if payer is None}
        deal = SavedDeal(number, record, [Transfer(*row) for row in rows if row[0] is not None], refills)
    return SavedTable(table, msgspec.json.decode(settings, type=Settings), purses, deal)


def _save_deal(db: sqlite3.Connection, table: int, deal: SavedDeal) -> None:
    db.execute(
        "INSERT INTO deals (table_id, number, record) VALUES (?, ?, ?)"
        " ON CONFLICT (table_id, number) DO UPDATE SET record = excluded.record",
        (table, deal.number, deal.record),
    )
    rows = [msgspec.structs.astuple(transfer) for transfer in deal.transfers]
    rows += [(None, seat, amount, "refill", "") for seat, amount in deal.refills.items()]
    db.executemany(
        "INSERT OR IGNORE INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(table, deal.number, position, *row) for position, row in enumerate(rows)],
    )
