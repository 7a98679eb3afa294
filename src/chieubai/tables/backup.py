"""A whole copy of the database while it is in use, and the way back."""

import shutil
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from chieubai.tables.database import Unusable, inspect


def back_up(database: Path, copy: Path) -> None:
    """It only reads the database, so the server stays its one writer."""
    if not database.exists():
        raise Unusable(f"there is no {database} to back up. Name the server's folder with --data.")
    if copy.exists():
        raise Unusable(f"{copy} exists already, and was left as it is. Choose another name.")
    unfinished = copy.with_name(copy.name + ".part")
    try:
        unfinished.unlink(missing_ok=True)
        unfinished.touch(0o600)
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            connection.execute("VACUUM INTO ?", (str(unfinished),))
        inspect(unfinished)
        unfinished.rename(copy)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"can't back {database} up to {copy}: {error}") from None
    finally:
        if unfinished.is_file():
            unfinished.unlink()


def restore(copy: Path, database: Path) -> Path | None:
    """Returns the folder that the database it replaces was moved to."""
    if not copy.is_file() or not inspect(copy, advice="Choose a file that `backup` wrote."):
        raise Unusable(f"{copy} is not a backup. Nothing was changed.")
    unfinished, aside = database.with_name(database.name + ".part"), None
    try:
        with closing(sqlite3.connect(f"{copy.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            unfinished.unlink(missing_ok=True)
            connection.execute("VACUUM INTO ?", (str(unfinished),))
        if old := [path for end in ("", "-wal", "-shm") if (path := database.with_name(database.name + end)).exists()]:
            aside = database.with_name(f"replaced-{time.time_ns() // 1_000_000}")
            aside.mkdir()
            for path in old:
                shutil.move(path, aside)
        unfinished.rename(database)
    except (sqlite3.Error, OSError) as error:
        raise Unusable(f"can't restore {copy} to {database}: {error}") from None
    return aside
