"""What the coach keeps of a player: marks, daily deals and puzzles."""

from collections.abc import Mapping

import msgspec

from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Marks, Mistake
from chieubai.game.deal import Outcome
from chieubai.store.sql.db import PLAYER, Db, as_json
from chieubai.store.sql.players import player_id

read_mistakes = msgspec.json.Decoder(list[Mistake]).decode

_THEIR_DEALS = f"seats JOIN deals ON id = deal_id WHERE player_id = {PLAYER} AND listed = TRUE AND game = :game"


def keep_marks(db: Db, deal: int, seat: int, marks: Marks) -> None:
    update = "UPDATE seats SET loss = ?, mistakes = ?, unaided = ?, unaided_loss = ? WHERE deal_id = ? AND seat = ?"
    db.execute(update, (marks.loss, as_json(marks.mistakes), marks.unaided, marks.unaided_loss, deal, seat))


def results(db: Db, player: str, game: str) -> list[Result]:
    query = f"""
        SELECT place, cards, prizes, coins, loss, mistakes, unaided, unaided_loss, CASE mode WHEN 'own' THEN coins + (
            SELECT coalesce(sum(amount), 0) FROM transfers WHERE deal_id = id AND payer IS NULL AND payee = account
        ) END FROM {_THEIR_DEALS} AND played ORDER BY deal_id"""
    rows = db.execute(query, {"player": player, "game": game})
    return [Result(Outcome(*row[:4]), row[8], _marks(*row[4:8]) if row[5] else None) for row in rows]


def recent_marks(db: Db, player: str, game: str, most: int) -> list[Marks]:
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
    query = f"SELECT puzzle, day, solved, run FROM attempts WHERE player_id = {PLAYER} ORDER BY id"
    return {name: Attempt(day, bool(solved), run) for name, day, solved, run in db.execute(query, {"player": player})}


def keep_attempts(db: Db, player: str, tried: Mapping[str, Attempt]) -> None:
    who = player_id(db, player)
    rows = [(who, name, it.day, it.solved, it.run) for name, it in tried.items()]
    db.executemany("DELETE FROM attempts WHERE player_id = ? AND puzzle = ?", [row[:2] for row in rows])
    insert = "INSERT INTO attempts (player_id, puzzle, day, solved, run) VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING"
    db.executemany(insert, rows)


def _marks(loss: float, mistakes: str, unaided: float | None, unaided_loss: float | None) -> Marks:
    return Marks(loss, read_mistakes(mistakes), unaided or 0, unaided_loss or 0)
