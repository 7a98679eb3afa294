"""The changes that a page can make to a score sheet.

A page sends the change and not the whole sheet, so changes from two devices add up. One that would overwrite
something which its page hadn't seen is refused as `sheet_changed`.
"""

from msgspec import Struct
from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.score_sheet import Key, LastChange, Name, RulesText, ScoreSheet, SheetRow

_EDITS_REMEMBERED = 100


class PutRow(Struct, tag="row"):
    """Adds, corrects or deletes a deal."""

    id: Key
    was: SheetRow | None
    """The deal as the page last saw it. None for a new one."""
    row: SheetRow | None
    """The deal as it should be. None deletes it."""


class UndoRow(Struct, tag="undo"):
    """Reverses the latest change to a deal. If that was itself an undo, this redoes it."""

    id: Key
    last: LastChange
    """The latest change, as the page last saw it."""


class ChangeSheetSettings(Struct, tag="settings"):
    """Changes a sheet's names or rules. None leaves the rules, or that seat's name, as they are."""

    id: Key
    names: list[Name | None]
    rules: RulesText | None


SheetEdit = PutRow | UndoRow | ChangeSheetSettings


def apply_edit(sheet: ScoreSheet, edit: SheetEdit) -> ScoreSheet:
    """Returns the sheet with the edit made. Refuses an edit that would overwrite what its page hadn't seen."""
    match edit:
        case PutRow():
            sheet = _put(sheet, edit)
        case UndoRow():
            sheet = _undo(sheet, edit)
        case ChangeSheetSettings():
            sheet = _change_settings(sheet, edit)
    return replace(sheet, edits=[*sheet.edits, edit.id][-_EDITS_REMEMBERED:])


def _put(sheet: ScoreSheet, edit: PutRow) -> ScoreSheet:
    row = edit.row or edit.was
    if not row or len(row.points) != len(sheet.names):
        raise Refusal(RefusalCode.BAD_MESSAGE, "a deal needs points for each player")
    rows, place, was = _replace_row(sheet.rows, row.id, edit.row, len(sheet.rows))
    if was == edit.row:
        return sheet
    if was != edit.was:
        raise Refusal(RefusalCode.SHEET_CHANGED, "that deal has been changed from elsewhere")
    return replace(
        sheet, rows=rows, last=LastChange(row.id, place, "sheet.saved" if edit.row else "sheet.deleted", was)
    )


def _undo(sheet: ScoreSheet, edit: UndoRow) -> ScoreSheet:
    if (last := edit.last) != sheet.last:
        raise Refusal(RefusalCode.SHEET_CHANGED, "the sheet has been changed from elsewhere")
    rows, place, was = _replace_row(sheet.rows, last.id, last.was, last.place)
    return replace(sheet, rows=rows, last=replace(last, place=place, was=was, undone=not last.undone))


def _change_settings(sheet: ScoreSheet, edit: ChangeSheetSettings) -> ScoreSheet:
    if len(edit.names) != len(sheet.names):
        raise Refusal(RefusalCode.BAD_MESSAGE, "a sheet keeps its number of players")
    names = [new or old for new, old in zip(edit.names, sheet.names, strict=True)]
    return replace(sheet, names=names, rules=edit.rules or sheet.rules)


def _replace_row(
    rows: list[SheetRow], row_id: str, row: SheetRow | None, otherwise: int
) -> tuple[list[SheetRow], int, SheetRow | None]:
    """Puts `row` in the place of the one with that id, or else at `otherwise`.

    Gives the new rows, the place, and the row that was there.
    """
    place, was = next(((at, it) for at, it in enumerate(rows) if it.id == row_id), (otherwise, None))
    return [*rows[:place], *([replace(row, id=row_id)] if row else []), *rows[place + bool(was) :]], place, was
