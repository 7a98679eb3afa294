"""These tests cover a public table's lone player, whose deal against CPUs makes way for a second person."""

import pytest

from chieubai.table.public_table import MAKE_WAY_S
from tests.table.harness import LAN, MINH, TableHarness


def alone_in_mid_deal(game="tienlen", seed=1):
    harness = TableHarness.public(game, seed)
    lan = harness.connect("Lan")
    harness.until(lambda: lan.due)
    lan.make_some_move()
    harness.until(lambda: lan.due)
    return harness, lan


@pytest.mark.parametrize("game", ["tienlen", "tusac"])
def test_the_second_person_is_dealt_in_and_the_firsts_deal_goes_on_at_a_table_of_their_own(game):
    harness, lan = alone_in_mid_deal(game)
    minh = harness.connect("Minh")
    assert (lan.room["agreed"], lan.try_to("decline"), lan.room["agreed"]) == ([MINH], None, [MINH])
    harness.wait(MAKE_WAY_S - 0.1)
    before = lan.state
    harness.wait(0.1)
    assert (minh.state["seat"], lan.state["deal"], lan.state["previous"]["moved_for"]) == (1, 2, LAN)

    (own_table,) = harness.moved_out
    again = TableHarness(own_table).connect("Lan")
    assert (again.room["public"], again.room["host"], again.state["seat"]) == (False, LAN, before["seat"])
    assert again.state["scene"]["hand"] == before["scene"]["hand"]
    again.harness.play_to_end(again)


def test_the_first_may_agree_at_once():
    harness, lan = alone_in_mid_deal()
    minh = harness.connect("Minh")
    lan.send("new_deal")
    assert (minh.state["seat"], len(harness.moved_out)) == (1, 1)


def test_a_watcher_or_someone_who_has_gone_again_moves_nothing():
    harness, lan = alone_in_mid_deal()
    harness.connect("Hoa", watch=True, stranger=True)
    harness.connect("Minh").leave()
    harness.wait(25)
    assert (lan.state["deal"], lan.room["agreed"], harness.moved_out) == (1, [], [])


def test_a_deal_that_two_people_are_in_is_played_to_its_end():
    harness, lan = alone_in_mid_deal()
    harness.connect("Minh")
    lan.send("new_deal")
    hoa = harness.connect("Hoa")
    harness.wait(25)
    assert (hoa.state["deal"], hoa.state["seat"], lan.try_to("new_deal")) == (2, -1, "no_voiding")


def test_whenever_the_second_comes_they_are_playing_within_30_seconds_and_no_deal_is_lost():
    fates = set()
    for seed in range(60):
        harness = TableHarness.public(seed=seed)
        lan = harness.connect("Lan")
        for _ in range(seed % 20):
            harness.until(lambda page=lan: page.due or not page.state["in_play"] or page.state["over"])
            if lan.due:
                lan.move(next((it for it in reversed(lan.moves) if it != "pass"), "pass"))
        minh = harness.connect("Minh")
        assert harness.until(lambda page=minh: page.state["seat"] >= 0) <= 30
        assert bool(harness.moved_out) != (1 in harness.deals and bool(harness.deals[1].outcomes))
        assert not any(deal.void for deal in harness.deals.values())
        fates.add(bool(harness.moved_out))
    assert fates == {True, False}
