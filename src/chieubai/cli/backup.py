"""Defines `chieubai backup` and `chieubai restore`."""

from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from chieubai.cli.arguments import DataFolder, data_folder
from chieubai.cli.store_options import MOVED_NOTE, Database, current_folder, database_url
from chieubai.console import AsJson, fail, print_json
from chieubai.registry import GAMES
from chieubai.store.errors import StoreError
from chieubai.store.sqlite import backup as backups
from chieubai.store.sqlite.file_checks import DATABASE, LOCK

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(file: File, data: DataFolder = None, as_json: AsJson = False, database: Database = None) -> None:
    """Copy all purses and deals into one file. People may go on playing."""
    try:
        if url := database_url(database, data):
            from chieubai.store.postgres.backup import back_up

            back_up(url, file)
        else:
            backups.back_up(current_folder(data) / DATABASE, file)
    except StoreError as error:
        fail(str(error))
    if as_json:
        print_json({"file": str(file), "bytes": file.stat().st_size})
    else:
        print(f"Backed up to {file}, from {'PostgreSQL' if url else data_folder(data)}")


def restore(file: File, data: DataFolder = None, as_json: AsJson = False, database: Database = None) -> None:
    """Put a backup in place, with every server stopped. What was there is moved aside, not deleted."""
    try:
        url = database_url(database, data)
        place, aside = _to_postgres(file, url) if url else _to_folder(file, data_folder(data))
    except StoreError as error:
        fail(str(error))
    if as_json:
        print_json({"data": place, "replaced": aside})
    else:
        kind = "the schema " if url else ""
        print(f"Restored to {place}." + (f" The database that was there is in {kind}{aside}." if aside else ""))


def _to_postgres(file: Path, url: str) -> tuple[str, str | None]:
    """Restores into PostgreSQL. Returns the place's name, and the schema that any old data was moved to."""
    from chieubai.store.postgres import backup

    from_data_folder = file.name == DATABASE and file.is_file()
    with ExitStack() as stack:
        if from_data_folder:
            try:
                stack.enter_context(FileLock(file.with_name(LOCK), blocking=False))
            except Timeout:
                fail(f"a server is running on {file.parent}, and its later moves would be left behind. Stop it first.")
            except OSError:  # a folder that can't be written to, such as a copy on a disc
                pass
        aside = backup.restore(file, url, {name: plugin.game for name, plugin in GAMES.items()})
        if from_data_folder:
            with suppress(OSError):
                file.with_name(MOVED_NOTE).write_text(f"{DATABASE} was restored into PostgreSQL, and is now stale.\n")
    return "PostgreSQL", aside


def _to_folder(file: Path, folder: Path) -> tuple[str, str | None]:
    """Restores into a data folder. Returns the folder, and the path that any old data was moved to."""
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(folder / LOCK, blocking=False):
            aside = backups.restore(file, folder / DATABASE)
            (folder / MOVED_NOTE).unlink(missing_ok=True)
    except Timeout:
        fail(f"a server is running on {folder}. Stop it first.")
    except OSError as error:
        fail(f"can't use {folder} for data: {error.strerror}")
    return str(folder), str(aside) if aside else None
