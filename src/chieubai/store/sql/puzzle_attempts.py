"""Queries for a player's attempts at puzzles."""

from collections.abc import Mapping

from chieubai.coach.puzzles import PuzzleAttemptSummary
from chieubai.store.sql.db import PLAYER, Db
from chieubai.store.sql.players import player_id


def attempts(db: Db, player: str) -> dict[str, PuzzleAttemptSummary]:
    """Returns the player's last attempt at each puzzle, by the puzzle's name. The latest come last."""
    query = f"SELECT puzzle, day, solved, run, shown_on FROM attempts WHERE player_id = {PLAYER} ORDER BY id"
    rows = db.execute(query, {"player": player})
    return {name: PuzzleAttemptSummary(day, bool(solved), run, shown_on) for name, day, solved, run, shown_on in rows}


def save_attempts(db: Db, player: str, tried: Mapping[str, PuzzleAttemptSummary]) -> None:
    """Saves the attempts, in place of any earlier ones at the same puzzles."""
    who = player_id(db, player)
    rows = [(who, name, it.day, it.solved, it.run, it.shown_on) for name, it in tried.items()]
    db.executemany("DELETE FROM attempts WHERE player_id = ? AND puzzle = ?", [row[:2] for row in rows])
    insert = """
        INSERT INTO attempts (player_id, puzzle, day, solved, run, shown_on) VALUES (?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    db.executemany(insert, rows)
