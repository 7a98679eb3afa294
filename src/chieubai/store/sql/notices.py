"""Queries that tell running tables, on any server, that a player's name, ban or blocks have changed."""

from chieubai.store.sql.db import PLAYER, Db

_KEPT_S = 60
"""If no server takes a notice in this time, its table isn't running. The table reads the profiles when it loads."""


def post(db: Db, now: int, player: str) -> None:
    """Posts a notice to each table that the player hasn't left."""
    insert = f"""
        INSERT INTO table_notices SELECT table_id, :now FROM members WHERE player_id = {PLAYER} AND gone IS NULL
        ON CONFLICT (table_id) DO UPDATE SET posted_at = excluded.posted_at"""
    db.execute(insert, {"player": player, "now": now})


def any_posted(db: Db) -> bool:
    """Says whether any table has a notice waiting."""
    return db.execute("SELECT 1 FROM table_notices LIMIT 1").fetchone() is not None


def take(db: Db, now: int, server: str) -> list[int]:
    """Removes that server's notices and the stale ones, and returns their tables' ids."""
    delete = """
        DELETE FROM table_notices WHERE posted_at < ? OR (SELECT server FROM tables WHERE id = table_id) = ?
        RETURNING table_id"""
    return [table for (table,) in db.execute(delete, (now - _KEPT_S, server)).fetchall()]
