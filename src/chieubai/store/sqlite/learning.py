"""What the coach keeps of a player: marks, daily deals and puzzles."""

from collections.abc import Mapping
from sqlite3 import Connection

import msgspec

from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Marks, Mistake
from chieubai.game.deal import Outcome
from chieubai.store.sqlite.tables import PLAYER, as_json, player_id

read_mistakes = msgspec.json.Decoder(list[Mistake]).decode

_THEIR_DEALS = f"seats JOIN deals ON id = deal_id WHERE player_id = {PLAYER} AND listed = 1 AND game = :game"


def keep_marks(db: Connection, deal: int, seat: int, marks: Marks) -> None:
    update = "UPDATE seats SET loss = ?, mistakes = ?, unaided = ?, unaided_loss = ? WHERE deal_id = ? AND seat = ?"
    db.execute(update, (marks.loss, as_json(marks.mistakes), marks.unaided, marks.unaided_loss, deal, seat))


def results(db: Connection, player: str, game: str) -> list[Result]:
    query = f"""
        SELECT place, cards, prizes, coins, loss, mistakes, unaided, unaided_loss, iif(mode = 'own', coins + (
            SELECT coalesce(sum(amount), 0) FROM transfers WHERE deal_id = id AND payer IS NULL AND payee = account
        ), NULL) FROM {_THEIR_DEALS} AND played ORDER BY deal_id"""
    rows = db.execute(query, {"player": player, "game": game})
    return [Result(Outcome(*row[:4]), row[8], _marks(*row[4:8]) if row[5] else None) for row in rows]


def recent_marks(db: Connection, player: str, game: str, most: int) -> list[Marks]:
    query = f"""
        SELECT loss, mistakes, unaided, unaided_loss FROM {_THEIR_DEALS} AND unaided > 0
        ORDER BY deal_id DESC LIMIT :most"""
    return [_marks(*row) for row in db.execute(query, {"player": player, "game": game, "most": most})][::-1]


def daily_coins(db: Connection, player: str, game: str) -> dict[int, int]:
    query = f"""
        SELECT number, coins FROM tables JOIN deals ON table_id = tables.id
            JOIN seats ON deal_id = deals.id AND +player_id = owner
        WHERE owner = {PLAYER} AND tables.game = :game AND tables.mode = 'daily' AND listed AND NOT void"""
    return dict(db.execute(query, {"player": player, "game": game}))


def attempts(db: Connection, player: str) -> dict[str, Attempt]:
    query = f"SELECT puzzle, day, solved, run FROM attempts WHERE player_id = {PLAYER} ORDER BY id"
    return {name: Attempt(day, bool(solved), run) for name, day, solved, run in db.execute(query, {"player": player})}


def keep_attempts(db: Connection, player: str, tried: Mapping[str, Attempt]) -> None:
    who = player_id(db, player)
    rows = [(who, name, it.day, it.solved, it.run) for name, it in tried.items()]
    db.executemany("REPLACE INTO attempts VALUES (NULL, ?, ?, ?, ?, ?)", rows)


def _marks(loss: float, mistakes: str, unaided: float | None, unaided_loss: float | None) -> Marks:
    return Marks(loss, read_mistakes(mistakes), unaided or 0, unaided_loss or 0)
