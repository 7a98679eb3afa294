"""Tests the odds of instant wins against formulas and against dealt hands."""

from collections import Counter
from fractions import Fraction
from math import comb
from random import Random

from chieubai.climbing.cards import gather
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.odds import odds
from chieubai.games.tienlen.rules import STANDARD

HANDS = comb(52, 13)


def test_odds_with_a_closed_form():
    assert odds(STANDARD)["four_twos"] == Fraction(comb(48, 9), HANDS)
    assert odds(STANDARD)["dragon"] == Fraction(4**13 + 12 * comb(4, 2) * 4**11, HANDS)


def test_odds_agree_with_dealing():
    chance, deals, seen = Random(1), 60_000, Counter()
    for _ in range(deals):
        ways = instant_wins(gather(chance.sample(range(52), 13)), STANDARD, True)
        seen.update(ways + ["any_instant_win"] * bool(ways))
    for way, exact in odds(STANDARD).items():
        assert abs(seen[way] - deals * exact) < 4 * (deals * exact) ** 0.5
