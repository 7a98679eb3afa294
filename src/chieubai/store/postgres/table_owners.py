"""Queries for which servers are alive, and which of them owns each table. They use only the database's clock."""

from chieubai.store.errors import OwnedElsewhere, StaleTable
from chieubai.store.models import PeerServer
from chieubai.store.postgres.code_guesses import delete_expired
from chieubai.store.sql import tables
from chieubai.store.sql.db import Db
from chieubai.table.saved import SavedTable

DEAD_AFTER_S = 4

# While the database was down nobody could beat, so each gets its time again.
SILENT = f"greatest(beat_at, pg_postmaster_start_time()) < now() - interval '{DEAD_AFTER_S} s'"
_NO_OWNER = "NOT EXISTS (SELECT 1 FROM servers WHERE servers.id = server)"


def beat(db: Db, me: PeerServer) -> tuple[bool, set[str]]:
    """Renews this server's heartbeat. Returns whether it still counted as alive, and the ids of all that now do."""
    alive = db.execute("UPDATE servers SET beat_at = now() WHERE id = ?", (me.id,)).rowcount
    if not alive:
        db.execute("INSERT INTO servers VALUES (?, ?, ?, now())", (me.id, me.address, me.secret))
    db.execute(f"DELETE FROM servers WHERE id IN (SELECT id FROM servers WHERE {SILENT} FOR UPDATE SKIP LOCKED)")
    delete_expired(db)
    return bool(alive), {server for (server,) in db.execute("SELECT id FROM servers")}


def resign(db: Db, me: str) -> None:
    """Deletes this server's row, which leaves its tables with no owner."""
    db.execute("DELETE FROM servers WHERE id = ?", (me,))


def claim_table(db: Db, table: int, me: str, today: int) -> SavedTable:
    """Makes this server the table's owner, and loads the table. Raises OwnedElsewhere if a living server owns it.

    Raising the version makes any save fail that an earlier owner, or an earlier copy here, still has on its way.
    """
    take = f"UPDATE tables SET server = :me, version = version + 1 WHERE id = :table AND (server = :me OR {_NO_OWNER})"
    if db.execute(take, {"me": me, "table": table}).rowcount:
        return tables.load(db, table, today)
    query = "SELECT servers.id, address, secret FROM tables JOIN servers ON servers.id = server WHERE tables.id = ?"
    raise OwnedElsewhere(PeerServer(*owner)) if (owner := db.execute(query, (table,)).fetchone()) else StaleTable


def release_table(db: Db, table: int, me: str) -> None:
    """Leaves the table with no owner, if this server owns it."""
    db.execute("UPDATE tables SET server = '' WHERE id = ? AND server = ?", (table, me))


def listed_tables_to_run(db: Db, me: str) -> dict[int, str]:
    """Returns the code of each listed table that this server or no living one owns, by the table's id.

    Every server asks often, so this never reads the tables of other living servers. It hops along the index from one
    owner to the next, and then reads only its own tables and those of dead owners.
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
