"""The coach's facts and puzzles for Tiến lên."""

from pathlib import Path

from chieubai.coach.facts import Coach
from chieubai.games.tienlen.coach import facts, possible
from chieubai.games.tienlen.cpu import HARD
from chieubai.games.tienlen.cpu.endings import proofs

COACH = Coach(
    HARD,
    facts.FATES,
    facts.differences,
    facts.hand_left,
    facts.alike,
    possible.endings,
    proofs,
    small_loss=1.5,
    coins_a_log_odd=0.44,
    level_losses=(12.5, 5.6),
    prizes=(52, 4),  # the 2s
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
)
