"""Answers requests about a player's score sheets. Any of them may be sent twice with no harm."""

import hashlib

import msgspec
from msgspec import Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.service.requests import (
    AddSheetRequest,
    DeleteSheetRequest,
    EditSheetRequest,
    EmptyRequest,
    OpenSheetRequest,
)
from chieubai.service.sheet_edits import ChangeSheetSettings, apply_edit
from chieubai.store.score_sheet import AddSheetResult, ScoreSheet, StoredSheet
from chieubai.store.store import Store
from chieubai.table.change_settings import find_plugin

MAX_SHEETS = 2000
MAX_SHEET_BYTES = 900_000
"""About 6,000 deals. A whole sheet must fit in one request, to be moved from a browser."""
MAX_PLAYER_BYTES = 10_000_000


class SheetSummary(Struct):
    """One row in the list of score sheets."""

    id: str
    game: str
    rules: str
    names: list[str]
    at: int
    copied_at: int | None
    deals: int
    totals: list[int]


class SheetList(Struct):
    """All of a player's score sheets, the latest begun first."""

    sheets: list[SheetSummary]


class SheetDeleted(Struct):
    """The answer to a request to delete a score sheet."""

    id: str


class ScoreSheetService:
    """Handles the requests under `sheets/`."""

    def __init__(self, plugins: GamePlugins, store: Store) -> None:
        self._plugins = plugins
        self._store = store

    async def listing(self, player: str, request: EmptyRequest) -> SheetList:
        """Lists the player's score sheets."""
        return SheetList([_summary(stored.sheet) for stored in await self._store.all_sheets(player)])

    async def open(self, player: str, request: OpenSheetRequest) -> StoredSheet:
        """Returns one score sheet, with its version."""
        if not (stored := await self._store.find_sheet(player, request.sheet_id)):
            raise Refusal(RefusalCode.NO_SHEET, "there is no such score sheet")
        return stored

    async def add(self, player: str, request: AddSheetRequest) -> AddSheetResult:
        """Saves a new sheet, or one that a browser has held. It never replaces a sheet that is saved already."""
        sheet = request.sheet
        find_plugin(self._plugins, sheet.game)
        await self._require_room(player, sheet, None)
        # The edit's id comes from the content, so sending it again adds nothing even after it has been changed here.
        edit_id = hashlib.sha256(msgspec.json.encode(sheet.content)).hexdigest()[:16]
        return await self._store.add_sheet(player, sheet, edit_id)

    async def copy_all(self, player: str, to: str) -> None:
        """Copies a browser's sheets to the player whose private link it follows, as far as they have room."""
        there = {stored.sheet.id: stored.sheet.content for stored in await self._store.all_sheets(to)}
        sheets, total = await self._store.sheets_size(to)
        for sheet in (stored.sheet for stored in await self._store.all_sheets(player)):
            size = len(msgspec.json.encode(sheet))
            if there.get(sheet.id) != sheet.content and sheets < MAX_SHEETS and total + size <= MAX_PLAYER_BYTES:
                await self._store.add_sheet(to, sheet)
                sheets, total = sheets + 1, total + size

    async def edit(self, player: str, request: EditSheetRequest) -> StoredSheet:
        """Makes one edit to a sheet, unless it has been made already, and returns the sheet."""
        edit = request.edit
        while True:  # again only if another edit was saved between the read and the write
            stored = await self.open(player, OpenSheetRequest(request.sheet_id))
            if edit.id in stored.sheet.edits:
                return stored
            if isinstance(edit, ChangeSheetSettings) and edit.rules:
                find_plugin(self._plugins, stored.sheet.game).game.rulebook.read(edit.rules)
            sheet = apply_edit(stored.sheet, edit)
            if len(sheet.rows) >= len(stored.sheet.rows):  # a deal can be deleted however full the sheet is
                await self._require_room(player, sheet, stored.sheet)
            if await self._store.save_sheet(player, sheet, stored.version):
                return StoredSheet(sheet, stored.version + 1)

    async def delete(self, player: str, request: DeleteSheetRequest) -> SheetDeleted:
        """Deletes a sheet, unless it has changed since the page saw it."""
        await self._store.delete_sheet(player, sheet_id := request.sheet_id, request.version)
        if await self._store.find_sheet(player, sheet_id):
            raise Refusal(RefusalCode.SHEET_CHANGED, "the sheet has been changed from elsewhere")
        return SheetDeleted(sheet_id)

    async def _require_room(self, player: str, sheet: ScoreSheet, replaced: ScoreSheet | None) -> None:
        size = len(msgspec.json.encode(sheet))
        if size > MAX_SHEET_BYTES:
            raise Refusal(RefusalCode.SHEET_FULL, f"a score sheet may be {MAX_SHEET_BYTES:,} bytes at most")
        sheets, total = await self._store.sheets_size(player)
        freed = len(msgspec.json.encode(replaced)) if replaced else 0
        if (not replaced and sheets >= MAX_SHEETS) or total - freed + size > MAX_PLAYER_BYTES:
            raise Refusal(
                RefusalCode.TOO_MANY_SHEETS,
                f"a player may have {MAX_SHEETS:,} score sheets, of {MAX_PLAYER_BYTES:,} bytes in all",
            )


def _summary(sheet: ScoreSheet) -> SheetSummary:
    totals = [sum(row.points[seat] for row in sheet.rows) for seat in range(len(sheet.names))]
    return SheetSummary(
        sheet.id, sheet.game, sheet.rules, sheet.names, sheet.at, sheet.copied_at, len(sheet.rows), totals
    )
