"""The coach's facts and puzzles for Tiến lên."""

from pathlib import Path

from chieubai.coach.facts import Coach
from chieubai.tienlen.coach import facts
from chieubai.tienlen.cpu import HARD

COACH = Coach(
    HARD,
    facts.faults,
    facts.merits,
    facts.alike,
    facts.theme,
    small_loss=1.5,
    prizes=(52, 4),  # the 2s
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
