"""Names the database's file, and checks a file before anything writes to it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath
from urllib.parse import quote

from chieubai.store.errors import StoreError
from chieubai.store.sqlite.schema import APPLICATION_ID, VERSION, migrate

DATABASE, LOCK = "chieubai.sqlite3", "running.lock"
"""The names of the files in the data folder."""
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
"""Without the second, macOS leaves a commit in the disk's own cache."""


class SchemaTooNew(StoreError):
    """The file was written by a newer version of the program."""


def as_uri(path: PurePath) -> str:
    """Returns a path's URI. Path.as_uri would make a network share's server the URI's host, which SQLite refuses."""
    text = path.as_posix()
    return f"file://{quote(os.fsencode(text if text.startswith('/') else f'/{text}'), safe='/:')}"


def inspect(path: Path, advice: str = "Restore it from a backup, move it aside to start afresh, or use --data.") -> int:
    """Returns the file's schema version, or 0 if it is new, without writing. Raises StoreError if it can't be used."""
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
            if owner == APPLICATION_ID and version > VERSION:
                raise SchemaTooNew(
                    f"{path} was written by a newer version of Chiếu Bài (schema {version}; this one reads up to "
                    f"{VERSION}). Nothing was changed. Upgrade, or choose another folder with --data."
                )
            if _schema(connection) != _expected_schema(version if owner == APPLICATION_ID else 0):
                what = "is damaged (tables are missing or altered)" if owner == APPLICATION_ID else "is not Chiếu Bài's"
                raise StoreError(f"{path} {what}. {aside}")
            if (result := connection.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
                raise sqlite3.DatabaseError(" ".join(result.split()))
    except (sqlite3.Error, UnicodeDecodeError) as error:
        raise StoreError(f"{path} is damaged or can't be read ({error}). {aside}") from None
    return version if owner == APPLICATION_ID else 0


def _schema(connection: sqlite3.Connection) -> set[tuple[str, str]]:
    query = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"
    return set(connection.execute(f"{query} AND t.name NOT LIKE 'sqlite_%'"))


def _expected_schema(version: int) -> set[tuple[str, str]]:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as connection:
        migrate(connection, {}, 0, version)
        return _schema(connection)
