"""What the coach keeps of a player: marks, daily deals and puzzles."""

from collections.abc import Mapping

import msgspec

from chieubai.coach.judgement import Judgement
from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Mistake, ReviewTotals
from chieubai.core.deal import Outcome
from chieubai.store.sql.db import PLAYER, Db, as_json, first
from chieubai.store.sql.players import player_id

read_mistakes = msgspec.json.Decoder(list[Mistake]).decode

_THEIR_DEALS = f"seats JOIN deals ON id = deal_id WHERE player_id = {PLAYER} AND listed = TRUE AND game = :game"


def keep_marks(db: Db, deal: int, seat: int, marks: ReviewTotals) -> None:
    # This comes first, since it locks the row against a deep review that is being kept at the same time.
    update = """
        UPDATE seats SET unaided = coalesce(unaided, ?), unaided_loss = coalesce(unaided_loss, ?)
        WHERE deal_id = ? AND seat = ?"""
    db.execute(update, (marks.unaided, marks.unaided_loss, deal, seat))
    if not db.execute("SELECT 1 FROM deep_reviews WHERE deal_id = ? AND seat = ?", (deal, seat)).fetchone():
        _keep_grades(db, deal, seat, marks)


def keep_deep_review(db: Db, deal: int, seat: int, judgements: Mapping[int, Judgement], marks: ReviewTotals) -> None:
    insert = """
        INSERT INTO deep_reviews SELECT deal_id, seat, ? FROM seats
        WHERE deal_id = ? AND seat = ? AND player_id IS NOT NULL ON CONFLICT DO NOTHING"""
    if db.execute(insert, (as_json(judgements), deal, seat)).rowcount:
        _keep_grades(db, deal, seat, marks)


def deep_review(db: Db, deal: int, seat: int) -> dict[int, Judgement] | None:
    text = first(db.execute("SELECT judgements FROM deep_reviews WHERE deal_id = ? AND seat = ?", (deal, seat)))
    return None if text is None else msgspec.json.decode(text, type=dict[int, Judgement])


def _keep_grades(db: Db, deal: int, seat: int, marks: ReviewTotals) -> None:
    update = "UPDATE seats SET loss = ?, mistakes = ? WHERE deal_id = ? AND seat = ? AND listed"
    db.execute(update, (marks.loss, as_json(marks.mistakes), deal, seat))


def results(db: Db, player: str, game: str) -> list[Result]:
    query = f"""
        SELECT place, cards, prizes, coins, loss, mistakes, unaided, unaided_loss, CASE mode WHEN 'own' THEN coins + (
            SELECT coalesce(sum(amount), 0) FROM transfers WHERE deal_id = id AND payer IS NULL AND payee = account
        ) END, void FROM {_THEIR_DEALS} AND played ORDER BY deal_id"""
    rows = db.execute(query, {"player": player, "game": game})
    return [Result(Outcome(*row[:4]), row[8], _marks(*row[4:8]) if row[5] else None, bool(row[9])) for row in rows]


def recent_marks(db: Db, player: str, game: str, most: int) -> list[ReviewTotals]:
    query = f"""
        SELECT loss, mistakes, unaided, unaided_loss FROM {_THEIR_DEALS} AND unaided > 0
        ORDER BY deal_id DESC LIMIT :most"""
    return [_marks(*row) for row in db.execute(query, {"player": player, "game": game, "most": most})][::-1]


def daily_coins(db: Db, player: str, game: str) -> dict[int, int]:
    query = f"""
        SELECT number, coins FROM tables JOIN deals ON table_id = tables.id
            JOIN seats ON deal_id = deals.id AND +player_id = owner
        WHERE owner = {PLAYER} AND tables.game = :game AND tables.mode = 'daily' AND listed AND NOT void"""
    return dict(db.execute(query, {"player": player, "game": game}).fetchall())


def attempts(db: Db, player: str) -> dict[str, Attempt]:
    query = f"SELECT puzzle, day, solved, run, shown_on FROM attempts WHERE player_id = {PLAYER} ORDER BY id"
    rows = db.execute(query, {"player": player})
    return {name: Attempt(day, bool(solved), run, shown_on) for name, day, solved, run, shown_on in rows}


def keep_attempts(db: Db, player: str, tried: Mapping[str, Attempt]) -> None:
    who = player_id(db, player)
    rows = [(who, name, it.day, it.solved, it.run, it.shown_on) for name, it in tried.items()]
    db.executemany("DELETE FROM attempts WHERE player_id = ? AND puzzle = ?", [row[:2] for row in rows])
    insert = """
        INSERT INTO attempts (player_id, puzzle, day, solved, run, shown_on) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    db.executemany(insert, rows)


def _marks(loss: float, mistakes: str, unaided: float | None, unaided_loss: float | None) -> ReviewTotals:
    return ReviewTotals(loss, read_mistakes(mistakes), unaided or 0, unaided_loss or 0)
