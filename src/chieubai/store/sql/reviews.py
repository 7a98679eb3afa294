"""Queries for the coach's reviews of a player's deals, and for the results that their progress is drawn from."""

from collections.abc import Mapping

import msgspec

from chieubai.coach.grading import GradedMove
from chieubai.coach.progress import DealResult
from chieubai.coach.review import Mistake, ReviewTotals
from chieubai.core.deal import SeatOutcome
from chieubai.store.sql.db import PLAYER, Db, as_json, first

read_mistakes = msgspec.json.Decoder(list[Mistake]).decode

_THEIR_DEALS = f"seats JOIN deals ON id = deal_id WHERE player_id = {PLAYER} AND listed = TRUE AND game = :game"


def save_review_totals(db: Db, deal: int, seat: int, totals: ReviewTotals) -> None:
    """Saves a quick review's totals. A deal's share in skill is set only once, and a deep review's grades stand."""
    # This comes first, since it locks the row against a deep review that is being kept at the same time.
    update = """
        UPDATE seats SET unaided = coalesce(unaided, ?), unaided_loss = coalesce(unaided_loss, ?)
        WHERE deal_id = ? AND seat = ?"""
    db.execute(update, (totals.unaided, totals.unaided_loss, deal, seat))
    if not db.execute("SELECT 1 FROM deep_reviews WHERE deal_id = ? AND seat = ?", (deal, seat)).fetchone():
        _save_grades(db, deal, seat, totals)


def save_deep_review(db: Db, deal: int, seat: int, judgements: Mapping[int, GradedMove], totals: ReviewTotals) -> None:
    """Saves a deep review, unless there is one.

    Its loss and mistakes replace the quick review's; skill is unchanged.
    """
    insert = """
        INSERT INTO deep_reviews SELECT deal_id, seat, ? FROM seats
        WHERE deal_id = ? AND seat = ? AND player_id IS NOT NULL ON CONFLICT DO NOTHING"""
    if db.execute(insert, (as_json(judgements), deal, seat)).rowcount:
        _save_grades(db, deal, seat, totals)


def deep_review(db: Db, deal: int, seat: int) -> dict[int, GradedMove] | None:
    """Returns the saved deep review: each choice's judgement, by how many moves came before it."""
    text = first(db.execute("SELECT judgements FROM deep_reviews WHERE deal_id = ? AND seat = ?", (deal, seat)))
    return None if text is None else msgspec.json.decode(text, type=dict[int, GradedMove])


def _save_grades(db: Db, deal: int, seat: int, totals: ReviewTotals) -> None:
    update = "UPDATE seats SET loss = ?, mistakes = ? WHERE deal_id = ? AND seat = ? AND listed"
    db.execute(update, (totals.loss, as_json(totals.mistakes), deal, seat))


def results(db: Db, player: str, game: str) -> list[DealResult]:
    """Returns the result of each past deal that the player played, void ones too, in order."""
    query = f"""
        SELECT place, cards, prizes, coins, loss, mistakes, unaided, unaided_loss, CASE mode WHEN 'own' THEN coins + (
            SELECT coalesce(sum(amount), 0) FROM transfers WHERE deal_id = id AND payer IS NULL AND payee = account
        ) END, void FROM {_THEIR_DEALS} AND played ORDER BY deal_id"""
    rows = db.execute(query, {"player": player, "game": game})
    return [
        DealResult(SeatOutcome(*row[:4]), row[8], _totals(*row[4:8]) if row[5] else None, bool(row[9])) for row in rows
    ]


def recent_review_totals(db: Db, player: str, game: str, most: int) -> list[ReviewTotals]:
    """Returns the totals of the player's latest deals that had an unaided choice, in order."""
    query = f"""
        SELECT loss, mistakes, unaided, unaided_loss FROM {_THEIR_DEALS} AND unaided > 0
        ORDER BY deal_id DESC LIMIT :most"""
    return [_totals(*row) for row in db.execute(query, {"player": player, "game": game, "most": most})][::-1]


def daily_coins(db: Db, player: str, game: str) -> dict[int, int]:
    """Returns the player's coins for each day whose daily deal they finished."""
    query = f"""
        SELECT number, coins FROM tables JOIN deals ON table_id = tables.id
            JOIN seats ON deal_id = deals.id AND +player_id = owner
        WHERE owner = {PLAYER} AND tables.game = :game AND tables.mode = 'daily' AND listed AND NOT void"""
    return dict(db.execute(query, {"player": player, "game": game}).fetchall())


def _totals(loss: float, mistakes: str, unaided: float | None, unaided_loss: float | None) -> ReviewTotals:
    return ReviewTotals(loss, read_mistakes(mistakes), unaided or 0, unaided_loss or 0)
