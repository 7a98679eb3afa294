"""Queries for the lobby's list of tables, and for finding a seat at a public one."""

import msgspec

from chieubai.store.models import LobbyPerson, LobbyTable
from chieubai.store.sql import ratings, tables
from chieubai.store.sql.db import PLAYER, Db, as_json, first
from chieubai.store.sql.players import player_id
from chieubai.table.player_names import shown_name
from chieubai.table.room import FIRST_PERSON, Room
from chieubai.table.saved import LobbyListing, Settings

_RESERVED_S = 10
_LAST_PERSON = FIRST_PERSON + 100
"""Every page is sent all who have ever come, so a table that has had this many is left to empty."""

_RESERVATIONS = "reservations WHERE table_id = tables.id AND ends_at > :now"
_PEOPLE = f"""(
    SELECT player_id AS them FROM members WHERE table_id = tables.id AND gone IS NULL
    UNION ALL SELECT player_id FROM {_RESERVATIONS}) people"""
_LISTED_FOR_PLAYER = f"""
    free_seats IS NOT NULL
    AND NOT EXISTS (SELECT 1 FROM {_PEOPLE} JOIN blocks ON player_id = {PLAYER} AND other_id = them)"""
_ADMITS_PLAYER = f"""
    NOT EXISTS (SELECT 1 FROM members WHERE table_id = tables.id AND player_id = {PLAYER} AND gone = 'removed')
    AND NOT EXISTS (SELECT 1 FROM {_PEOPLE} JOIN blocks ON player_id = them AND other_id = {PLAYER})"""
_PUBLIC = "public = TRUE AND game = :game AND free_seats IS NOT NULL"
_AS_WANTED = f"{_PUBLIC} AND coalesce(settings, :default) = :settings"


def find_seat(db: Db, now: int, player: str, game: str, settings: Settings, seats: int) -> str:
    """Returns the code of a public table: one that the player is at, or the fullest with a seat, or a new one.

    Only a deal that the player is in may have other settings. The seat is reserved for a few seconds.
    Nobody there has blocked the player, or been blocked by them.
    """
    values: dict[str, object] = {"player": player, "game": game, "now": now}
    values |= {"settings": as_json(settings), "default": as_json(Settings())}
    # No block keeps a player from the deal that they are in.
    in_hand = f"""
        SELECT code FROM tables WHERE {_PUBLIC} AND id IN (
            SELECT table_id FROM seats JOIN deals ON deals.id = deal_id
            WHERE player_id = {PLAYER} AND listed = FALSE AND mode = 'shared'
        ) LIMIT 1"""
    theirs = f"""
        SELECT code FROM tables JOIN (
            SELECT table_id AS it FROM reservations WHERE player_id = {PLAYER} AND ends_at > :now
            UNION SELECT table_id FROM members WHERE player_id = {PLAYER} AND seat IS NOT NULL
        ) theirs ON id = it WHERE {_AS_WANTED} AND {_LISTED_FOR_PLAYER} LIMIT 1"""
    fullest = f"""
        SELECT code FROM tables WHERE {_AS_WANTED} AND {_LISTED_FOR_PLAYER} AND {_ADMITS_PLAYER}
            AND free_seats > 0 AND free_seats > (SELECT count(*) FROM {_RESERVATIONS})
            AND NOT EXISTS (SELECT 1 FROM members WHERE table_id = tables.id AND person = {_LAST_PERSON})
        ORDER BY free_seats, id LIMIT 1"""
    if code := first(db.execute(in_hand, values)) or first(db.execute(theirs, values)):
        return str(code)
    code = first(db.execute(fullest, values))
    code = code or tables.create_shared_table(db, now, settings, Room.new_public(game), LobbyListing(seats, ()))
    reserve = """
        INSERT INTO reservations VALUES (?, (SELECT id FROM tables WHERE code = ?), ?)
        ON CONFLICT (player_id) DO UPDATE SET table_id = excluded.table_id, ends_at = excluded.ends_at"""
    db.execute(reserve, (player_id(db, player), code, now + _RESERVED_S))
    return str(code)


def lobby_tables(db: Db, now: int, player: str, most: int) -> list[LobbyTable]:
    """Returns the listed tables that somebody is at and the player may join. Those with free seats come first."""
    query = f"""
        SELECT id, code, company, coalesce(settings, '{{}}'), free_seats, here FROM tables
        WHERE here != '[]' AND public = :public AND {_LISTED_FOR_PLAYER} AND {_ADMITS_PLAYER}
        ORDER BY free_seats = 0, free_seats, id LIMIT :most"""
    found = []
    for public in (False, True):  # so that neither kind crowds the other out
        values = {"player": player, "now": now, "most": most // 2, "public": public}
        for table, code, room, settings, free_seats, here in db.execute(query, values).fetchall():
            game = msgspec.json.decode(room, type=Room).game
            rules = msgspec.json.decode(settings, type=Settings).rules
            people = _people(db, table, msgspec.json.decode(here))
            found.append(LobbyTable(code, game, rules, public, free_seats, people))
    return sorted(found, key=lambda table: not table.free_seats)


def _people(db: Db, table: int, here: list[int]) -> list[LobbyPerson]:
    query = "SELECT person, name, bot, seat FROM members WHERE table_id = ? AND gone IS NULL ORDER BY person"
    rated, members = ratings.table_ratings(db, table), db.execute(query, (table,))
    return [
        LobbyPerson(shown_name(name, bot), seat is not None, rated.get(person))
        for person, name, bot, seat in members
        if person in here
    ]


def listed_tables_to_run(db: Db) -> dict[int, str]:
    """Returns the code of each table in the lobby that no other server is running, by the table's id."""
    return dict(db.execute("SELECT id, code FROM tables WHERE free_seats IS NOT NULL").fetchall())
