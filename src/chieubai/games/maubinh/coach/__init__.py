"""This package gives the coach its reasons and its puzzles for Mậu binh."""

from pathlib import Path

from chieubai.coach.game_coach import Coach
from chieubai.games.maubinh.coach import move_differences
from chieubai.games.maubinh.cpu import HARD
from chieubai.games.maubinh.cpu.hard import outline

COACH = Coach(
    HARD,
    differences=move_differences.differences,
    hand_left=move_differences.hand_left,
    alike=outline,
    small_loss=1.5,
    level_losses=(26.0, 3.1),
    prizes=(52, 4),  # the aces
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
