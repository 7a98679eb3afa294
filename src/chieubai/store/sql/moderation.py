"""Queries that change tables from outside: renaming, banning and erasing a player.

Each raises the version of the tables that it touches. A table that is in memory then fails its next save, which a
notice brings on at once, and is loaded again. The queries that go through a player's deals do a few at a time, so that
no move waits long.
"""

import re
import secrets

import msgspec

from chieubai.core.record import Record
from chieubai.store.sql import notices, players
from chieubai.store.sql.db import ERASED, PLAYER, Db, first, record_digest
from chieubai.store.sql.players import ANONYMOUS
from chieubai.store.sql.ratings import update_leaderboard_entry
from chieubai.store.sql.table_codes import renew_code, table_with
from chieubai.table.player_names import name_key
from chieubai.table.room import MAKER

ROWS_AT_ONCE = 50
_THEIR_TABLES = f"id IN (SELECT table_id FROM members WHERE player_id = {PLAYER})"
_LISTED = f"{_THEIR_TABLES} AND (public OR free_seats IS NOT NULL)"


def find_player(db: Db, name: str, code: str | None = None) -> str | None:
    """Finds a player by their public name, or with a code by their name at that table."""
    if code is None:
        return players.named(db, name)
    query = """
        SELECT key_hash, members.name FROM tables JOIN members ON table_id = tables.id
            JOIN players ON players.id = player_id WHERE tables.id = ? ORDER BY person"""
    there = {theirs: player for player, theirs in db.execute(query, (table_with(db, code),))}
    alike = (player for theirs, player in there.items() if name_key(theirs) == name_key(name))
    found: str | None = there.get(name) or next(alike, None)
    return found


def ban(db: Db, now: int, player: str, banned: bool) -> None:
    """Bans a player from the leaderboard and from tables that strangers can find, or lifts the ban.

    They leave each listed table that they are at. A table that they host leaves the lobby instead.
    """
    who = {"player": player}
    notices.post(db, now, player)
    players.named_profile(db, player)  # so that there is a name to lift the ban by
    db.execute("UPDATE players SET banned = :banned WHERE key_hash = :player", who | {"banned": banned})
    update_leaderboard_entry(db, players.player_id(db, player))
    db.execute(f"UPDATE tables SET version = version + 1 WHERE {_THEIR_TABLES}", who)
    query = f"SELECT id, company, person FROM tables JOIN members ON table_id = id WHERE player_id = {PLAYER}"
    for table, text, person in db.execute(f"{query} AND gone IS NULL", who).fetchall() if banned else ():
        if not (room := msgspec.json.decode(text)).get("listed"):
            continue
        if room["host"] == person:
            unlisted = msgspec.json.encode(room | {"listed": False}).decode()
            db.execute("UPDATE tables SET company = ?, free_seats = NULL, here = NULL WHERE id = ?", (unlisted, table))
            renew_code(db, table)
            remove_watchers = """
                UPDATE members SET gone = 'left' WHERE table_id = :table AND gone IS NULL AND seat IS NULL
                    AND person NOT IN (:host, :maker)
                    AND person NOT IN (SELECT account FROM purses WHERE table_id = :table)"""
            db.execute(remove_watchers, {"table": table, "host": person, "maker": MAKER})
        else:
            leave = "UPDATE members SET gone = 'left', seat = NULL WHERE table_id = ? AND person = ?"
            db.execute(leave, (table, person))


def replace_name(db: Db, now: int, player: str, name: str) -> str:
    """Replaces the player's public name, and their name at each table that strangers can find. Returns the new name."""
    values = {"player": player, "name": players.set_name(db, player, name)}
    notices.post(db, now, player)
    db.execute(f"UPDATE tables SET version = version + 1 WHERE {_LISTED}", values)
    listed = f"table_id IN (SELECT id FROM tables WHERE {_LISTED})"
    db.execute(f"UPDATE members SET name = :name WHERE player_id = {PLAYER} AND {listed}", values)
    db.execute(f"UPDATE blocks SET name = :name WHERE other_id = {PLAYER}", values)
    return values["name"]


def rename_in_deals(db: Db, player: str, name: str, after: int) -> int | None:
    """Renames the player in a few of their deals after that id. Returns the last one's id, or None if none was left."""
    query = f"""
        SELECT deal_id, seat FROM seats JOIN deals ON id = deal_id WHERE player_id = {PLAYER} AND listed = TRUE
            AND deal_id > :after AND id > :after AND table_id IN (SELECT id FROM tables WHERE {_LISTED})
        ORDER BY deal_id LIMIT {ROWS_AT_ONCE}"""
    seats = db.execute(query, {"player": player, "after": after}).fetchall()
    for deal, seat in seats:
        _rename_in_record(db, deal, seat, name)
    return seats[-1][0] if seats else None


def erase_some(db: Db, now: int, player: str) -> bool:
    """Erases a part of the player's data, and says whether more is left.

    The player's own row goes last, so that an erasure which is cut short can be asked for again.
    """
    if (who := first(db.execute(f"SELECT {PLAYER}", {"player": player}))) is None:
        return False
    notices.post(db, now, player)
    if _anonymise_at_tables(db, who) or _erase_seats(db, who):
        return True
    db.execute("DELETE FROM tables WHERE owner = ?", (who,))
    db.execute("DELETE FROM attempts WHERE player_id = ?", (who,))
    db.execute("DELETE FROM players WHERE id = ?", (who,))
    return False


def _anonymise_at_tables(db: Db, who: int) -> bool:
    """Gives the player's place at a few tables to a player that nobody has the key of. Says if there were any."""
    tables = db.execute(f"SELECT table_id FROM members WHERE player_id = ? LIMIT {ROWS_AT_ONCE}", (who,)).fetchall()
    leave = """
        UPDATE members SET player_id = ?, name = ?, gone = 'left', seat = NULL, seen_at = 0
        WHERE table_id = ? AND player_id = ?"""
    for (table,) in tables:
        db.execute("UPDATE tables SET version = version + 1 WHERE id = ?", (table,))
        anonymous = players.player_id(db, ERASED + secrets.token_hex())
        db.execute(leave, (anonymous, ANONYMOUS, table, who))
        _pass_on_rated_seat(db, table, who, anonymous)
    return bool(tables)


def _pass_on_rated_seat(db: Db, table: int, who: int, anonymous: int) -> None:
    """Keeps a rated deal in hand rated for the others: the anonymous player has the seat and rating until it ends."""
    query = """
        SELECT deals.id, seat, deals.game
        FROM tables JOIN deals ON table_id = tables.id JOIN seats ON deal_id = deals.id
        WHERE tables.id = ? AND public AND player_id = ? AND listed = FALSE"""
    for deal, seat, game in db.execute(query, (table, who)).fetchall():
        _rename_in_record(db, deal, seat, ANONYMOUS)
        db.execute("UPDATE seats SET player_id = ? WHERE deal_id = ? AND seat = ?", (anonymous, deal, seat))
        copy = "INSERT INTO ratings SELECT ?, game, mu, sigma, 0, NULL FROM ratings WHERE player_id = ? AND game = ?"
        db.execute(copy, (anonymous, who, game))


def _erase_seats(db: Db, who: int) -> bool:
    """Deletes a few of the player's deals, or makes them anonymous in shared ones. Says if there were any."""
    query = f"SELECT id, seat, mode FROM seats JOIN deals ON id = deal_id WHERE player_id = ? LIMIT {ROWS_AT_ONCE}"
    forget = """
        UPDATE seats SET player_id = NULL, loss = NULL, mistakes = NULL, unaided = NULL, unaided_loss = NULL,
            rating = NULL, rating_change = NULL WHERE deal_id = ? AND seat = ?"""
    db.execute("UPDATE tables SET version = version + 1 WHERE owner = ?", (who,))
    seats = db.execute(query, (who,)).fetchall()
    for deal, seat, mode in seats:
        if mode == "shared":
            _rename_in_record(db, deal, seat, ANONYMOUS)
            db.execute(forget, (deal, seat))
            db.execute("DELETE FROM deep_reviews WHERE deal_id = ? AND seat = ?", (deal, seat))
        else:
            db.execute("DELETE FROM deals WHERE id = ?", (deal,))
    return bool(seats)


def _rename_in_record(db: Db, deal: int, seat: int, name: str) -> None:
    # This also locks the table, so that no move is saved between reading the record and writing it.
    db.execute("UPDATE tables SET version = version + 1 WHERE id = (SELECT table_id FROM deals WHERE id = ?)", (deal,))
    record, ended = db.execute("SELECT record, digest FROM deals WHERE id = ?", (deal,)).fetchone()
    record = re.sub(rf"(?m)^\[Player{seat} .*\n", lambda _: Record({f"Player{seat}": name}).text(), record)
    db.execute("UPDATE deals SET record = ?, digest = ? WHERE id = ?", (record, ended and record_digest(record), deal))
