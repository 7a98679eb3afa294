"""PostgreSQL's connections, with their threads and transactions. No error that leaves here holds the password."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from functools import cache
from math import inf
from typing import Any, TypeVar

import psycopg
from psycopg import errors
from psycopg.conninfo import conninfo_to_dict
from psycopg_pool import ConnectionPool, PoolTimeout

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.errors import StoreError
from chieubai.store.sql.batch_writer import BatchWriter, Job
from chieubai.store.sql.db import Db, Rows
from chieubai.store.sql.saving import run_jobs

T = TypeVar("T")

# A server that is paused in the middle of a write must let go of its rows before another takes its tables.
WRITE = "BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL idle_in_transaction_session_timeout = '3s'"
READ = "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
EXCLUSIVE_WRITE = f"{WRITE}; SELECT pg_advisory_xact_lock(hashtext('chieubai in turn'))"

_CONNECTIONS = 8
"""The pool has a connection for each of a store's threads, so that none waits for another."""
_CONNECT_S, _DOWN_S = 2, 0.5
SAVE_S = 5
_DEFAULTS = {
    "application_name": "chieubai",
    "connect_timeout": 5,
    "tcp_user_timeout": 5000,
    "keepalives_idle": 5,
    "keepalives_interval": 1,
}
# A pooler such as PgBouncer may give each transaction another session, which lacks the statements prepared in the last.
_FIXED = {"client_encoding": "UTF8", "autocommit": True, "prepare_threshold": None}
_DAMAGE = errors.DataCorrupted, errors.IndexCorrupted, errors.UndefinedTable
_TRANSIENT = (
    psycopg.InterfaceError,
    psycopg.InternalError,  # WRITE's timeout, or a read-only standby
    errors.InsufficientPrivilege,
    errors.DuplicatePreparedStatement,
    errors.InvalidSqlStatementName,
)
_BAD_URL = (
    "that is not a database's URL, such as postgresql://user@host:5432/name. In a password, write @ as %40, / as %2F, "
    "? as %3F and % as %25; or leave it out, and set PGPASSWORD."
)

log = logging.getLogger(__name__)
logging.getLogger("psycopg.pool").setLevel(logging.ERROR)  # it warns of every try; the store says it once


class _TooLate(psycopg.OperationalError):
    pass


class Connection:
    """Adapts psycopg's connection to the shared queries, whose placeholders are SQLite's."""

    def __init__(self, connection: psycopg.Connection) -> None:
        self._connection = connection

    def execute(self, sql: str, values: Any = None, /) -> Rows:
        return self._connection.execute(sql if values is None else _with_psycopg_placeholders(sql), values)

    def executemany(self, sql: str, rows: Iterable[Any], /) -> None:
        for values in rows:  # not in a pipeline, where the timeout of WRITE doesn't run
            self.execute(sql, values)


@cache
def _with_psycopg_placeholders(sql: str) -> str:
    return re.sub(r"(?<!:):(\w+)", r"%(\1)s", sql.replace("?", "%s"))


def _settings(url: str) -> dict[str, Any]:
    """Parses the URL. It refuses a password that would be misread, since errors would then quote parts of it."""
    login = url.partition("://")[2].rpartition("@")[0]
    try:
        if not re.match("postgres(ql)?://", url) or (":" in login and re.search("[@/?]", login)):
            raise StoreError(_BAD_URL)
        return _DEFAULTS | conninfo_to_dict(url) | _FIXED
    except (psycopg.Error, UnicodeError):
        raise StoreError(_BAD_URL) from None


@contextmanager
def connected(url: str) -> Iterator[psycopg.Connection]:
    """Opens a connection outside the pool, for work that is done once. Any failure becomes StoreError."""
    try:
        with psycopg.connect(**_settings(url)) as connection:
            yield connection
    except psycopg.Error as error:
        raise StoreError(f"can't use the database: {' '.join(str(error).split())}") from None


class Pool:
    """The connections that a store's threads share."""

    def __init__(self, url: str) -> None:
        # It soon gives up reconnecting, so that the next job tries afresh instead of waiting out a long back-off.
        self._pool = ConnectionPool(
            kwargs=_settings(url), min_size=1, max_size=_CONNECTIONS, timeout=_CONNECT_S, reconnect_timeout=1, open=True
        )
        self._down_until = -inf

    def commit(self, begin: str, jobs: Sequence[Job], deadline: float = inf) -> list[Any]:
        """Runs the jobs in one transaction. It tries twice, since a connection may have died while it lay idle.

        The first try may have landed unseen. A save then fails its check of the version, and the rest do no harm twice.
        Nothing is committed after the deadline, when whoever asked has been told that it failed.
        """
        if time.monotonic() < self._down_until:
            raise psycopg.OperationalError("it can't be reached")
        try:
            try:
                return self._attempt(begin, jobs, deadline)
            except (PoolTimeout, _TooLate):
                raise
            except psycopg.OperationalError:
                self._pool.check()
                return self._attempt(begin, jobs, deadline)
        except PoolTimeout:
            self._down_until = time.monotonic() + _DOWN_S  # or each job in the queue would wait in its turn
            raise psycopg.OperationalError("it can't be reached") from None

    def close(self) -> None:
        self._pool.close(timeout=1)

    def _attempt(self, begin: str, jobs: Sequence[Job], deadline: float) -> list[Any]:
        with self._pool.connection() as connection:  # which rolls back after an error
            try:
                connection.execute(begin)
                results = run_jobs(Connection(connection), jobs)
                if time.monotonic() > deadline:
                    raise _TooLate("it answered too late")
                connection.commit()
            except (psycopg.OperationalError, *_DAMAGE):
                raise  # the store reports the first as `not_saved`, and any other of psycopg's as damage
            except _TRANSIENT as error:
                connection.close()
                raise psycopg.OperationalError(str(error)) from None
            except psycopg.Error as error:  # its details are left out of the log, since they may quote a name or a code
                log.error("The database refused a query: %s (%s)", error.diag.message_primary or error, error.sqlstate)
                raise Refusal(RefusalCode.FAULT, "the server met a fault; its log says more") from None
        return results


class ThreadRunner:
    """Runs each job in a transaction of its own, on a few threads."""

    def __init__(self, pool: Pool, begin: str, threads: int = 1, timeout: float = 20) -> None:
        self._pool, self._begin, self._timeout = pool, begin, timeout
        self._threads = ThreadPoolExecutor(threads, "database")

    async def run(self, job: Callable[[Db], T]) -> T:
        async with _within(self._timeout):
            result: T = (await asyncio.wrap_future(self._threads.submit(self._pool.commit, self._begin, [job])))[0]
        return result

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)


class TableSaver(BatchWriter):
    """Saves tables in batches. A save that a pooler held until after it was refused is never committed."""

    def __init__(self, pool: Pool) -> None:
        self._deadlines: dict[int, float] = {}
        """The deadline of each job that is still awaited, by the job's `id`."""
        super().__init__(lambda jobs: pool.commit(WRITE, jobs, min(self._deadlines.get(id(job), -inf) for job in jobs)))

    async def run(self, job: Callable[[Db], T]) -> T:
        self._deadlines[id(job)] = time.monotonic() + 0.9 * SAVE_S  # which leaves time for the commit itself
        try:
            async with _within(SAVE_S):
                return await super().run(job)
        finally:
            del self._deadlines[id(job)]


@asynccontextmanager
async def _within(seconds: float) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise psycopg.OperationalError(f"it gave no answer in {seconds} s") from None
