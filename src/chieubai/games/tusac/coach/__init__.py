"""This package gives the coach its reasons, its limits and its puzzles for Tứ Sắc."""

from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.games.tusac.coach import endings, move_differences
from chieubai.games.tusac.cpu import HARD

COACH = Coach(
    HARD,
    differences=move_differences.differences,
    hand_left=move_differences.hand_left,
    endings=endings.endings,
    proofs=endings.proofs,
    small_loss=0.7,
    coins_a_log_odd=0.135,
    level_losses=(5.1, 1.2),
    prizes=(112, 16),  # the Tướng
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
    stakes=move_differences.stakes,
    certain=move_differences.going_out,
)
