"""What the queries need of a connection, and how values are kept."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, Protocol, TypeVar

import msgspec

T = TypeVar("T")

PLAYER = "(SELECT id FROM players WHERE key_hash = :player)"
NO_ID_IS_LATER = 2**63 - 1
ERASED = "erased "
"""Begins the key of a player who takes an erased one's place at a table. Nobody holds such a key."""
IS_ERASED = f"substr(key_hash, 1, {len(ERASED)}) = '{ERASED}'"


class Rows(Protocol):
    @property
    def rowcount(self) -> int: ...

    def fetchone(self) -> Any: ...

    def fetchall(self) -> list[Any]: ...

    def __iter__(self) -> Iterator[Any]: ...


class Db(Protocol):
    """Values are marked as in SQLite: `?` or `:name`."""

    def execute(self, sql: str, values: Any = ..., /) -> Rows: ...

    def executemany(self, sql: str, rows: Iterable[Any], /) -> object: ...


class Jobs(Protocol):
    async def run(self, job: Callable[[Db], T]) -> T:
        """In a transaction. Returns once its writes would outlast a crash."""


def first(rows: Rows) -> Any:
    """The first value of the first row, or None."""
    return row[0] if (row := rows.fetchone()) else None


def as_json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


def digest(record: str) -> int:
    return int.from_bytes(hashlib.sha256(record.encode()).digest()[:8], signed=True)
