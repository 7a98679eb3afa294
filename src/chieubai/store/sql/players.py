"""Queries for players, their public names and their blocks."""

import secrets
from itertools import count

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.models import BlockedPlayer
from chieubai.store.sql import notices
from chieubai.store.sql.db import PLAYER, Db, first
from chieubai.table.player_names import clean_name, is_marked, name_key
from chieubai.table.saved import PublicNameAndBlocks

MAX_BLOCKS = 500
ANONYMOUS = "Ẩn danh (anonymous)"
"""The name that replaces an erased player's."""

_RESERVED = [ANONYMOUS, "You", "Bạn"]
_FRUIT = ["Xoài", "Mít", "Bưởi", "Cam", "Quýt", "Ổi", "Dừa", "Nhãn", "Vải", "Mận", "Khế", "Sầu Riêng"]


def has_player(db: Db, player: str) -> bool:
    """Says whether the store has this player, as it does once they have a table or have been at one."""
    return first(db.execute(f"SELECT {PLAYER}", {"player": player})) is not None


def player_id(db: Db, player: str) -> int:
    """Returns the player's row id, adding them if they are new."""
    while (found := first(db.execute(f"SELECT {PLAYER}", {"player": player}))) is None:
        db.execute("INSERT INTO players (key_hash) VALUES (?) ON CONFLICT DO NOTHING", (player,))
    return int(found)


def profile(db: Db, player: str) -> PublicNameAndBlocks:
    """Returns the player's public name, ban and blocks. An unknown player has an empty profile."""
    if not (found := db.execute("SELECT id, name, banned FROM players WHERE key_hash = ?", (player,)).fetchone()):
        return PublicNameAndBlocks()
    blocked = db.execute("SELECT key_hash FROM blocks JOIN players ON id = other_id WHERE player_id = ?", found[:1])
    blockers = db.execute("SELECT key_hash FROM blocks JOIN players ON id = player_id WHERE other_id = ?", found[:1])
    return PublicNameAndBlocks(
        found[1] or "", bool(found[2]), *(frozenset(key for (key,) in it) for it in (blocked, blockers))
    )


def profiles_at(db: Db, table: int) -> dict[str, PublicNameAndBlocks]:
    """Returns the profile of each player who hasn't left the table."""
    query = "SELECT key_hash FROM members JOIN players ON id = player_id WHERE table_id = ? AND gone IS NULL"
    return {player: profile(db, player) for (player,) in db.execute(query, (table,)).fetchall()}


def named_profile(db: Db, player: str) -> PublicNameAndBlocks:
    """Returns the player's profile, first giving them a random public name if they have none."""
    for tries in count():
        if (found := profile(db, player)).name:
            break
        least = 10 ** (2 + tries // 3)
        if named(db, name := f"{secrets.choice(_FRUIT)} {least + secrets.randbelow(9 * least)}") is None:
            set_name(db, player, name)
    return found


def named(db: Db, name: str) -> str | None:
    """Finds the player with that public name, or else with one that reads like it."""
    query = "SELECT key_hash FROM players WHERE name_key = :key OR name = :name ORDER BY name = :name DESC"
    found: str | None = first(db.execute(query, {"key": name_key(name), "name": name}))
    return found


def rename(db: Db, now: int, player: str, name: str) -> None:
    """Changes the player's public name, and posts a notice to their tables. Past deals keep the old name."""
    set_name(db, player, name)
    notices.post(db, now, player)


def set_name(db: Db, player: str, name: str) -> str:
    """Sets the player's public name, and returns it cleaned. Refuses one that reads like somebody else's."""
    name = clean_name(name)
    if is_marked(name) or name_key(name) in map(name_key, _RESERVED) or named(db, name) not in (None, player):
        raise Refusal(RefusalCode.NAME_TAKEN, "that name, or one that reads like it, is taken")
    update = "UPDATE players SET name = :name, name_key = :key WHERE id = :id AND coalesce(name, '') != :name"
    db.execute(update, {"name": name, "key": name_key(name), "id": player_id(db, player)})
    return name


def renew_name_keys(db: Db) -> None:
    """Works out every name's key afresh, for an upgrade. Where two now read alike, both people keep their names."""
    names = db.execute("SELECT id, name FROM players WHERE name IS NOT NULL ORDER BY id").fetchall()
    db.execute("UPDATE players SET name_key = NULL WHERE name IS NOT NULL")
    taken = set[str]()
    for player, name in names:
        key = name_key(name)
        unique_key = f"{key} {player}" if key in taken else key
        taken.add(key)
        db.execute("UPDATE players SET name_key = ? WHERE id = ?", (unique_key, player))


def block(db: Db, now: int, player: str, other: str, name: str) -> None:
    """Makes the player block another, whom they know by that name, and posts a notice to the player's tables."""
    who = player_id(db, player)
    if first(db.execute("SELECT count(*) FROM blocks WHERE player_id = ?", (who,))) >= MAX_BLOCKS:
        raise Refusal(RefusalCode.TOO_MANY_BLOCKS, f"a player may block {MAX_BLOCKS} others at most")
    insert = "INSERT INTO blocks SELECT ?, id, ? FROM players WHERE key_hash = ? ON CONFLICT DO NOTHING"
    db.execute(insert, (who, name, other))  # adds nothing if the other has just been erased
    notices.post(db, now, player)


def unblock(db: Db, now: int, player: str, number: int) -> None:
    """Lifts the player's block with that number, and posts a notice to their tables."""
    db.execute(f"DELETE FROM blocks WHERE player_id = {PLAYER} AND other_id = :it", {"player": player, "it": number})
    notices.post(db, now, player)


def blocks(db: Db, player: str) -> list[BlockedPlayer]:
    """Returns the people whom the player has blocked."""
    query = f"SELECT other_id, name FROM blocks WHERE player_id = {PLAYER} ORDER BY other_id"
    return [BlockedPlayer(*row) for row in db.execute(query, {"player": player})]
