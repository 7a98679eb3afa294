"""A phone's store: the same database, in a file that doesn't last. The pages that each job changes are put on a shelf.

SQLite's write-ahead log is a list of just those pages, so a save costs the same however much has been kept.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Protocol, TypeVar

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.store.sqlite.calls import SqliteCalls
from chieubai.store.sqlite.schema import VERSION, migrate

T = TypeVar("T")
Pages = list[tuple[int, bytes]]
"""Numbered from 1."""

PAGE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24
_SETTINGS = f"""
    PRAGMA page_size={PAGE}; PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;
    PRAGMA wal_autocheckpoint=0; PRAGMA cache_spill=OFF"""
"""With the last two, the log holds all that has been committed since it was emptied, and nothing else."""


class Shelf(Protocol):
    """Storage that lasts. Each method does all or nothing, and gives "" or the code of a refusal."""

    async def load(self, path: str) -> str:
        """Writes its pages to that file."""

    async def keep(self, pages: Pages, count: int) -> str:
        """Any after the first `count` are dropped. It is refused if another may have written since `load`."""


class PagedFile:
    def __init__(self, path: Path, kits: Kits, shelf: Shelf) -> None:
        self._path, self._log = path, path.with_name(f"{path.name}-wal")
        self._games = {name: kit.game for name, kit in kits.items()}
        self._shelf = shelf
        self._lock = asyncio.Lock()
        self._db: sqlite3.Connection | None = None

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        async with self._lock:
            with self._db or await self._open() as db:
                db.execute("BEGIN")
                result = job(db)
            await self._keep(db)
            return result

    async def read(self) -> bytes:
        """The database as it is on the shelf, which may be empty or damaged."""
        async with self._lock:
            return await self._load()

    async def replace(self, successor: Callable[[bytes], Awaitable[bytes]]) -> None:
        """`successor` is given what `read` gives, and makes the database to keep instead. No job runs meanwhile."""
        async with self._lock:
            database = await successor(await self._load())
            pages = [(at // PAGE + 1, database[at : at + PAGE]) for at in range(0, len(database), PAGE)]
            _require(await self._shelf.keep(pages, len(pages)))

    async def forget(self) -> None:
        """The next job loads it from the shelf again."""
        async with self._lock:
            self.close()

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    async def _load(self) -> bytes:
        self.close()
        _require(await self._shelf.load(str(self._path)))
        return self._path.read_bytes()

    async def _open(self) -> sqlite3.Connection:
        self._log.unlink(missing_ok=True)
        _require(await self._shelf.load(str(self._path)))
        self._db = db = sqlite3.connect(self._path, isolation_level=None)
        try:
            db.executescript(_SETTINGS)
            if (version := db.execute("PRAGMA user_version").fetchone()[0]) > VERSION:
                raise Refusal(RefusalCode.NEWER_DATA, "what is kept here was written by a newer version")
            migrate(db, self._games, version)
            db.execute("PRAGMA foreign_keys=ON")
        except BaseException:
            self.close()
            raise
        await self._keep(db)
        return db

    async def _keep(self, db: sqlite3.Connection) -> None:
        if not (log := self._log.read_bytes()):
            return
        starts = range(_LOG_HEADER + _FRAME_HEADER, len(log), _FRAME_HEADER + PAGE)
        pages = [(int.from_bytes(log[at - _FRAME_HEADER : at][:4]), log[at : at + PAGE]) for at in starts]
        try:
            _require(await self._shelf.keep(pages, db.execute("PRAGMA page_count").fetchone()[0]))
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        except BaseException:
            self.close()  # it is ahead of the shelf
            raise


class PagedStore(SqliteCalls):
    def __init__(self, file: PagedFile, clock: Callable[[], float] = time.time) -> None:
        super().__init__(file, file, file, clock)
        self.close = file.close

    async def check(self) -> None:
        await self._writer.run(lambda db: db.execute(f"PRAGMA user_version={VERSION}"))

    async def played_deals(self) -> dict[tuple[object, ...], str]:
        """The record of every deal that was played, by what identifies the deal in any copy of this database."""
        query = "SELECT game, mode, number, dealt_at, record FROM deals WHERE played"
        return await self._run(self._reader, lambda db: {tuple(row[:4]): row[4] for row in db.execute(query)})


def _require(fault: str) -> None:
    if fault:
        raise Refusal(RefusalCode(fault), "the browser's storage could not be used")
