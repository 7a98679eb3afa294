"""Clearing away what nobody played. A reader finds it, and the writer checks each again as it drops it."""

from collections.abc import Sequence

from chieubai.store.interface import DAY_S, IDLE_S, SETTINGS_KEPT_S, UNPLAYED_S
from chieubai.store.sql.db import Db

_UNPLAYED_DEAL = f"""
    NOT played AND dealt_at < :now - {UNPLAYED_S}
    AND EXISTS (SELECT 1 FROM deals later WHERE later.table_id = deals.table_id AND later.number > deals.number)"""
# `active_at` may be a day behind.
_UNPLAYED_TABLE = f"""
    active_at < :now - {DAY_S}
        - CASE WHEN mode = 'shared' THEN {IDLE_S} WHEN settings IS NULL THEN {UNPLAYED_S} ELSE {SETTINGS_KEPT_S} END
    AND NOT EXISTS (SELECT 1 FROM deals WHERE table_id = tables.id AND played)
    AND NOT (settings IS NOT NULL AND EXISTS ( -- their practice table may be using these settings
        SELECT 1 FROM tables other JOIN deals ON table_id = other.id WHERE other.owner = tables.owner AND played))"""


def unplayed_deals(db: Db, now: int) -> list[int]:
    return [deal for (deal,) in db.execute(f"SELECT id FROM deals WHERE {_UNPLAYED_DEAL}", {"now": now})]


def unplayed_tables(db: Db, now: int) -> list[int]:
    return [table for (table,) in db.execute(f"SELECT id FROM tables WHERE {_UNPLAYED_TABLE}", {"now": now})]


def drop_deals(db: Db, deals: Sequence[int], now: int) -> None:
    db.executemany(f"DELETE FROM deals WHERE id = :id AND {_UNPLAYED_DEAL}", [{"id": it, "now": now} for it in deals])


def drop_tables(db: Db, tables: Sequence[int], now: int) -> None:
    """Drops the tables, and each of their players who has nothing else kept."""
    people = "SELECT owner FROM tables WHERE id = :id UNION SELECT player_id FROM members WHERE table_id = :id"
    drop_player = """
        DELETE FROM players WHERE id = :id AND NOT banned AND NOT EXISTS (SELECT 1 FROM tables WHERE owner = :id)
            AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM sheets WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM imports WHERE player_id = :id)"""
    for table in tables:
        players = [{"id": player} for (player,) in db.execute(people, {"id": table})]
        db.execute(f"DELETE FROM tables WHERE id = :id AND {_UNPLAYED_TABLE}", {"id": table, "now": now})
        db.executemany(drop_player, players)
