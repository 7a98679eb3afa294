"""A whole copy of the database while it is in use, and the way back."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from chieubai.store.sqlite.file import DURABLE, Unusable, as_uri, inspect


def back_up(database: Path, copy: Path) -> None:
    """It only reads the database, so the server stays its one writer."""
    if not database.exists():
        raise Unusable(f"there is no {database} to back up. Name the server's folder with --data.")
    if copy.exists():
        raise Unusable(f"{copy} exists already, and was left as it is. Choose another name.")
    try:
        with _whole_copy(database, beside=copy) as whole:
            inspect(whole)
            whole.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"can't back {database} up to {copy}: {getattr(error, 'strerror', error)}") from None


def restore(copy: Path, database: Path) -> Path | None:
    """Returns the folder that the database it replaces was moved to."""
    if not copy.is_file() or not inspect(copy, advice="Choose a file that `backup` wrote."):
        raise Unusable(f"{copy} is not a backup. Nothing was changed.")
    aside, files = None, [database.with_name(database.name + end) for end in ("", "-wal", "-shm")]
    try:
        with _whole_copy(copy, beside=database) as whole:
            if old := [path for path in files if path.exists()]:
                aside = database.with_name(f"replaced-{time.time_ns() // 1_000_000}")
                aside.mkdir()
                for path in old:
                    shutil.move(path, aside)
            whole.rename(database)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"can't restore {copy} to {database}: {getattr(error, 'strerror', error)}") from None
    return aside


@contextmanager
def _whole_copy(source: Path, beside: Path) -> Iterator[Path]:
    """In a new folder, so that no file of anyone's is in its way."""
    with TemporaryDirectory(".part", dir=beside.parent) as folder:
        (copy := Path(folder, "copy")).touch(0o600)
        with closing(sqlite3.connect(f"{as_uri(source.resolve())}?mode=ro", uri=True)) as connection:
            connection.executescript(DURABLE)
            connection.execute("VACUUM INTO ?", (str(copy),))
        yield copy
