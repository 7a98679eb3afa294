"""Backs up the SQLite database while it is in use, and restores a backup."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from chieubai.store.errors import StoreError
from chieubai.store.sqlite.file_checks import DURABLE, as_uri, inspect


def back_up(database: Path, copy: Path) -> None:
    """Copies the database to a new file. It only reads the database, so the server stays its one writer."""
    if not database.exists():
        raise StoreError(f"there is no {database} to back up. Name the server's folder with --data.")
    with new_backup(copy) as part:
        _copy(database, part)


@contextmanager
def new_backup(copy: Path) -> Iterator[Path]:
    """Yields an empty file to fill, which gets the backup's name only once it is whole."""
    if copy.exists():
        raise StoreError(f"{copy} exists already, and was left as it is. Choose another name.")
    try:
        with _temporary_file(beside=copy) as part:
            yield part
            inspect(part)
            part.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"can't back up to {copy}: {getattr(error, 'strerror', error)}") from None


def restore(copy: Path, database: Path) -> Path | None:
    """Replaces the database with a backup. Returns the folder that the old database was moved to, if there was one."""
    if not copy.is_file() or not inspect(copy, advice="Choose a file that `backup` wrote."):
        raise StoreError(f"{copy} is not a backup. Nothing was changed.")
    aside, files = None, [database.with_name(database.name + end) for end in ("", "-wal", "-shm")]
    try:
        with _temporary_file(beside=database) as whole:
            _copy(copy, whole)
            if old := [path for path in files if path.exists()]:
                aside = database.with_name(f"replaced-{time.time_ns() // 1_000_000}")
                aside.mkdir()
                for path in old:
                    shutil.move(path, aside)
            whole.rename(database)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"can't restore {copy} to {database}: {getattr(error, 'strerror', error)}") from None
    return aside


@contextmanager
def _temporary_file(beside: Path) -> Iterator[Path]:
    """Yields an empty file in a new folder, so that it can't clash with anyone's file."""
    with TemporaryDirectory(".part", dir=beside.parent) as folder:
        (part := Path(folder, "copy")).touch(0o600)
        yield part


def _copy(source: Path, to: Path) -> None:
    with closing(sqlite3.connect(f"{as_uri(source.resolve())}?mode=ro", uri=True)) as connection:
        connection.executescript(DURABLE)
        connection.execute("VACUUM INTO ?", (str(to),))
