"""The coach's facts and puzzles for Tứ Sắc."""

from pathlib import Path

from chieubai.coach.facts import Coach
from chieubai.games.tusac.coach import facts, possible
from chieubai.games.tusac.cpu import HARD

COACH = Coach(
    HARD,
    facts.FATES,
    facts.differences,
    facts.hand_left,
    facts.alike,
    possible.endings,
    possible.proofs,
    small_loss=0.7,
    coins_a_log_odd=0.135,
    level_losses=(5.1, 1.2),
    prizes=(112, 16),  # the Tướng
    puzzles=Path(__file__).with_name("puzzles.jsonl"),
    stakes=facts.stakes,
    certain=facts.going_out,
)
