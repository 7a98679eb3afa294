"""This package gives the coach its reasons, its limits and its puzzles for Phỏm."""

from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.games.phom.coach import endings, move_differences
from chieubai.games.phom.cpu import HARD

COACH = Coach(
    HARD,
    differences=move_differences.differences,
    hand_left=move_differences.hand_left,
    alike=move_differences.alike,
    endings=endings.endings,
    proofs=endings.proofs,
    certain=endings.going_out,
    small_loss=1.0,
    coins_a_log_odd=0.2,
    level_losses=(8.2, 2.7),
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
