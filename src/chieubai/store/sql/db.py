"""What the queries need from a database connection, and the helpers that they share."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import msgspec

T = TypeVar("T")

PLAYER = "(SELECT id FROM players WHERE key_hash = :player)"
"""SQL for the row id of the player whose key's hash is the parameter `:player`."""
MAX_ROW_ID = 2**63 - 1
ERASED = "erased "
"""The prefix of the key of a player who takes an erased one's place at a table. Nobody holds such a key."""
IS_ERASED = f"substr(key_hash, 1, {len(ERASED)}) = '{ERASED}'"


class Rows(Protocol):
    """The result of a query, as both drivers' cursors give it."""

    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Db(Protocol):
    """A database connection. Placeholders are written as in SQLite: `?` or `:name`."""

    def execute(self, sql: str, values: Any = ..., /) -> Rows: ...

    def executemany(self, sql: str, rows: Iterable[Any], /) -> object: ...


class JobRunner(Protocol):
    """Runs functions on a connection, usually on another thread."""

    async def run(self, job: Callable[[Db], T]) -> T:
        """Runs the job in a transaction, and returns once its writes would outlast a crash."""


def first(rows: Rows) -> Any:
    """Returns the first value of the first row, or None if there are no rows."""
    return row[0] if (row := rows.fetchone()) else None


def as_json(value: object) -> str | None:
    """Encodes a value for a JSON column. None stays None, and so is saved as NULL."""
    return None if value is None else msgspec.json.encode(value).decode()


def record_digest(record: str) -> int:
    """Returns a 64-bit hash of a record, by which an index can find it."""
    return int.from_bytes(hashlib.sha256(record.encode()).digest()[:8], signed=True)
