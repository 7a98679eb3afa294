"""Queries that create and load tables."""

import msgspec

from chieubai.coach.daily import day_of
from chieubai.core.deal import SeatOutcome
from chieubai.core.events import Transfer
from chieubai.core.record import Record
from chieubai.store.models import DAY_S
from chieubai.store.sql.db import PLAYER, Db
from chieubai.store.sql.players import player_id
from chieubai.store.sql.saving import insert_table
from chieubai.store.sql.table_codes import table_with
from chieubai.table.match import Match
from chieubai.table.room import Person, Room
from chieubai.table.saved import AssistedMove, LobbyListing, Mode, SavedDeal, SavedTable, Settings

_ANY_NUMBER = 2**31 - 1


def read_aids(text: str | None) -> tuple[AssistedMove, ...] | None:
    """Decodes a deal's `aids` column."""
    return None if text is None else msgspec.json.decode(text, type=tuple[AssistedMove, ...])


def open_own_table(db: Db, now: int, player: str, game: str, mode: Mode) -> SavedTable:
    """Loads the player's table for that game and mode, creating it on first use.

    A practice or guided table has the settings of the player's own table, unless its own were changed since. A daily
    table has its latest deal up to today, so a clock that was once ahead does no lasting harm.
    """
    this = player_id(db, player), game, mode
    query = "SELECT id, active_at FROM tables WHERE owner = ? AND game = ? AND mode = ?"
    if not (found := db.execute(query, this).fetchone()):
        insert = "INSERT INTO tables (owner, game, mode, active_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING"
        db.execute(insert, (*this, now))
        found = db.execute(query, this).fetchone()
    table, active_at = found
    if now - active_at > DAY_S:  # so that it isn't deleted while they have it open
        db.execute("UPDATE tables SET active_at = ? WHERE id = ?", (now, table))
    if mode == "daily":
        _reopen_voided_early(db, table, day_of(now))
    return load(db, table, day_of(now))


def _reopen_voided_early(db: Db, table: int, today: int) -> None:
    """Puts the latest daily deal up to today back in hand, if a clock that was ahead voided it for a later one."""
    query = "SELECT id, void, record FROM deals WHERE table_id = ? AND number <= ? ORDER BY number DESC LIMIT 1"
    deal, void, record = db.execute(query, (table, today)).fetchone() or (None, False, "")
    if not void:
        return
    in_hand = record.replace(Record({"Void": "yes"}).text(), "")
    db.execute("UPDATE deals SET void = FALSE, digest = NULL, record = ? WHERE id = ?", (in_hand, deal))
    db.execute("DELETE FROM deep_reviews WHERE deal_id = ?", (deal,))
    reopen = """
        UPDATE seats SET listed = FALSE, place = NULL, cards = NULL, prizes = NULL, coins = NULL, loss = NULL,
            mistakes = NULL, unaided = NULL, unaided_loss = NULL WHERE deal_id = ?"""
    db.execute(reopen, (deal,))


def own_tables(db: Db, player: str) -> list[SavedTable]:
    """Loads the player's tables of mode `own`, the one with the latest deal first. It creates none."""
    query = f"""
        SELECT id FROM tables WHERE owner = {PLAYER} AND mode = 'own'
        ORDER BY (SELECT id FROM deals WHERE table_id = tables.id ORDER BY number DESC LIMIT 1) DESC NULLS LAST"""
    return [load(db, table) for (table,) in db.execute(query, {"player": player}).fetchall()]


def create_shared_table(db: Db, now: int, settings: Settings, room: Room, listing: LobbyListing | None = None) -> str:
    """Creates a shared table, and returns its code."""
    return insert_table(db, now, SavedTable(0, "shared", room.game, settings, room, listing=listing))


def load_shared_table(db: Db, code: str) -> SavedTable | None:
    """Loads a shared table by any code that it has had."""
    return None if (table := table_with(db, code)) is None else load(db, table)


def load(db: Db, table: int, today: int = 0) -> SavedTable:
    """Loads a table by its id. A daily table needs `today`, since its deals of later days are left out."""
    query = """
        SELECT this.mode, this.game, coalesce(this.settings, own.settings, '{}'), this.company, this.match,
            this.free_seats, this.here, this.version
        FROM tables this LEFT JOIN tables own ON own.owner = this.owner AND own.game = this.game AND own.mode = 'own'
        WHERE this.id = ?"""
    mode, game, settings, room_text, match, free_seats, here, version = db.execute(query, (table,)).fetchone()
    room, seen = None, {}
    if mode == "shared":
        room = msgspec.json.decode(room_text or "", type=Room)
        query = """
            SELECT person, key_hash, members.name, seat, watching, gone, bot, public_name, seen_at
            FROM members JOIN players ON id = player_id WHERE table_id = ? ORDER BY person"""
        for person, player, name, seat, watching, gone, bot, public_name, seen_at in db.execute(query, (table,)):
            room.people.append(Person(person, player, name, seat, bool(watching), gone, bool(bot), bool(public_name)))
            seen[person] = float(seen_at)
    purses = dict(db.execute("SELECT account, coins FROM purses WHERE table_id = ?", (table,)).fetchall())
    chosen = msgspec.json.decode(settings, type=Settings)
    in_match = msgspec.json.decode(match, type=Match) if match else None
    listing = LobbyListing(free_seats, msgspec.json.decode(here, type=tuple[int, ...])) if here else None
    deal = _latest_deal(db, table, today if mode == "daily" else _ANY_NUMBER)
    return SavedTable(table, mode, game, chosen, room, seen, purses, deal, in_match, listing, version)


def _latest_deal(db: Db, table: int, up_to: int) -> SavedDeal | None:
    query = """
        SELECT id, number, record, played, level, aids FROM deals WHERE table_id = ? AND number <= ?
        ORDER BY number DESC LIMIT 1"""
    if not (found := db.execute(query, (table, up_to)).fetchone()):
        return None
    deal, number, record, played, level, aids = found
    query = "SELECT account, place, cards, prizes, coins FROM seats WHERE deal_id = ? ORDER BY seat"
    seats = db.execute(query, (deal,)).fetchall()
    outcomes = [SeatOutcome(*outcome) for _, *outcome in seats if outcome[-1] is not None] or None
    query = "SELECT payer, payee, amount, reason, cards FROM transfers WHERE deal_id = ? ORDER BY position"
    paid = db.execute(query, (deal,)).fetchall()
    transfers = [Transfer(*row) for row in paid if row[0] is not None]
    refills = {payee: amount for payer, payee, amount, *_ in paid if payer is None}
    accounts = tuple(account for account, *_ in seats)
    return SavedDeal(number, record, accounts, transfers, refills, bool(played), level, read_aids(aids), outcomes)
