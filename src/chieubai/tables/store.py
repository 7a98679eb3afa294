"""What is kept for each table: its settings, its people, its purses, and the record and payments of every deal."""

import hashlib
import logging
import secrets
import sqlite3
from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import msgspec
from msgspec import Struct

from chieubai.bots.kit import Level
from chieubai.game.deal import Json, Outcome
from chieubai.game.events import Transfer
from chieubai.game.refusal import Refusal
from chieubai.tables.company import Company
from chieubai.tables.database import Database

T = TypeVar("T")

CODE_DIGITS = 9
IDLE_DAYS = 60
SCOREBOARD_DEALS = 200

Pace = Literal["slow", "normal", "quick"]

log = logging.getLogger(__name__)


class Settings(Struct, frozen=True):
    level: Level = "medium"
    pace: Pace = "normal"
    rules: str = "standard"
    """For the next deal. A deal's own rules are in its record."""


class SavedDeal(Struct, frozen=True):
    number: int
    record: str
    transfers: Sequence[Transfer]
    """Between accounts."""
    refills: dict[int, int]
    """The coins given to each account whose purse this deal emptied."""
    accounts: tuple[int, ...]
    """By seat."""
    outcomes: list[Outcome] | None = None


class SavedTable(Struct, frozen=True):
    id: int
    game: str
    """Of the latest deal."""
    settings: Settings
    company: Company | None
    purses: dict[int, int]
    deal: SavedDeal | None
    """The latest."""


class Store:
    """A job that the disk can't take is refused as `not_saved`, and changes nothing."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def check(self) -> None:
        """Refuses unless saves are working."""
        if not await self._database.can_write():
            raise Refusal("not_saved", "the server can't save")

    async def knows(self, key: str) -> bool:
        query = "SELECT 1 FROM players WHERE key_hash = ?"
        return await self.run(lambda db: db.execute(query, (hashed(key),)).fetchone() is not None)

    async def open_table(self, key: str, game: str) -> SavedTable:
        """The player's own table at this game. Both are made on first use.

        A practice or guided table has the settings of the game's ordinary one, unless its own were changed since.
        """

        def job(db: sqlite3.Connection) -> SavedTable:
            table = _load(db, _own_table(db, key, game))
            query = """
                SELECT plain.settings FROM tables this JOIN tables plain ON plain.owner = this.owner AND plain.game = ?
                WHERE this.id = ? AND this.settings = '{}'"""
            row = db.execute(query, (game.partition("/")[0], table.id)).fetchone()
            return msgspec.structs.replace(table, settings=msgspec.json.decode(row[0], type=Settings)) if row else table

        return await self.run(job)

    async def make_shared(self, settings: Settings, company: Company) -> str:
        """Returns its code."""

        def job(db: sqlite3.Connection) -> str:
            while _shared_table(db, code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}", idle_too=True):
                pass
            insert = "INSERT INTO tables (game, settings, company, code, made_at) VALUES (?, ?, ?, ?, datetime())"
            db.execute(insert, (company.game, _json(settings), _json(company), code))
            return code

        return await self.run(job)

    async def open_shared(self, code: str) -> SavedTable | None:
        return await self.run(lambda db: _load(db, table) if (table := _shared_table(db, code)) else None)

    async def remember_player(self, key: str) -> None:
        await self.run(lambda db: _player(db, key))

    async def save_settings(self, table: int, settings: Settings, company: Company | None = None) -> None:
        def job(db: sqlite3.Connection) -> None:
            values = _json(settings), company and _json(company), table
            db.execute("UPDATE tables SET settings = ?, company = ? WHERE id = ?", values)
            for owner, game in db.execute("SELECT owner, game FROM tables WHERE id = ?", (table,)).fetchall():
                db.execute("UPDATE tables SET settings = '{}' WHERE owner = ? AND game LIKE ?", (owner, f"{game}/%"))

        await self.run(job)

    async def save(
        self, before: SavedTable, game: str, purses: dict[int, int], deals: Sequence[SavedDeal]
    ) -> SavedTable:
        """All or nothing. Only what differs from `before` is written, which for most moves is just the record."""
        table, old = before.id, before.deal

        def job(db: sqlite3.Connection) -> None:
            if game != before.game:
                db.execute("UPDATE tables SET game = ? WHERE id = ?", (game, table))
            if purses != before.purses:
                db.executemany("REPLACE INTO purses VALUES (?, ?, ?)", [(table, *purse) for purse in purses.items()])
            for deal in deals:
                if old and old.number == deal.number:
                    update = "UPDATE deals SET record = ? WHERE table_id = ? AND number = ?"
                    db.execute(update, (deal.record, table, deal.number))
                else:
                    insert = "INSERT INTO deals (table_id, number, record, accounts) VALUES (?, ?, ?, ?)"
                    db.execute(insert, (table, deal.number, deal.record, _json(deal.accounts)))
                if deal.outcomes:
                    update = "UPDATE deals SET outcomes = ? WHERE table_id = ? AND number = ?"
                    db.execute(update, (_json(deal.outcomes), table, deal.number))
                if not old or (old.number, old.transfers, old.refills) != (deal.number, deal.transfers, deal.refills):
                    _save_transfers(db, table, deal)

        await self.run(job)
        return msgspec.structs.replace(before, game=game, purses=purses, deal=deals[-1])

    async def scores(self, table: int, before: int) -> list[Json]:
        """What each account won in each of the latest deals before that one, oldest first."""

        def job(db: sqlite3.Connection) -> list[Json]:
            query = """
                SELECT number, accounts, instr(record, char(10) || '[Void "yes"]') FROM deals
                WHERE table_id = ? AND number < ? ORDER BY number DESC LIMIT ?"""
            rows = db.execute(query, (table, before, SCOREBOARD_DEALS)).fetchall()
            deals = {number: dict.fromkeys(msgspec.json.decode(accounts), 0) for number, accounts, _ in reversed(rows)}
            void = {number for number, _, is_void in rows if is_void}
            query = "SELECT deal, payer, payee, amount FROM transfers WHERE table_id = ? AND deal >= ? AND deal < ?"
            for number, payer, payee, amount in db.execute(query, (table, min(deals, default=before), before)):
                if payer is not None:
                    deals[number][payer] -= amount
                    deals[number][payee] += amount
            return [{"deal": number, "coins": coins, "void": number in void} for number, coins in deals.items()]

        return await self.run(job)

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        try:
            return await self._database.run(job)
        except sqlite3.OperationalError as error:
            log.error("Could not save: %s", error)
            raise Refusal("not_saved", f"the server could not save that: {error}") from None


def hashed(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _player(db: sqlite3.Connection, key: str) -> int:
    db.execute("INSERT OR IGNORE INTO players (key_hash) VALUES (?)", (hashed(key),))
    return int(db.execute("SELECT id FROM players WHERE key_hash = ?", (hashed(key),)).fetchone()[0])


def _own_table(db: sqlite3.Connection, key: str, game: str) -> int:
    player = _player(db, key)
    db.execute("INSERT OR IGNORE INTO tables (game, owner, settings) VALUES (?, ?, '{}')", (game, player))
    return int(db.execute("SELECT id FROM tables WHERE owner = ? AND game = ?", (player, game)).fetchone()[0])


def _shared_table(db: sqlite3.Connection, code: str, idle_too: bool = False) -> int | None:
    latest = "SELECT dealt_at FROM deals WHERE table_id = id ORDER BY number DESC LIMIT 1"
    query = (
        f"SELECT id FROM tables WHERE code = ? AND (? OR julianday() - julianday(coalesce(({latest}), made_at)) < ?)"
    )
    row = db.execute(query, (code, idle_too, IDLE_DAYS)).fetchone()
    return int(row[0]) if row else None


def _load(db: sqlite3.Connection, table: int) -> SavedTable:
    game, settings, company = db.execute("SELECT game, settings, company FROM tables WHERE id = ?", (table,)).fetchone()
    purses = dict(db.execute("SELECT account, coins FROM purses WHERE table_id = ?", (table,)))
    deal = None
    latest = "SELECT number, record, accounts FROM deals WHERE table_id = ? ORDER BY number DESC LIMIT 1"
    for number, record, accounts in db.execute(latest, (table,)).fetchall():
        rows = db.execute(
            "SELECT payer, payee, amount, reason, cards FROM transfers"
            " WHERE table_id = ? AND deal = ? ORDER BY position",
            (table, number),
        ).fetchall()
        refills = {payee: amount for payer, payee, amount, *_ in rows if payer is None}
        transfers = [Transfer(*row) for row in rows if row[0] is not None]
        deal = SavedDeal(number, record, transfers, refills, msgspec.json.decode(accounts, type=tuple[int, ...]))
    company = company and msgspec.json.decode(company, type=Company)
    return SavedTable(table, game, msgspec.json.decode(settings, type=Settings), company, purses, deal)


def _save_transfers(db: sqlite3.Connection, table: int, deal: SavedDeal) -> None:
    rows = [msgspec.structs.astuple(transfer) for transfer in deal.transfers]
    rows += [(None, account, amount, "refill", "") for account, amount in deal.refills.items()]
    db.executemany(
        "INSERT OR IGNORE INTO transfers VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(table, deal.number, position, *row) for position, row in enumerate(rows)],
    )
