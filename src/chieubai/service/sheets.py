"""What a player can ask about their score sheets. Any of these may be asked twice with no harm."""

import hashlib
from typing import TypeVar

import msgspec
from msgspec import Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.service.question import Question
from chieubai.service.sheet_edits import SetUpSheet, edited
from chieubai.store.interface import Store
from chieubai.store.score_sheet import MergedSheet, ScoreSheet, StoredSheet
from chieubai.table.hosting import find_kit

T = TypeVar("T")

MAX_SHEETS = 2000
MAX_SHEET_BYTES = 900_000
"""About 6,000 deals. A whole sheet must fit in one request, to be moved from a browser."""
MAX_PLAYER_BYTES = 10_000_000


class SheetSummary(Struct):
    id: str
    game: str
    rules: str
    names: list[str]
    at: int
    copied_at: int | None
    deals: int
    totals: list[int]


class SheetList(Struct):
    sheets: list[SheetSummary]


class SheetDeleted(Struct):
    id: str


class Sheets:
    def __init__(self, kits: Kits, store: Store) -> None:
        self._kits = kits
        self._store = store

    async def listing(self, player: str, question: Question) -> SheetList:
        return SheetList([_summary(stored.sheet) for stored in await self._store.sheets(player)])

    async def open(self, player: str, question: Question) -> StoredSheet:
        if not (stored := await self._store.find_sheet(player, _given(question.sheet_id))):
            raise Refusal(RefusalCode.NO_SHEET, "there is no such score sheet")
        return stored

    async def add(self, player: str, question: Question) -> MergedSheet:
        """Takes a new sheet, or one that a browser has held. It never replaces a sheet that is here."""
        sheet = _given(question.sheet)
        find_kit(self._kits, sheet.game)
        await self._require_room(player, sheet, None)
        # The edit's id comes from the content, so sending it again adds nothing even after it has been changed here.
        edit_id = hashlib.sha256(msgspec.json.encode(sheet.content)).hexdigest()[:16]
        return await self._store.merge_sheet(player, sheet, edit_id)

    async def copy_all(self, player: str, to: str) -> None:
        """Copies a browser's sheets to the player whose private link it follows, as far as they have room."""
        for stored in await self._store.sheets(player):
            try:
                await self._require_room(to, stored.sheet, None)
            except Refusal as refusal:
                if refusal.code != "too_many_sheets":
                    raise
            else:
                await self._store.merge_sheet(to, stored.sheet)

    async def edit(self, player: str, question: Question) -> StoredSheet:
        edit = _given(question.edit)
        while True:  # again only if another edit was saved between the read and the write
            stored = await self.open(player, question)
            if edit.id in stored.sheet.edits:
                return stored
            if isinstance(edit, SetUpSheet) and edit.rules:
                find_kit(self._kits, stored.sheet.game).game.rulebook.read(edit.rules)
            sheet = edited(stored.sheet, edit)
            if len(sheet.rows) >= len(stored.sheet.rows):  # a deal can be deleted however full the sheet is
                await self._require_room(player, sheet, stored.sheet)
            if await self._store.save_sheet(player, sheet, stored.version):
                return StoredSheet(sheet, stored.version + 1)

    async def delete(self, player: str, question: Question) -> SheetDeleted:
        await self._store.delete_sheet(player, sheet_id := _given(question.sheet_id), question.version)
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


def _given(value: T | None) -> T:
    if value is None:
        raise Refusal(RefusalCode.BAD_MESSAGE, "that question lacks its sheet or its edit")
    return value
