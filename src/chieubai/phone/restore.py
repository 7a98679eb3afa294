"""Restores a backup file on a phone.

The file's database replaces the phone's, with the phone's score sheets and imported deals merged into it. What it
replaces is first set aside as a backup of its own, so that the player can go back.
"""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from msgspec import Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.phone import backup
from chieubai.plugin import GamePlugins
from chieubai.store.models import ImportedDeal
from chieubai.store.score_sheet import ScoreSheet
from chieubai.store.sql.imports import MAX_IMPORTS
from chieubai.store.sqlite.browser_store import BrowserStore, PagedFile, Pages


class BackupCheck(Struct):
    """What the player is told before they agree to a restore."""

    here: Literal["nothing", "readable", "unreadable"]
    """What the phone holds."""
    deals_lacking: int = 0
    """How many deals played on the phone the file lacks, in whole or in part."""


class RestoreResult(Struct):
    """The result of a restore."""

    browser: dict[str, str]
    """The page's settings, from the backup."""
    kept_both: int
    """How many of the file's score sheets were added beside a different copy."""


class _NoStorage:
    """A `PageStorage` that keeps nothing, for a scratch database that is already in its file."""

    async def load(self, path: str) -> str:
        return ""

    async def keep(self, pages: Pages, count: int) -> str:
        return ""


async def check(plugins: GamePlugins, phone: PagedFile, player: str, path: Path) -> BackupCheck:
    """Compares the backup at `path` with the phone's database, and changes neither."""
    with _scratch_copy(plugins, backup.read(path)[0]) as file, _as_bad_backup():
        in_file = await BrowserStore(file).played_deals()
    with _scratch_copy(plugins, await phone.read()) as file:
        try:
            if not await (store := BrowserStore(file)).has_player(player):
                return BackupCheck("nothing")
            await store.all_sheets(player)
            here = await store.played_deals()
        except Refusal:
            return BackupCheck("unreadable")
    # A record only grows as its deal is played, so a shorter one lacks moves.
    return BackupCheck("readable", sum(len(in_file.get(deal, "")) < len(record) for deal, record in here.items()))


async def restore(
    plugins: GamePlugins,
    phone: PagedFile,
    player: str,
    path: Path,
    browser: str,
    set_aside: Callable[[str], Awaitable[bool]],
) -> RestoreResult:
    """Replaces the phone's database with the backup at `path`.

    `browser` is the page's settings as they now are. `set_aside` keeps a file, and says whether it could.
    """
    database, settings, loose_sheets = backup.read(path)
    restored = RestoreResult(settings, 0)

    async def merge_and_set_aside(current: bytes) -> bytes:
        with _scratch_copy(plugins, current) as file:
            in_use, sheets_here, imports_here = await _contents(BrowserStore(file), player)
        with _scratch_copy(plugins, database) as file, _as_bad_backup():
            restored.kept_both = await _merge_sheets(BrowserStore(file), player, sheets_here, loose_sheets)
            with suppress(Refusal):  # past the limit, they are only in what is set aside
                if imports_here:
                    await BrowserStore(file).add_imports(player, imports_here[::-1])
            merged: bytes = await file.run(lambda db: db.serialize())
        if in_use:
            with TemporaryDirectory() as folder:
                backup.write(copy := Path(folder, "backup.zip"), current, browser)
                if not await set_aside(str(copy)):
                    raise Refusal(
                        RefusalCode.NO_ROOM_ASIDE, "there is no room to keep a copy of what would be replaced"
                    )
        return merged

    await phone.replace(merge_and_set_aside)
    return restored


async def _contents(store: BrowserStore, player: str) -> tuple[bool, list[ScoreSheet], list[ImportedDeal]]:
    """Says whether the store may hold anything of the player's, and gives their score sheets and imported deals."""
    try:
        sheets = [stored.sheet for stored in await store.all_sheets(player)]
        return await store.has_player(player), sheets, await store.imported_deals(player, None, MAX_IMPORTS)
    except Refusal:
        return True, [], []


async def _merge_sheets(store: BrowserStore, player: str, here: list[ScoreSheet], loose: list[ScoreSheet]) -> int:
    """Puts the phone's sheets in the file's store, and gives how many of the file's were kept beside a different copy.

    The phone's go in first, so that they keep their ids, and with those their links and half-entered deals.
    """
    in_file = await store.all_sheets(player)
    for stored in in_file:
        await store.delete_sheet(player, stored.sheet.id, stored.version)
    for sheet in here:
        await store.save_sheet(player, sheet, 0)
    originals = {sheet.original for sheet in here}
    incoming = [*(stored.sheet for stored in in_file), *loose]
    return sum([(await store.add_sheet(player, it)).kept_both and it.original in originals for it in incoming])


@contextmanager
def _scratch_copy(plugins: GamePlugins, database: bytes) -> Iterator[PagedFile]:
    """Opens a scratch copy of a database. Its first job upgrades it."""
    with TemporaryDirectory() as folder:
        (path := Path(folder, "database")).write_bytes(database)
        with closing(PagedFile(path, plugins, _NoStorage())) as file:
            yield file


@contextmanager
def _as_bad_backup() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise Refusal(RefusalCode.BAD_BACKUP, "what that file holds is damaged") from None
