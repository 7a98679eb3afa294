"""Queries for ratings and the leaderboard."""

from collections.abc import Collection

from chieubai.store.models import LeaderboardRow
from chieubai.store.rating_model import ESTABLISHED, RatingEstimate, after_deal
from chieubai.store.sql.db import IS_ERASED, PLAYER, Db
from chieubai.table.replies import Rating


def rate_deal(db: Db, deal: int, game: str, idle_seats: Collection[int]) -> None:
    """Rates the people who were dealt in, if there were two or more.

    For someone who made no move, the deal can only lower the rating, and doesn't count towards the leaderboard.
    """
    query = "SELECT player_id, seat, coins FROM seats WHERE deal_id = ? AND player_id IS NOT NULL ORDER BY player_id"
    if len(people := db.execute(query, (deal,)).fetchall()) >= 2:
        _rate(db, deal, game, people, idle_seats)
    erased = f"SELECT id FROM seats JOIN players ON id = player_id WHERE deal_id = ? AND {IS_ERASED}"
    for (player,) in db.execute(erased, (deal,)).fetchall():  # their rating was kept only for this deal
        db.execute("DELETE FROM ratings WHERE player_id = ?", (player,))
        forget = "UPDATE seats SET player_id = NULL, rating = NULL, rating_change = NULL"
        db.execute(f"{forget} WHERE deal_id = ? AND player_id = ?", (deal, player))


def _rate(db: Db, deal: int, game: str, people: list[tuple[int, int, int]], idle_seats: Collection[int]) -> None:
    this, skills = "WHERE player_id = ? AND game = ?", []
    count = """
        INSERT INTO ratings VALUES (?, ?, ?, ?, ?, NULL)
        ON CONFLICT (player_id, game) DO UPDATE SET deals = ratings.deals + excluded.deals"""
    for player, seat, _ in people:
        # This comes first, so that the row is locked before it is read.
        db.execute(count, (player, game, *RatingEstimate(), int(seat not in idle_seats)))
        skills.append(RatingEstimate(*db.execute(f"SELECT mu, sigma FROM ratings {this}", (player, game)).fetchone()))
    for (player, seat, _), old, new in zip(people, skills, after_deal(skills, [it[2] for it in people]), strict=True):
        if seat in idle_seats:
            new = RatingEstimate(min(new.mu, old.mu), old.sigma)
        db.execute(f"UPDATE ratings SET mu = ?, sigma = ? {this}", (*new, player, game))
        update_leaderboard_entry(db, player)
        note = "UPDATE seats SET rating = ?, rating_change = ? WHERE deal_id = ? AND seat = ?"
        db.execute(note, (round(new.mu), round(new.mu) - round(old.mu), deal, seat))


def update_leaderboard_entry(db: Db, player: int) -> None:
    """Puts the player on the leaderboards that they belong on, and takes them off the others."""
    ranked = "CASE WHEN deals >= ? AND NOT (SELECT banned FROM players WHERE id = player_id) THEN mu END"
    db.execute(f"UPDATE ratings SET ranked = {ranked} WHERE player_id = ?", (ESTABLISHED, player))


def player_ratings(db: Db, player: str) -> dict[str, Rating]:
    """Returns the player's rating in each game that they have one for."""
    query = f"SELECT game, mu, deals FROM ratings WHERE player_id = {PLAYER}"
    return {game: _rating(*found) for game, *found in db.execute(query, {"player": player})}


def table_ratings(db: Db, table: int) -> dict[int, Rating]:
    """Returns the rating of each person at the table, if it is public."""
    query = """
        SELECT person, mu, deals FROM tables JOIN members ON table_id = id
            JOIN ratings ON ratings.player_id = members.player_id AND ratings.game = tables.game
        WHERE id = ? AND public AND gone IS NULL"""
    return {person: _rating(*found) for person, *found in db.execute(query, (table,))}


def leaderboard(db: Db, game: str, most: int) -> list[LeaderboardRow]:
    """Returns a game's established players, best first. Its time depends on `most` alone."""
    query = """
        SELECT (SELECT name FROM players WHERE id = player_id), mu, deals FROM ratings
        WHERE game = ? AND ranked IS NOT NULL ORDER BY ranked DESC LIMIT ?"""
    found = [(name, _rating(mu, deals)) for name, mu, deals in db.execute(query, (game, most))]
    points = [rating.points for _, rating in found]
    return [LeaderboardRow(points.index(rating.points) + 1, name, rating) for name, rating in found]


def _rating(mu: float, deals: int) -> Rating:
    return Rating(round(mu), deals, deals >= ESTABLISHED)
