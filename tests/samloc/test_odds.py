"""Checks Sâm lốc's exact odds against counts made another way, and against sampled hands."""

from math import comb
from random import Random

from chieubai.games.samloc.odds import ANY, odds
from chieubai.games.samloc.rules import RULEBOOK, STANDARD
from tests.samloc import naive


def test_each_kind_is_counted_again():
    hands = {way: chance * comb(52, 10) for way, chance in odds(STANDARD).items() if way != ANY}
    assert hands == {
        "ten_straight": 5 * 4**10,
        "four_twos": comb(48, 6),
        "one_colour": 2 * comb(26, 10),
        "three_triples": comb(13, 3) * (4**3 * 40 + 3 * 4**2),
        "five_pairs": sum(comb(13, n) * comb(13 - n, 5 - 2 * n) * 6 ** (5 - 2 * n) for n in range(3)),
    }
    assert odds(RULEBOOK.read("low_runs=off"))["ten_straight"] * comb(52, 10) == 3 * 4**10
    assert odds(RULEBOOK.read("instant_wins=off"))[ANY] == 0


def test_sampled_hands_win_at_once_as_often_as_the_odds_say():
    chance, deck, hands = Random(0), [rank + suit for rank in naive.RANKS for suit in "SCDH"], 60_000
    seen = sum(naive.instant_win(chance.sample(deck, 10)) is not None for _ in range(hands))
    expected = hands * odds(STANDARD)[ANY]
    assert abs(seen - expected) < 4 * expected**0.5
