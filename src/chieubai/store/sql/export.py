"""Queries that export all that is saved about one player. Other players' keys and private numbers are left out."""

from typing import Any

import msgspec

from chieubai.core.deal import Json
from chieubai.store.sql.db import PLAYER, Db

_PARTS = {
    "player": ("name banned", "players WHERE key_hash = :player"),
    "ratings": ("game mu sigma deals", f"ratings WHERE player_id = {PLAYER}"),
    "blocked": ("name", f"blocks WHERE player_id = {PLAYER}"),
    "score_sheets": ("body", f"sheets WHERE player_id = {PLAYER} ORDER BY id"),
    "own_tables": (
        "game mode settings match active_at coins",
        f"tables LEFT JOIN purses ON table_id = id AND account = 0 WHERE owner = {PLAYER}",
    ),
    "shared_tables": (
        "code game public name seat watching gone bot seen_at coins",
        # Someone who has left isn't told the code, which may have been renewed since.
        f"""(
            SELECT CASE WHEN gone IS NULL THEN code END AS code, game, public, name, seat, watching, gone, bot, seen_at,
                coins
            FROM members JOIN tables ON id = members.table_id
                LEFT JOIN purses ON purses.table_id = id AND account = person WHERE player_id = {PLAYER}
        ) theirs""",
    ),
    "puzzles": ("puzzle day solved run shown_on", f"attempts WHERE player_id = {PLAYER} ORDER BY id"),
}
_DEAL = """
    id game mode dealt_at void level aids seat place cards prizes coins loss mistakes unaided unaided_loss rating
    rating_change record"""
_JSON = {"settings", "match", "aids", "mistakes", "body"}
_FLAGS = {"banned", "public", "watching", "bot", "solved", "void"}


def export_player(db: Db, player: str) -> dict[str, list[Json]]:
    """Returns all of the player's rows under their headings, except their played and imported deals."""
    return {part: _rows(db, *query, {"player": player}) for part, query in _PARTS.items()}


def export_deals(db: Db, player: str, after: int, most: int) -> list[Json]:
    """Returns the player's deals in order, from after that id. A deal in hand has no record."""
    # Both ids are bounded, or PostgreSQL may merge the two tables from their first rows for every part.
    source = f"""
        seats JOIN deals ON id = deal_id
        WHERE player_id = {PLAYER} AND listed = :listed AND deal_id > :after AND id > :after"""
    values = {"player": player, "after": after, "most": most}
    query = f"{source} ORDER BY deal_id LIMIT :most"
    deals = [deal for listed in (True, False) for deal in _rows(db, _DEAL, query, values | {"listed": listed})]
    for deal in deals:
        if deal["coins"] is None and deal["mode"] != "practice":  # in hand, so it holds cards that they mustn't see
            deal["record"] = deal["aids"] = None
        deal["aids"] = deal["aids"] and [aid for aid in deal["aids"] if aid[0] == deal["seat"]]
    return sorted(deals, key=lambda deal: deal["id"])[:most]


def _rows(db: Db, columns: str, source: str, values: object) -> list[Json]:
    names = columns.split()
    found = db.execute(f"SELECT {', '.join(names)} FROM {source}", values)
    return [dict(zip(names, map(_value, names, row), strict=True)) for row in found]


def _value(column: str, stored: Any) -> Any:
    if column in _JSON and stored:
        return msgspec.json.decode(stored)
    return bool(stored) if column in _FLAGS else stored
