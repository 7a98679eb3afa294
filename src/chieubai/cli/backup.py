from pathlib import Path
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from chieubai.cli.common import DataFolder, data_folder
from chieubai.console import AsJson, fail, print_json
from chieubai.store.sqlite import backup as backups
from chieubai.store.sqlite.file import DATABASE, LOCK, Unusable

File = Annotated[Path, typer.Argument(metavar="FILE", show_default=False)]


def backup(file: File, data: DataFolder = None, as_json: AsJson = False) -> None:
    """Copy all purses and deals into one file. People may go on playing."""
    try:
        backups.back_up(data_folder(data) / DATABASE, file)
    except Unusable as error:
        fail(str(error))
    print_json({"file": str(file), "bytes": file.stat().st_size}) if as_json else print(f"Backed up to {file}")


def restore(file: File, data: DataFolder = None, as_json: AsJson = False) -> None:
    """Put a backup in place, with the server stopped. What was there is moved aside, not deleted."""
    folder = data_folder(data)
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        with FileLock(folder / LOCK, blocking=False):
            aside = backups.restore(file, folder / DATABASE)
    except Timeout:
        fail(f"a server is running on {folder}. Stop it first.")
    except OSError as error:
        fail(f"can't use {folder} for data: {error.strerror}")
    except Unusable as error:
        fail(str(error))
    if as_json:
        print_json({"data": str(folder), "replaced": aside and str(aside)})
    else:
        print(f"Restored to {folder}." + (f" The database that was there is in {aside}." if aside else ""))
