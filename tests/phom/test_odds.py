"""Checks Phỏm's exact odds against other ways of counting, and against sampled hands."""

from itertools import combinations
from math import comb
from random import Random

import pytest

from chieubai.core.deck import DECK, each, gather
from chieubai.games.phom.melds import cas_in, melds_in
from chieubai.games.phom.odds import odds
from chieubai.games.phom.rules import RULEBOOK, STANDARD


def test_sampled_hands_have_a_meld_and_no_ca_as_often_as_the_odds_say():
    chance, exact, hands = Random(0), odds(STANDARD), 20_000
    for prefix, size in (("", 9), ("leader_", 10)):
        sample = [gather(chance.sample(range(52), size)) for _ in range(hands)]
        seen = {"meld": sum(bool(melds_in(it)) for it in sample), "khan": sum(not cas_in(it) for it in sample)}
        for way, count in seen.items():
            expected = hands * exact[prefix + way]
            assert abs(count - expected) < 4 * expected**0.5


def wholly_melded(*sizes):
    """Return every collection of cards that splits into melds of these sizes."""
    found = {0}
    for size in sizes:
        melds = [meld for meld in melds_in(DECK) if meld.bit_count() == size]
        found = {cards | meld for cards in found for meld in melds if not cards & meld}
    return found


def test_the_hands_that_are_u_tron_are_those_that_melds_can_build():
    assert odds(STANDARD)["leader_tron"] * comb(52, 10) == len(wholly_melded(3, 3, 4) | wholly_melded(5, 5))


@pytest.mark.full
def test_the_hands_that_are_u_are_those_that_melds_and_one_more_card_can_build():
    nines = wholly_melded(3, 3, 3) | wholly_melded(4, 5)
    hands = {cards | 1 << card for cards in nines for card in each(DECK & ~cards)}
    assert odds(STANDARD)["leader_out"] * comb(52, 10) == len(hands | wholly_melded(3, 3, 4) | wholly_melded(5, 5))


def test_the_hands_with_no_ca_are_counted_again_rank_by_rank():
    def suitings(ranks):
        ways = 1
        for at, rank in enumerate(ranks):
            ways *= 4 - sum(rank - earlier <= 2 for earlier in ranks[:at])
        return ways

    assert odds(STANDARD)["khan"] * comb(52, 9) == sum(map(suitings, combinations(range(13), 9)))
    assert odds(RULEBOOK.read("khan=off"))["khan"] == 0
