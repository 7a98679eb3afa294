"""A phone's store: SQLite on a file in memory, whose changed pages are copied to the browser's storage after each job.

SQLite's write-ahead log is a list of just those pages, so a save costs the same however large the database is.
"""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Protocol, TypeVar

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins, PerGame
from chieubai.store.sqlite.errors import SQLITE_ERRORS
from chieubai.store.sqlite.schema import VERSION, migrate
from chieubai.store.store import Store

T = TypeVar("T")
Pages = list[tuple[int, bytes]]
"""Pages of the database, each with its number, counted from 1."""

PAGE = 4096
_LOG_HEADER, _FRAME_HEADER = 32, 24
_SETTINGS = f"""
    PRAGMA page_size={PAGE}; PRAGMA locking_mode=EXCLUSIVE; PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF;
    PRAGMA wal_autocheckpoint=0; PRAGMA cache_spill=OFF"""
"""With the last two, the log holds all that has been committed since it was emptied, and nothing else."""


class PageStorage(Protocol):
    """Keeps the database's pages between visits.

    Each method does all or nothing, and returns "" or a refusal's code.
    """

    async def load(self, path: str) -> str:
        """Writes all the stored pages to that file."""

    async def keep(self, pages: Pages, count: int) -> str:
        """Stores the pages, and drops any after the first `count`. It refuses if another tab wrote since `load`."""


class PagedFile:
    """An SQLite file that is loaded from a `PageStorage`, and writes its changes back there."""

    def __init__(self, path: Path, plugins: GamePlugins, storage: PageStorage) -> None:
        self._path, self._log = path, path.with_name(f"{path.name}-wal")
        self._games = PerGame(plugins, lambda plugin: plugin.game)
        self._storage = storage
        self._lock = asyncio.Lock()
        self._db: sqlite3.Connection | None = None

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Runs a job in a transaction, and returns once the storage has the pages that it changed."""
        async with self._lock:
            with self._db or await self._open() as db:
                db.execute("BEGIN")
                result = job(db)
            await self._store_changed_pages(db)
            return result

    async def read(self) -> bytes:
        """Returns the database as the storage has it, which may be empty or damaged."""
        async with self._lock:
            return await self._load()

    async def replace(self, make_new: Callable[[bytes], Awaitable[bytes]]) -> None:
        """Replaces the database with what `make_new` returns when given the current one. No job runs meanwhile."""
        async with self._lock:
            database = await make_new(await self._load())
            pages = [(at // PAGE + 1, database[at : at + PAGE]) for at in range(0, len(database), PAGE)]
            _raise_if_refused(await self._storage.keep(pages, len(pages)))

    async def unload(self) -> None:
        """Closes the file, so that the next job loads it from the storage again."""
        async with self._lock:
            self.close()

    def close(self) -> None:
        if self._db:
            self._db.close()
        self._db = None

    async def _load(self) -> bytes:
        self.close()
        _raise_if_refused(await self._storage.load(str(self._path)))
        return self._path.read_bytes()

    async def _open(self) -> sqlite3.Connection:
        self._log.unlink(missing_ok=True)
        _raise_if_refused(await self._storage.load(str(self._path)))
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
        await self._store_changed_pages(db)
        return db

    async def _store_changed_pages(self, db: sqlite3.Connection) -> None:
        if not (log := self._log.read_bytes()):
            return
        starts = range(_LOG_HEADER + _FRAME_HEADER, len(log), _FRAME_HEADER + PAGE)
        pages = [(int.from_bytes(log[at - _FRAME_HEADER : at][:4]), log[at : at + PAGE]) for at in starts]
        try:
            _raise_if_refused(await self._storage.keep(pages, db.execute("PRAGMA page_count").fetchone()[0]))
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
        except BaseException:
            self.close()  # the file has changes that the storage lacks
            raise


class BrowserStore(Store):
    """The store of the app for phones."""

    def __init__(self, file: PagedFile, clock: Callable[[], float] = time.time) -> None:
        super().__init__({"write": file}, SQLITE_ERRORS, clock)
        self.close = file.close

    async def check(self) -> None:
        await self._runner("write").run(lambda db: db.execute(f"PRAGMA user_version={VERSION}"))

    async def played_deals(self) -> dict[tuple[object, ...], str]:
        """Returns the record of every played deal, by a key that is the same in any copy of this database."""
        query = "SELECT game, mode, number, dealt_at, record FROM deals WHERE played"
        return await self._run("read", lambda db: {tuple(row[:4]): row[4] for row in db.execute(query)})


def _raise_if_refused(code: str) -> None:
    if code:
        raise Refusal(RefusalCode(code), "the browser's storage could not be used")
