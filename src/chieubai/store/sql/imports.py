"""The deals that a player has imported from files and links."""

from collections.abc import Sequence

import msgspec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.interface import MAX_IMPORTS, ImportedDeal
from chieubai.store.sql.db import NO_ID_IS_LATER, PLAYER, Db, as_json, digest, first
from chieubai.store.sql.players import player_id

_DROPPED_AT_ONCE = 500

_read_seats = msgspec.json.Decoder(list[tuple[str | None, int]]).decode


def keep(db: Db, player: str, deals: Sequence[ImportedDeal], now: int) -> int:
    who = player_id(db, player)
    # The + keeps SQLite from going through all of the player's deals, when the digest names the one.
    played = "SELECT 1 FROM deals JOIN seats ON deal_id = id WHERE digest = ? AND listed AND +player_id = ?"
    insert = """
        INSERT INTO imports (player_id, game, imported_at, seats, digest, record) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    kept = 0
    for deal in deals:
        if not db.execute(played, (key := digest(deal.record), who)).fetchone():
            kept += db.execute(insert, (who, deal.game, now, as_json(deal.seats), key, deal.record)).rowcount
    if kept and first(db.execute("SELECT count(*) FROM imports WHERE player_id = ?", (who,))) > MAX_IMPORTS:
        raise Refusal(RefusalCode.TOO_MANY_IMPORTS, f"a player may keep {MAX_IMPORTS:,} imported deals at most")
    return kept


def latest(db: Db, player: str, before: int | None, most: int) -> list[ImportedDeal]:
    query = f"""
        SELECT game, record, seats, id, imported_at FROM imports WHERE player_id = {PLAYER} AND id < :before
        ORDER BY id DESC LIMIT :most"""
    rows = db.execute(query, {"player": player, "before": NO_ID_IS_LATER if before is None else before, "most": most})
    return [ImportedDeal(game, record, _read_seats(seats), *rest) for game, record, seats, *rest in rows]


def drop_some(db: Db, player: str, only: int | None) -> bool:
    """Drops a few at a time, so that no move waits long. Returns whether any may be left."""
    if only is not None:
        db.execute(f"DELETE FROM imports WHERE player_id = {PLAYER} AND id = :id", {"player": player, "id": only})
        return False
    some = f"SELECT id FROM imports WHERE player_id = {PLAYER} LIMIT {_DROPPED_AT_ONCE}"
    return db.execute(f"DELETE FROM imports WHERE id IN ({some})", {"player": player}).rowcount == _DROPPED_AT_ONCE
