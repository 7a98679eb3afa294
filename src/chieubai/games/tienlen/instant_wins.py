"""Recognises the hands that win as soon as they are dealt (tới trắng)."""

from chieubai.climbing.cards import RED, TWO, Cards, rank_counts
from chieubai.games.tienlen.rules import HAND_SIZE, Rules


def instant_wins(hand: Cards, rules: Rules, first_deal: bool) -> list[str]:
    """List the ways in which the hand wins at once. Pairs and runs need no matching suits, even in northern play."""
    if rules.instant_wins == "off":
        return []
    counts = rank_counts(hand)
    ways = {
        "dragon": all(counts[:TWO]),
        "five_pairs_run": any(min(counts[low : low + 5]) >= 2 for low in range(TWO - 4)),
        "four_twos": counts[TWO] == 4,
        "six_pairs": sum(count // 2 for count in counts) >= 6,
    }
    if rules.instant_wins == "extended":
        ways |= {
            "three_triples_run": any(min(counts[low : low + 3]) >= 3 for low in range(TWO - 2)),
            "four_triples": sum(count >= 3 for count in counts) >= 4,
            "two_fours": counts.count(4) >= 2,
            "one_colour": HAND_SIZE in ((hand & RED).bit_count(), (hand & ~RED).bit_count()),
            "four_threes": first_deal and counts[0] == 4,
        }
    return [way for way, holds in ways.items() if holds]
