"""Hands that win straight after the deal (tới trắng)."""

from chieubai.tienlen.cards import TWO, Cards, rank_counts


def instant_wins(hand: Cards) -> list[str]:
    """Each way in which the hand wins, rarest first."""
    counts = rank_counts(hand)
    ways = {
        "dragon": all(counts[:TWO]),
        "five_pairs_run": any(min(counts[low : low + 5]) >= 2 for low in range(TWO - 4)),
        "four_twos": counts[TWO] == 4,
        "six_pairs": sum(count // 2 for count in counts) >= 6,
    }
    return [way for way, holds in ways.items() if holds]
