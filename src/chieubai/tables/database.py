"""The SQLite file: its schema, the checks made before it is touched, and the one thread that uses it."""

import asyncio
import os
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing, suppress
from math import inf
from pathlib import Path, PurePath
from queue import SimpleQueue
from typing import Any, TypeVar
from urllib.parse import quote

T = TypeVar("T")

DATABASE, LOCK = "chieubai.sqlite3", "running.lock"
"""In the data folder."""
APPLICATION_ID = 0x43484241  # "CHBA"

# Step N takes schema version N to N + 1. A released step never changes.
MIGRATIONS = [
    """
    CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        key_hash TEXT NOT NULL UNIQUE
    );
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        owner INTEGER REFERENCES players,
        settings TEXT NOT NULL,
        UNIQUE (owner, game)
    );
    CREATE TABLE purses (
        table_id INTEGER NOT NULL REFERENCES tables,
        seat INTEGER NOT NULL,
        coins INTEGER NOT NULL,
        PRIMARY KEY (table_id, seat)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        table_id INTEGER NOT NULL REFERENCES tables,
        number INTEGER NOT NULL,
        dealt_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
        record TEXT NOT NULL,
        PRIMARY KEY (table_id, number)
    );
    CREATE TABLE transfers (
        table_id INTEGER NOT NULL,
        deal INTEGER NOT NULL,
        position INTEGER NOT NULL,
        payer INTEGER, -- NULL for a refill, which comes from nobody
        payee INTEGER NOT NULL,
        amount INTEGER NOT NULL,
        reason TEXT NOT NULL,
        cards TEXT NOT NULL,
        PRIMARY KEY (table_id, deal, position),
        FOREIGN KEY (table_id, deal) REFERENCES deals
    ) WITHOUT ROWID;
    """,
    # Shared tables and reviews. Purses and transfers belong to accounts: at one's own table, those are the seats.
    """
    ALTER TABLE tables ADD COLUMN code TEXT;
    ALTER TABLE tables ADD COLUMN company TEXT;
    ALTER TABLE tables ADD COLUMN made_at TEXT;
    CREATE UNIQUE INDEX tables_by_code ON tables (code);
    ALTER TABLE purses RENAME COLUMN seat TO account;
    ALTER TABLE deals ADD COLUMN accounts TEXT NOT NULL DEFAULT '[]';
    ALTER TABLE deals ADD COLUMN outcomes TEXT; -- once it is over or void
    CREATE TABLE reviews (
        table_id INTEGER NOT NULL,
        number INTEGER NOT NULL,
        seat INTEGER NOT NULL,
        loss REAL NOT NULL,
        mistakes TEXT NOT NULL,
        PRIMARY KEY (table_id, number, seat),
        FOREIGN KEY (table_id, number) REFERENCES deals
    );
    """,
]

DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
"""Without the second, macOS leaves a commit in the disk's own cache."""

_GATHER_S = 0.004
_TRUST_WRITE_S, _TRUST_FAILURE_S = 1, 60

_Job = tuple[Callable[[sqlite3.Connection], Any], Future[Any]]


class Unusable(Exception):
    """The file can't be used. The message says what to do."""


class Database:
    """Jobs that arrive together share one commit, and so one wait for the disk."""

    def __init__(self, path: Path) -> None:
        version = inspect(path)
        try:
            self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._connection.executescript(f"{DURABLE}; PRAGMA journal_mode=WAL; PRAGMA foreign_keys=ON")
            for step in range(version, len(MIGRATIONS)):
                stamp = f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={step + 1}"
                self._connection.executescript(f"BEGIN; {MIGRATIONS[step]}; {stamp}; COMMIT")
        except sqlite3.Error as error:
            raise Unusable(
                f"can't write to {path} ({error}). Free some space, or choose a folder with --data."
            ) from None
        self._last_write = -inf, True
        """When it was, and whether it worked."""
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="database", daemon=True)
        self._thread.start()

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Returns once the job's writes are on the disk. If it raises, none of them are."""
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return await asyncio.wrap_future(future)

    async def can_write(self) -> bool:
        """By the last write if it was lately, and else by a new one. That is tiny, so it can't undo a failure."""
        at, worked = self._last_write
        if time.monotonic() - at < (_TRUST_WRITE_S if worked else _TRUST_FAILURE_S):
            return worked
        try:
            await self.run(lambda db: db.execute(f"PRAGMA user_version={len(MIGRATIONS)}"))
        except sqlite3.Error:
            self._last_write = at, worked  # so that the next check tries again
            return False
        self._last_write = time.monotonic(), True
        return True

    def close(self) -> None:
        self._jobs.put(None)
        self._thread.join()
        self._connection.close()

    def _work(self) -> None:
        while True:
            idle_from = time.monotonic()
            waiting = [self._jobs.get()]
            if time.monotonic() - idle_from < _GATHER_S:  # busy: fewer, larger commits leave more time for the tables
                time.sleep(_GATHER_S)
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            self._commit([job for job in waiting if job and job[1].set_running_or_notify_cancel()])
            if None in waiting:
                return

    def _commit(self, jobs: list[_Job]) -> None:
        changes = self._connection.total_changes
        try:
            self._connection.execute("BEGIN")
            results = [job(self._connection) for job, _ in jobs]
            self._connection.execute("COMMIT")
        except Exception as error:
            if isinstance(error, sqlite3.DatabaseError):
                self._last_write = time.monotonic(), False
            with suppress(sqlite3.Error):  # some errors have rolled back already
                self._connection.execute("ROLLBACK")
            if len(jobs) == 1:
                jobs[0][1].set_exception(error)
            else:
                for job in jobs:  # so that only the one at fault fails
                    self._commit([job])
        else:
            if self._connection.total_changes > changes:
                self._last_write = time.monotonic(), True
            for (_, future), result in zip(jobs, results, strict=True):
                future.set_result(result)


def as_uri(path: PurePath) -> str:
    """Path.as_uri would make a network share's server the URI's host, which SQLite refuses."""
    text = path.as_posix()
    return f"file://{quote(os.fsencode(text if text.startswith('/') else f'/{text}'), safe='/:')}"


def inspect(path: Path, advice: str = "Restore it from a backup, move it aside to start afresh, or use --data.") -> int:
    """The file's schema version, found without writing to it."""
    if not path.exists():
        return 0
    # Even a read-only connection would leave a log beside a file that has none.
    mode = "mode=ro" if path.with_name(path.name + "-wal").exists() else "immutable=1"
    aside = f"Nothing was changed. {advice}"
    try:
        with closing(sqlite3.connect(f"{as_uri(path.resolve())}?{mode}", uri=True)) as connection:
            owner, version = (
                connection.execute(f"PRAGMA {p}").fetchone()[0] for p in ("application_id", "user_version")
            )
            if owner == APPLICATION_ID and version > len(MIGRATIONS):
                raise Unusable(
                    f"{path} was written by a newer version of Chiếu Bài (schema {version}; this one reads up to "
                    f"{len(MIGRATIONS)}). Nothing was changed. Upgrade, or choose another folder with --data."
                )
            if _schema(connection) != _expected_schema(version if owner == APPLICATION_ID else 0):
                what = "is damaged (tables are missing or altered)" if owner == APPLICATION_ID else "is not Chiếu Bài's"
                raise Unusable(f"{path} {what}. {aside}")
            if (verdict := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(verdict.split()))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise Unusable(f"{path} is damaged or can't be read ({error}). {aside}") from None
    return version if owner == APPLICATION_ID else 0


def _schema(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(connection.execute(f"{query} AND t.name NOT LIKE 'sqlite_%'"))


def _expected_schema(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.executescript(";".join(MIGRATIONS[:version]))
        return _schema(connection)
