"""A whole copy of the database while it is in use, and the way back."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from chieubai.store.interface import StoreError
from chieubai.store.sqlite.file import DURABLE, as_uri, inspect


def back_up(database: Path, copy: Path) -> None:
    """It only reads the database, so the server stays its one writer."""
    if not database.exists():
        raise StoreError(f"there is no {database} to back up. Name the server's folder with --data.")
    with new_backup(copy) as part:
        _copy(database, part)


@contextmanager
def new_backup(copy: Path) -> Iterator[Path]:
    """An empty file to fill. It gets the backup's name only once it is whole."""
    if copy.exists():
        raise StoreError(f"{copy} exists already, and was left as it is. Choose another name.")
    try:
        with _part(beside=copy) as part:
            yield part
            inspect(part)
            part.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise StoreError(f"can't back up to {copy}: {getattr(error, 'strerror', error)}") from None


def restore(copy: Path, database: Path) -> Path | None:
    """Returns the folder that the database it replaces was moved to."""
    if not copy.is_file() or not inspect(copy, advice="Choose a file that `backup` wrote."):
        raise StoreError(f"{copy} is not a backup. Nothing was changed.")
    aside, files = None, [database.with_name(database.name + end) for end in ("", "-wal", "-shm")]
    try:
        with _part(beside=database) as whole:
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
def _part(beside: Path) -> Iterator[Path]:
    """In a new folder, so that no file of anyone's is in its way."""
    with TemporaryDirectory(".part", dir=beside.parent) as folder:
        (part := Path(folder, "copy")).touch(0o600)
        yield part


def _copy(source: Path, to: Path) -> None:
    with closing(sqlite3.connect(f"{as_uri(source.resolve())}?mode=ro", uri=True)) as connection:
        connection.executescript(DURABLE)
        connection.execute("VACUUM INTO ?", (str(to),))
