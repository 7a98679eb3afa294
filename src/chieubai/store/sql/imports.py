"""Queries for the deals that a player has imported from files and links."""

from collections.abc import Sequence

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.models import ImportedDeal
from chieubai.store.sql.db import MAX_ROW_ID, PLAYER, Db, as_json, first, record_digest
from chieubai.store.sql.players import player_id

MAX_IMPORTS = 100_000

_DELETED_AT_ONCE = 500

_read_seats = msgspec.json.Decoder(list[tuple[str | None, int]]).decode


def add_imports(db: Db, now: int, player: str, deals: Sequence[ImportedDeal]) -> int:
    """Saves those of the deals that the player hasn't played or imported already, and returns how many that was."""
    who = player_id(db, player)
    # The + keeps SQLite from going through all of the player's deals, when the digest names the one.
    played = "SELECT 1 FROM deals JOIN seats ON deal_id = id WHERE digest = ? AND listed AND +player_id = ?"
    insert = """
        INSERT INTO imports (player_id, game, imported_at, seats, digest, record) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    added = 0
    for deal in deals:
        if not db.execute(played, (key := record_digest(deal.record), who)).fetchone():
            added += db.execute(insert, (who, deal.game, now, as_json(deal.seats), key, deal.record)).rowcount
    if added and first(db.execute("SELECT count(*) FROM imports WHERE player_id = ?", (who,))) > MAX_IMPORTS:
        raise Refusal(RefusalCode.TOO_MANY_IMPORTS, f"a player may keep {MAX_IMPORTS:,} imported deals at most")
    return added


def imported_deals(db: Db, player: str, before: int | None, most: int) -> list[ImportedDeal]:
    """Returns the player's imported deals from before that id, latest first."""
    query = f"""
        SELECT game, record, seats, id, imported_at FROM imports WHERE player_id = {PLAYER} AND id < :before
        ORDER BY id DESC LIMIT :most"""
    rows = db.execute(query, {"player": player, "before": MAX_ROW_ID if before is None else before, "most": most})
    return [ImportedDeal(game, record, _read_seats(seats), *rest) for game, record, seats, *rest in rows]


def delete_some(db: Db, player: str, only: int | None) -> bool:
    """Deletes the import with that id, or with None a few, so that no move waits long. Says if any may be left."""
    if only is not None:
        db.execute(f"DELETE FROM imports WHERE player_id = {PLAYER} AND id = :id", {"player": player, "id": only})
        return False
    some = f"SELECT id FROM imports WHERE player_id = {PLAYER} LIMIT {_DELETED_AT_ONCE}"
    return db.execute(f"DELETE FROM imports WHERE id IN ({some})", {"player": player}).rowcount == _DELETED_AT_ONCE
