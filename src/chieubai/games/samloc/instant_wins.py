"""Recognises the hands that win as soon as they are dealt (ăn trắng)."""

from chieubai.climbing.cards import RED, TWO, Cards, rank_counts
from chieubai.games.samloc.rules import Rules
from chieubai.games.samloc.sets import as_set, is_low_run

WAYS = {
    "ten_straight": "A straight of ten",
    "four_twos": "Four 2s",
    "one_colour": "Ten of one colour",
    "three_triples": "Three triples",
    "five_pairs": "Five pairs",
}
"""The ways to win at once, best first."""


def instant_win(hand: Cards, rules: Rules) -> str | None:
    """Return the best way in which the hand wins at once, if it does."""
    counts, whole = rank_counts(hand), as_set(hand)
    holds = {
        "ten_straight": whole and (rules.low_runs == "on" or not is_low_run(whole)),
        "four_twos": counts[TWO] == 4,
        "one_colour": hand & RED in (0, hand),
        "three_triples": sum(count >= 3 for count in counts) == 3,
        "five_pairs": sum(count // 2 for count in counts) == 5,
    }
    return next((way for way in WAYS if holds[way] and rules.instant_wins == "on"), None)
