"""Queries for the past deals of a player or a table, and for the shared tables that a player has joined."""

import msgspec

from chieubai.core.deal import SeatOutcome
from chieubai.store.models import JoinedTable, PastDeal, RatingChange
from chieubai.store.sql.db import MAX_ROW_ID, PLAYER, Db, record_digest
from chieubai.store.sql.reviews import read_mistakes
from chieubai.store.sql.saving import insert_table
from chieubai.store.sql.tables import read_aids
from chieubai.table.player_names import shown_name
from chieubai.table.replies import DealScore
from chieubai.table.room import Room
from chieubai.table.saved import SavedTable


def scoreboard(db: Db, table: int, before: int, most: int) -> list[DealScore]:
    """Returns the coins of the table's latest deals before that number, oldest first."""
    query = """
        SELECT number, void, account, coalesce(coins, 0) FROM seats JOIN (
            SELECT id, number, void FROM deals WHERE table_id = ? AND number < ? ORDER BY number DESC LIMIT ?
        ) latest ON id = deal_id ORDER BY number, seat"""
    scores: dict[int, DealScore] = {}
    for number, void, account, coins in db.execute(query, (table, before, most)):
        scores.setdefault(number, DealScore(number, {}, bool(void))).coins[account] = coins
    return list(scores.values())


def shared_tables(db: Db, player: str, most: int) -> list[JoinedTable]:
    """Returns the shared tables that the player hasn't left, latest first."""
    query = f"""
        SELECT id, person, code, game, active_at, company,
            (SELECT digest IS NULL FROM deals WHERE table_id = tables.id ORDER BY number DESC LIMIT 1)
        FROM members JOIN tables ON id = table_id
        WHERE player_id = {PLAYER} AND gone IS NULL
        ORDER BY active_at DESC, id DESC LIMIT :most"""
    others = "SELECT name, bot FROM members WHERE table_id = ? AND person != ? AND gone IS NULL ORDER BY person"
    rows, found = db.execute(query, {"player": player, "most": most}).fetchall(), []
    for table, person, code, game, active_at, room, in_hand in rows:
        names = [shown_name(*it) for it in db.execute(others, (table, person))]
        title = msgspec.json.decode(room, type=Room).title
        found.append(JoinedTable(code, game, names, active_at, title, bool(in_hand)))
    return found


def past_deals(db: Db, player: str, before: int | None, most: int) -> list[PastDeal]:
    """Returns the player's past deals from before that id, latest first. Its time depends on `most` alone."""
    values = {"player": player, "before": MAX_ROW_ID if before is None else before, "most": most}
    # Both ids are bounded, or PostgreSQL may merge the two tables from their last rows for every page.
    return _past_deals(db, f"player_id = {PLAYER} AND listed = TRUE AND deal_id < :before AND id < :before", values)


def deals_with_mistakes(db: Db, player: str, most: int) -> list[PastDeal]:
    """Returns the player's deals whose review found a mistake, latest first."""
    return _past_deals(db, f"player_id = {PLAYER} AND mistakes != '[]'", {"player": player, "most": most})


def find_deal(db: Db, player: str, record: str, seat: int) -> PastDeal | None:
    """Returns the past deal with that record, if the player played it in that seat."""
    # The + keeps SQLite from going through all of the player's deals, when the digest names the one.
    named = f"digest = :digest AND seat = :seat AND (listed OR mode = 'practice') AND +player_id = {PLAYER}"
    values = {"digest": record_digest(record), "seat": seat, "player": player, "most": 100}
    found = [deal for deal in _past_deals(db, named, values) if deal.record == record]
    return min(found, key=lambda deal: deal.mode == "practice", default=None)  # practice may have repeated a real one


def add_guest_deal(db: Db, player: str, seat: int, played_at: int, table: SavedTable) -> None:
    """Saves a table that holds one deal which the player played at someone else's phone, unless they have that deal."""
    if table.deal and not find_deal(db, player, table.deal.record, seat):
        insert_table(db, played_at, table)


def unreviewed_deals(db: Db, player: str, among: int) -> list[PastDeal]:
    """Returns those of the player's latest `among` deals that were played and have no review, latest first."""
    latest = f"SELECT deal_id FROM seats WHERE player_id = {PLAYER} AND listed = TRUE ORDER BY deal_id DESC LIMIT :most"
    unreviewed = f"deal_id IN ({latest}) AND +player_id = {PLAYER} AND played AND unaided IS NULL"
    return _past_deals(db, unreviewed, {"player": player, "most": among})


def _past_deals(db: Db, condition: str, values: dict[str, object]) -> list[PastDeal]:
    query = f"""
        SELECT id, game, mode, dealt_at, record, level, aids, seat, place, cards, prizes, coins, loss, mistakes,
            rating, rating_change
        FROM seats JOIN deals ON id = deal_id WHERE {condition} ORDER BY deal_id DESC LIMIT :most"""
    deals = []
    for *facts, aids, seat, place, cards, prizes, coins, loss, mistakes, rating, change in db.execute(query, values):
        mistakes_found, rated = (
            mistakes and read_mistakes(mistakes),
            None if rating is None else RatingChange(rating, change),
        )
        facts += read_aids(aids), seat, SeatOutcome(place, cards, prizes, coins), loss, mistakes_found, rated
        deals.append(PastDeal(*facts))
    return deals
