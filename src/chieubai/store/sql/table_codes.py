"""Queries for the codes that invite people to shared tables. A table's old codes still work for its own people."""

import secrets

from chieubai.store.models import FoundTable
from chieubai.store.sql.db import PLAYER, Db, first
from chieubai.table.room import Room

CODE_DIGITS = 9


def new_code(db: Db) -> str:
    """Returns a random code that no table has, or has had."""
    while table_with(db, code := f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}") is not None:
        pass
    return code


def insert_shared_table(db: Db, now: int, room: Room) -> tuple[int, str]:
    """Inserts an empty row for a shared table with a new code, and returns its id and that code."""
    insert = """
        INSERT INTO tables (mode, game, code, active_at, public) VALUES ('shared', ?, ?, ?, ?) ON CONFLICT DO NOTHING"""
    while not db.execute(insert, (room.game, code := new_code(db), now, room.public)).rowcount:
        pass  # another server has just taken the same code
    return first(db.execute("SELECT id FROM tables WHERE code = ?", (code,))), code


def renew_code(db: Db, table: int) -> None:
    """Gives the table a new code, since people who are no longer welcome have seen the old one."""
    db.execute("INSERT INTO old_codes SELECT code, id FROM tables WHERE id = ?", (table,))
    db.execute("UPDATE tables SET code = ? WHERE id = ?", (new_code(db), table))


def table_with(db: Db, code: str) -> int | None:
    """Returns the id of the table that has that code, or had it."""
    query = "SELECT id FROM tables WHERE code = :code UNION ALL SELECT table_id FROM old_codes WHERE code = :code"
    table: int | None = first(db.execute(query, {"code": code}))
    return table


def find_shared_table(db: Db, code: str, player: str) -> FoundTable | None:
    """Finds a shared table by a code. An old code finds it only for people who are still there or were dealt in."""
    if (table := table_with(db, code)) is None:
        return None
    current = first(db.execute("SELECT code FROM tables WHERE id = ?", (table,)))
    query = f"""
        SELECT gone IS NULL OR EXISTS (SELECT 1 FROM purses WHERE table_id = :table AND account = person)
        FROM members WHERE table_id = :table AND player_id = {PLAYER}"""
    stays_or_was_dealt_in = first(db.execute(query, {"table": table, "player": player}))
    if code != current and not stays_or_was_dealt_in:
        return None
    return FoundTable(table, current, been_there=stays_or_was_dealt_in is not None)


def codes_for_member(db: Db, code: str, player: str) -> list[str]:
    """Returns all of a table's codes, the current one first. A player who isn't a member just now is given none."""
    values = {"table": table_with(db, code), "player": player}
    member = f"SELECT 1 FROM members WHERE table_id = :table AND player_id = {PLAYER} AND gone IS NULL"
    if not first(db.execute(member, values)):
        return []
    current = first(db.execute("SELECT code FROM tables WHERE id = :table", values))
    return [current, *(old for (old,) in db.execute("SELECT code FROM old_codes WHERE table_id = :table", values))]
