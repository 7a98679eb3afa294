"""Checks Mậu binh's exact odds against counts made another way, and against sampled hands."""

from collections import Counter
from math import comb
from random import Random

from chieubai.core.deck import gather
from chieubai.games.maubinh.instant_wins import instant_win
from chieubai.games.maubinh.odds import ANY, odds
from chieubai.games.maubinh.rules import RULEBOOK, STANDARD


def test_the_dragons_and_the_pairs_are_counted_again():
    def with_pairs(pairs):
        """Count the ways to hold so many pairs, where a four is two, among twelve ranks."""
        return sum(comb(12, n) * comb(12 - n, pairs - 2 * n) * 6 ** (pairs - 2 * n) for n in range(pairs // 2 + 1))

    hands = [chance * comb(52, 13) for chance in odds(STANDARD).values()]
    assert hands[:4] == [4, 4**13 - 4, 52 * with_pairs(5), 52 * with_pairs(6)]
    assert odds(RULEBOOK.read("instant_wins=off"))[ANY] == 0


def test_sampled_hands_have_each_kind_as_often_as_the_odds_say():
    chance, hands = Random(0), 50_000
    seen = Counter(instant_win(gather(chance.sample(range(52), 13)), STANDARD) for _ in range(hands))
    for way in ("six_pairs", "three_flushes", "three_straights"):
        expected = hands * odds(STANDARD)[way]
        assert abs(seen[way] - expected) < 4 * expected**0.5
