"""Queries that delete what nobody played. A reader finds it, and the writer checks each row again as it deletes it."""

from collections.abc import Sequence

from chieubai.store.models import DAY_S
from chieubai.store.sql.db import Db

UNPLAYED_S = 30 * DAY_S
"""How long a deal that was replaced unplayed is kept, and an unopened table that has no played deal."""
SETTINGS_KEPT_S = 400 * DAY_S
"""How long such a table is kept if it has settings: as long as the cookie lasts, after which nobody could open it."""
IDLE_S = 60 * DAY_S
"""How long a shared table is kept if nobody has played there. One where people have played is kept for good."""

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
    """Returns the ids of the deals that were replaced unplayed, and are old enough to delete."""
    return [deal for (deal,) in db.execute(f"SELECT id FROM deals WHERE {_UNPLAYED_DEAL}", {"now": now})]


def unplayed_tables(db: Db, now: int) -> list[int]:
    """Returns the ids of the tables that have no played deal, and have been idle long enough to delete."""
    return [table for (table,) in db.execute(f"SELECT id FROM tables WHERE {_UNPLAYED_TABLE}", {"now": now})]


def delete_deals(db: Db, now: int, deals: Sequence[int]) -> None:
    """Deletes those of the deals that are still unplayed."""
    db.executemany(f"DELETE FROM deals WHERE id = :id AND {_UNPLAYED_DEAL}", [{"id": it, "now": now} for it in deals])


def delete_tables(db: Db, now: int, tables: Sequence[int]) -> None:
    """Deletes those of the tables that are still unplayed, and each of their players who has nothing else saved."""
    people = "SELECT owner FROM tables WHERE id = :id UNION SELECT player_id FROM members WHERE table_id = :id"
    delete_player = """
        DELETE FROM players WHERE id = :id AND NOT banned AND NOT EXISTS (SELECT 1 FROM tables WHERE owner = :id)
            AND NOT EXISTS (SELECT 1 FROM members WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM attempts WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM sheets WHERE player_id = :id)
            AND NOT EXISTS (SELECT 1 FROM imports WHERE player_id = :id)"""
    for table in tables:
        players = [{"id": player} for (player,) in db.execute(people, {"id": table})]
        db.execute(f"DELETE FROM tables WHERE id = :id AND {_UNPLAYED_TABLE}", {"id": table, "now": now})
        db.executemany(delete_player, players)
