"""The threads that use the database: one that writes, and others that only read."""

import asyncio
import logging
import sqlite3
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from math import inf
from pathlib import Path
from queue import SimpleQueue
from typing import Any, TypeVar

from chieubai.store.sqlite.file import DURABLE, Unusable, inspect
from chieubai.store.sqlite.schema import VERSION, Games, migrate

T = TypeVar("T")

_GATHER_S = 0.004
_TRUST_WRITE_S, _TRUST_FAILURE_S = 1, 60

_Job = tuple[Callable[[sqlite3.Connection], Any], asyncio.Future[Any]]
_Done = tuple[asyncio.Future[Any], Any, Exception | None]

log = logging.getLogger(__name__)


class Reader:
    """In WAL mode a reader and the writer never wait for each other."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._connection.execute("PRAGMA query_only=ON")
        self._thread = ThreadPoolExecutor(1, "reader")

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """The job sees the database as it was at one moment."""

        def in_transaction() -> T:
            with self._connection as db:
                db.execute("BEGIN")
                return job(db)

        return await asyncio.wrap_future(self._thread.submit(in_transaction))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._connection.close()


class Writer:
    """Jobs that arrive together share one commit, and so one wait for the disk."""

    def __init__(self, path: Path, games: Games) -> None:
        self._connection = _open(path, games)
        self._last_write = -inf, True
        """When it was, and whether it worked."""
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """Returns once the job's writes are on the disk. If it raises, none of them are."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((job, future))
        return await future

    async def can_write(self) -> bool:
        """By the last write if it was lately, and else by a new one. That is tiny, so it can't undo a failure."""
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
            done = self._commit([job for job in waiting if job and not job[1].cancelled()])
            for loop in {future.get_loop() for future, _, _ in done}:  # waking it once a job would cost far more
                with suppress(RuntimeError):  # it has closed
                    loop.call_soon_threadsafe(_settle, [each for each in done if each[0].get_loop() is loop])
            if None in waiting:
                return

    def _commit(self, jobs: list[_Job]) -> list[_Done]:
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
                return [(jobs[0][1], None, error)]
            return [done for job in jobs for done in self._commit([job])]  # so that only the one at fault fails
        if self._connection.total_changes > changes:
            self._last_write = time.monotonic(), True
        return [(future, result, None) for (_, future), result in zip(jobs, results, strict=True)]


def _settle(done: list[_Done]) -> None:
    for future, result, error in done:
        if error and not future.cancelled():
            future.set_exception(error)
        elif not future.cancelled():
            future.set_result(result)


def _open(path: Path, games: Games) -> sqlite3.Connection:
    version = inspect(path)
    if 0 < version < VERSION:
        log.warning("Upgrading %s to schema %d. A large one takes a minute or two.", path, VERSION)
    try:
        with ExitStack() as on_failure:  # closing rolls back a step that was cut short
            connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            on_failure.callback(connection.close)
            connection.executescript(f"{DURABLE}; PRAGMA journal_mode=WAL")
            migrate(connection, games, version)
            connection.execute("PRAGMA foreign_keys=ON")
            on_failure.pop_all()
    except sqlite3.OperationalError as error:
        raise Unusable(f"can't write to {path} ({error}). Free some space, or choose a folder with --data.") from None
    except (sqlite3.Error, ValueError, TypeError, LookupError) as error:
        raise Unusable(f"{path} is damaged, and can't be upgraded ({error}). Restore it from a backup.") from None
    return connection
