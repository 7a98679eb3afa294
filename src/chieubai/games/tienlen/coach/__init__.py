"""This package gives the coach its reasons, its limits and its puzzles for Tiến lên."""

from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.games.tienlen.coach import endings, move_differences
from chieubai.games.tienlen.cpu import HARD
from chieubai.games.tienlen.cpu.endgame_solver import proofs

COACH = Coach(
    HARD,
    differences=move_differences.differences,
    hand_left=move_differences.hand_left,
    alike=move_differences.alike,
    endings=endings.endings,
    proofs=proofs,
    small_loss=1.5,
    coins_a_log_odd=0.44,
    level_losses=(12.5, 5.6),
    prizes=(52, 4),  # the 2s
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
