"""Reads and writes a phone's backup: one zip file, with the database and the page's own settings.

A backup from before score sheets were kept in the database has them among the settings.
"""

import zlib
from pathlib import Path
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.errors import StoreError
from chieubai.store.score_sheet import ScoreSheet
from chieubai.store.sqlite.browser_store import PAGE
from chieubai.store.sqlite.file_checks import DATABASE, SchemaTooNew, inspect

MAX_BYTES = 200_000_000
"""The most that a backup may unpack to: about 100,000 deals."""

_BROWSER, _SHEET_PREFIX = "browser.json", "chieubai.sheet."
_PAGE_SIZE = slice(16, 18)
"""Where SQLite's header gives the size of its pages."""


def write(path: Path, database: bytes, browser: str) -> None:
    """Writes a backup of the database and of `browser`, which is the page's settings as JSON."""
    with ZipFile(path, "w", ZIP_DEFLATED) as archive:
        archive.writestr(DATABASE, database)
        archive.writestr(_BROWSER, browser)


def read(path: Path) -> tuple[bytes, dict[str, str], list[ScoreSheet]]:
    """Checks a backup, and returns its database, its settings, and any score sheets that were among the settings."""
    unpacked = path.with_name(f"{path.name}.database")
    try:
        with ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Refusal(
                    RefusalCode.BACKUP_TOO_LARGE, f"a backup may unpack to {MAX_BYTES // 1_000_000} MB at most"
                )
            names = {Path(name).name: name for name in archive.namelist()}  # it may have been zipped again, in a folder
            database = archive.read(names[DATABASE])
            browser = msgspec.json.decode(archive.read(names[_BROWSER]), type=dict[str, str])
        sheet_keys = [key for key in browser if key.startswith(_SHEET_PREFIX)]
        sheets = [msgspec.json.decode(browser.pop(key), type=ScoreSheet) for key in sheet_keys]
        unpacked.write_bytes(database)
        if not inspect(unpacked):
            raise StoreError("it is empty")
        if int.from_bytes(database[_PAGE_SIZE]) != PAGE:
            raise StoreError("its pages are of another size")
    except SchemaTooNew:
        raise Refusal(RefusalCode.NEWER_BACKUP, "that backup was written by a newer version") from None
    except (StoreError, BadZipFile, zlib.error, KeyError, ValueError, OSError, EOFError, RuntimeError) as error:
        raise Refusal(RefusalCode.BAD_BACKUP, f"that file is not a whole backup from the app ({error})") from None
    finally:
        unpacked.unlink(missing_ok=True)
    return database, browser, sheets
