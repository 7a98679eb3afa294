"""Backs up and restores PostgreSQL. A backup is always an SQLite file, so it can carry data between the two."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import psycopg

from chieubai.store.errors import StoreError
from chieubai.store.postgres import schema, table_owners
from chieubai.store.postgres.connections import connected
from chieubai.store.sqlite import backup as files
from chieubai.store.sqlite import schema as file_schema
from chieubai.store.sqlite.connections import open_file
from chieubai.store.sqlite.file_checks import DURABLE

_NUMBERED = ["players", "tables", "deals", "attempts", "imports"]


def back_up(url: str, copy: Path) -> None:
    """Copies the database, as it was at one moment, to a new SQLite file. People can play meanwhile."""
    with connected(url) as source, files.new_backup(copy) as part, closing(sqlite3.connect(part)) as file:
        if (version := schema.version_of(source)) == 0:
            raise StoreError("the database has nothing of Chiếu Bài's to back up.")
        file.executescript(DURABLE)
        file_schema.migrate(file, {}, 0, version)
        source.isolation_level, source.read_only = psycopg.IsolationLevel.REPEATABLE_READ, True
        with source.transaction(), file:
            for table in schema.TABLES:
                if not (names := _columns(file, table)):  # the database is older than this table
                    continue
                insert = f"INSERT INTO {table} ({', '.join(names)}) VALUES ({', '.join('?' * len(names))})"
                with source.cursor(name=table) as rows:
                    rows.itersize = 2000
                    file.executemany(insert, rows.execute(f"SELECT {', '.join(names)} FROM {table}"))


def restore(copy: Path, url: str, games: file_schema.Games) -> str | None:
    """Loads a backup, whole or not at all. Returns the PostgreSQL schema that the old data was moved to, if any."""
    with connected(url) as target, TemporaryDirectory() as folder:
        files.restore(copy, path := Path(folder, "upgraded"))
        with closing(open_file(path, games)) as file, target.transaction():
            schema.lock(target)
            aside = _move_aside(target)
            schema.migrate(target)
            for table in schema.TABLES:
                names = ", ".join(_columns(file, table))
                with target.cursor().copy(f"COPY {table} ({names}) FROM STDIN") as rows:
                    for row in file.execute(f"SELECT {names} FROM {table}"):
                        rows.write_row(row)
            for table in _NUMBERED:
                target.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM {table}")
            target.execute(f"ANALYZE {', '.join(schema.TABLES)}")
    return aside


def _columns(file: sqlite3.Connection, table: str) -> list[str]:
    return [name for (name,) in file.execute("SELECT name FROM pragma_table_info(?) WHERE name != 'server'", (table,))]


def _move_aside(target: psycopg.Connection) -> str | None:
    if not schema.version_of(target):
        return None
    if target.execute(f"SELECT 1 FROM servers WHERE NOT {table_owners.SILENT}").fetchone():
        raise StoreError("a server is running on that database. Stop every one first.")
    ours = [*schema.TABLES, *schema.TRANSIENT_TABLES]
    if not target.execute("SELECT 1 FROM players LIMIT 1").fetchone():
        target.execute(f"DROP TABLE IF EXISTS {', '.join(ours)}")
        return None
    target.execute(f"CREATE SCHEMA {(aside := f'replaced_{time.time_ns() // 1_000_000}')}")
    for table in ours:
        target.execute(f"ALTER TABLE IF EXISTS {table} SET SCHEMA {aside}")
    return aside
