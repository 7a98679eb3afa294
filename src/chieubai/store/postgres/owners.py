"""Which servers are alive, and which owns each table. Only the database's clock is used."""

from chieubai.store.interface import OwnedElsewhere, Peer, StaleTable
from chieubai.store.postgres.guesses import forget_the_forgiven
from chieubai.store.sql import tables
from chieubai.store.sql.db import Db
from chieubai.table.saved import SavedTable

DEAD_AFTER_S = 4

# While the database was down nobody could beat, so each gets its time again.
SILENT = f"greatest(beat_at, pg_postmaster_start_time()) < now() - interval '{DEAD_AFTER_S} s'"
_NO_OWNER = "NOT EXISTS (SELECT 1 FROM servers WHERE servers.id = server)"


def beat(db: Db, me: Peer) -> tuple[bool, set[str]]:
    """Whether this server still counted as alive, and all that now do."""
    alive = db.execute("UPDATE servers SET beat_at = now() WHERE id = ?", (me.id,)).rowcount
    if not alive:
        db.execute("INSERT INTO servers VALUES (?, ?, ?, now())", (me.id, me.address, me.secret))
    db.execute(f"DELETE FROM servers WHERE id IN (SELECT id FROM servers WHERE {SILENT} FOR UPDATE SKIP LOCKED)")
    forget_the_forgiven(db)
    return bool(alive), {server for (server,) in db.execute("SELECT id FROM servers")}


def resign(db: Db, me: str) -> None:
    db.execute("DELETE FROM servers WHERE id = ?", (me,))


def hold(db: Db, table: int, me: str, today: int) -> SavedTable:
    """The new version undoes any save that an earlier owner, or an earlier copy here, still has on its way."""
    take = f"UPDATE tables SET server = :me, version = version + 1 WHERE id = :table AND (server = :me OR {_NO_OWNER})"
    if db.execute(take, {"me": me, "table": table}).rowcount:
        return tables.load(db, table, today)
    query = "SELECT servers.id, address, secret FROM tables JOIN servers ON servers.id = server WHERE tables.id = ?"
    raise OwnedElsewhere(Peer(*owner)) if (owner := db.execute(query, (table,)).fetchone()) else StaleTable


def release(db: Db, table: int, me: str) -> None:
    db.execute("UPDATE tables SET server = '' WHERE id = ? AND server = ?", (table, me))


def unheld_codes(db: Db, me: str) -> dict[int, str]:
    """Every server asks often, so this never reads the tables of other living servers.

    It hops along the index from one owner to the next, and then reads only its own tables and those of dead owners.
    """
    query = f"""
        WITH RECURSIVE owners (server) AS (
            SELECT min(server) FROM tables WHERE free_seats IS NOT NULL
            UNION ALL
            SELECT (SELECT min(server) FROM tables WHERE free_seats IS NOT NULL AND tables.server > owners.server)
            FROM owners WHERE server IS NOT NULL
        )
        SELECT server FROM owners WHERE server = ? OR (server IS NOT NULL AND {_NO_OWNER})"""
    theirs = "SELECT id, code FROM tables WHERE free_seats IS NOT NULL AND server = ?"
    return dict(row for (owner,) in db.execute(query, (me,)).fetchall() for row in db.execute(theirs, (owner,)))
