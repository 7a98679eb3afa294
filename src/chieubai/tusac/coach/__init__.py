"""The coach's facts and puzzles for Tứ Sắc."""

from pathlib import Path

from chieubai.coach.facts import Coach
from chieubai.tusac.coach import facts
from chieubai.tusac.cpu import HARD

COACH = Coach(
    HARD,
    facts.faults,
    facts.merits,
    facts.alike,
    facts.theme,
    small_loss=0.7,
    prizes=(112, 16),  # the Tướng
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
