"""Queries for score sheets. Each write names the version that it started from, so that none overwrites another."""

from itertools import count

import msgspec
from msgspec.structs import replace

from chieubai.store.score_sheet import AddSheetResult, ScoreSheet, StoredSheet
from chieubai.store.sql.db import PLAYER, Db, as_json
from chieubai.store.sql.players import player_id

_read = msgspec.json.Decoder(ScoreSheet).decode


def all_sheets(db: Db, player: str) -> list[StoredSheet]:
    """Returns the player's score sheets, the latest begun first."""
    rows = db.execute(f"SELECT body, version FROM sheets WHERE player_id = {PLAYER} ORDER BY id", {"player": player})
    return sorted((StoredSheet(_read(body), version) for body, version in rows), key=lambda it: -it.sheet.at)


def find_sheet(db: Db, player: str, sheet_id: str) -> StoredSheet | None:
    """Returns the player's score sheet with that id, if they have one."""
    query = f"SELECT body, version FROM sheets WHERE player_id = {PLAYER} AND id = :id"
    row = db.execute(query, {"player": player, "id": sheet_id}).fetchone()
    return StoredSheet(_read(row[0]), row[1]) if row else None


def sheets_size(db: Db, player: str) -> tuple[int, int]:
    """Returns how many score sheets the player has, and how many characters those take."""
    query = f"SELECT count(*), coalesce(sum(length(body)), 0) FROM sheets WHERE player_id = {PLAYER}"
    sheets, characters = db.execute(query, {"player": player}).fetchone()
    return sheets, characters


def save_sheet(db: Db, player: str, sheet: ScoreSheet, version: int) -> bool:
    """Saves the sheet if the stored one has that version, or for version 0 if there is none. Says whether it did."""
    values = {"id": sheet.id, "body": as_json(sheet)}
    if not version:
        insert = "INSERT INTO sheets (player_id, id, version, body) VALUES (:who, :id, 1, :body) ON CONFLICT DO NOTHING"
        return db.execute(insert, values | {"who": player_id(db, player)}).rowcount > 0
    update = f"""
        UPDATE sheets SET body = :body, version = version + 1
        WHERE player_id = {PLAYER} AND id = :id AND version = :version"""
    return db.execute(update, values | {"player": player, "version": version}).rowcount > 0


def delete_sheet(db: Db, player: str, sheet_id: str, version: int) -> None:
    """Deletes the sheet, but only if it has that version."""
    delete = f"DELETE FROM sheets WHERE player_id = {PLAYER} AND id = :id AND version = :version"
    db.execute(delete, {"player": player, "id": sheet_id, "version": version})


def add_sheet(db: Db, now: int, player: str, sheet: ScoreSheet, edit: str = "") -> AddSheetResult:
    """Adds the sheet, under a new id if its own is taken.

    It adds nothing if a copy has the same content, or came by the same edit.
    """
    original = sheet.original
    query = f"SELECT body FROM sheets WHERE player_id = {PLAYER} AND (id = :id OR id LIKE :copies) ORDER BY id"
    added = replace(sheet, edits=[edit] if edit else [])
    while True:  # again only if another connection has just added a copy
        rows = db.execute(query, {"player": player, "id": original, "copies": f"{original}-%"})
        copies = {copy.id: copy for copy in (_read(body) for (body,) in rows)}
        for copy in copies.values():
            if copy.content == sheet.content or edit in copy.edits:
                return AddSheetResult(copy.id, kept_both=False)
        if sheet.id in copies:
            number = next(number for number in count(2) if f"{original}-{number}" not in copies)
            added = replace(added, id=f"{original}-{number}", copied_at=now * 1000)
        if save_sheet(db, player, added, 0):
            return AddSheetResult(added.id, kept_both=bool(copies))
