"""A server's SQLite connections, each with its thread: one that writes, and others that only read."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from math import inf
from pathlib import Path
from typing import Any, TypeVar

from chieubai.store.errors import StoreError
from chieubai.store.sql.batch_writer import BatchWriter, Job
from chieubai.store.sql.saving import run_jobs
from chieubai.store.sqlite.file_checks import DURABLE, inspect
from chieubai.store.sqlite.schema import VERSION, Games, migrate

T = TypeVar("T")

_TRUST_WRITE_S, _TRUST_FAILURE_S = 1, 60
_LOG_WAIT_S = 0.05
"""Saves wait for as long as `empty_log` does."""

log = logging.getLogger(__name__)


class Reader:
    """A connection that only reads. In WAL mode a reader and the writer never wait for each other."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._connection.execute("PRAGMA query_only=ON")
        self._thread = ThreadPoolExecutor(1, "reader")

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Runs a job, which sees the database as it was at one moment."""

        def in_transaction() -> T:
            with self._connection as db:
                db.execute("BEGIN")
                return job(db)

        return await asyncio.wrap_future(self._thread.submit(in_transaction))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._connection.close()


class Writer(BatchWriter):
    """The one connection that writes."""

    def __init__(self, path: Path, games: Games) -> None:
        self._connection = open_file(path, games)
        self._last_write = -inf, True
        """When the last write was, and whether it worked."""
        super().__init__(self._in_transaction)

    async def can_write(self) -> bool:
        """Says whether writes work, going by the last one if it was recent, and otherwise by trying one.

        The trial is tiny and may fit on a full disk, so a real write's failure is believed for longer.
        """
        at, worked = self._last_write
        if time.monotonic() - at < (_TRUST_WRITE_S if worked else _TRUST_FAILURE_S):
            return worked
        try:
            await self.run(lambda db: db.execute(f"PRAGMA user_version={VERSION}"))
        except sqlite3.Error:
            self._last_write = at, worked  # so that the next check tries again
            return False
        self._last_write = time.monotonic(), True
        return True

    def close(self) -> None:
        super().close()
        self._connection.close()

    def _in_transaction(self, jobs: Sequence[Job]) -> list[Any]:
        changes = self._connection.total_changes
        try:
            self._connection.execute("BEGIN IMMEDIATE")  # which waits, if an operator's command is writing
            results = run_jobs(self._connection, jobs)
            self._connection.execute("COMMIT")
        except Exception as error:
            if isinstance(error, sqlite3.DatabaseError):
                self._last_write = time.monotonic(), False
            with suppress(sqlite3.Error):  # some errors have rolled back already
                self._connection.execute("ROLLBACK")
            raise
        if self._connection.total_changes > changes:
            self._last_write = time.monotonic(), True
        return results


def empty_log(path: Path) -> bool:
    """Folds the write-ahead log into the file and cuts it to nothing. Gives False if a reader was still using it."""
    with closing(sqlite3.connect(path, timeout=_LOG_WAIT_S)) as connection:
        connection.executescript(DURABLE)
        busy, *_ = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    return not busy


def open_file(path: Path, games: Games) -> sqlite3.Connection:
    """Connects to the database for writing, creating or upgrading it as needed. Raises StoreError."""
    version = inspect(path)
    if 0 < version < VERSION:
        log.warning("Upgrading %s to schema %d. A large one takes a minute or two.", path, VERSION)
    try:
        with ExitStack() as on_failure:  # closing rolls back a step that was cut short
            connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            on_failure.callback(connection.close)
            connection.executescript(f"{DURABLE}; PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON")
            migrate(connection, games, version)
            connection.execute("PRAGMA foreign_keys=ON")
            on_failure.pop_all()
    except sqlite3.OperationalError as error:
        raise StoreError(f"can't write to {path} ({error}). Free some space, or choose a folder with --data.") from None
    except (sqlite3.Error, ValueError, TypeError, LookupError) as error:
        raise StoreError(f"{path} is damaged, and can't be upgraded ({error}). Restore it from a backup.") from None
    return connection
