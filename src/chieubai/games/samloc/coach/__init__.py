"""This package gives the coach its reasons, its limits and its puzzles for Sâm lốc."""

from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.games.samloc.coach import endings, move_differences
from chieubai.games.samloc.cpu import HARD

COACH = Coach(
    HARD,
    differences=move_differences.differences,
    hand_left=move_differences.hand_left,
    alike=move_differences.alike,
    endings=endings.endings,
    proofs=endings.proofs,
    obvious=move_differences.obvious,
    small_loss=1.2,
    coins_a_log_odd=0.25,
    level_losses=(5.0, 2.7),
    prizes=(52, 4),  # the 2s
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
