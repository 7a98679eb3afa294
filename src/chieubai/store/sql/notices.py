"""Notices to running tables that a player's name, ban or blocks have changed, whichever server runs them."""

from chieubai.store.sql.db import PLAYER, Db

_KEPT_S = 60
"""No server took an older one, so its table wasn't running. It reads the profiles when it is loaded."""


def post(db: Db, player: str, now: int) -> None:
    """Posts a notice to each table that the player hasn't left."""
    insert = f"""
        INSERT INTO table_notices SELECT table_id, :now FROM members WHERE player_id = {PLAYER} AND gone IS NULL
        ON CONFLICT (table_id) DO UPDATE SET posted_at = excluded.posted_at"""
    db.execute(insert, {"player": player, "now": now})


def any_posted(db: Db) -> bool:
    return db.execute("SELECT 1 FROM table_notices LIMIT 1").fetchone() is not None


def take(db: Db, server: str, now: int) -> list[int]:
    """Removes that server's notices and the stale ones, and gives their tables."""
    delete = """
        DELETE FROM table_notices WHERE posted_at < ? OR (SELECT server FROM tables WHERE id = table_id) = ?
        RETURNING table_id"""
    return [table for (table,) in db.execute(delete, (now - _KEPT_S, server)).fetchall()]
