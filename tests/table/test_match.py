"""These tests cover matches of a set number of deals."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from chieubai.core.events import net_coins
from chieubai.table.match import Match, with_length
from tests.core.test_conformance import PLUGINS
from tests.table.harness import LAN, MINH, TableHarness
from tests.tienlen.deals import about_to_freeze, about_to_go_out, cut_coming, dealt, play

CUT = "3S 3C 4S 4C 5S 5C"


def high_card():
    return PLUGINS["highcard"].game.shuffle("", 0, Random(0))


def play_out(harness, *pages):
    """Finish the deal, and return the match as the first page then sees it."""
    harness.play_to_end(*pages)
    return pages[0].state["match"]


def coins(match):
    return {score["account"]: score["coins"] for score in match["scores"]}


def test_play_is_endless_until_a_match_is_chosen():
    harness, lan = TableHarness.alone(high_card())
    assert play_out(harness, lan) is None


def test_a_match_adds_up_its_deals_survives_a_restart_and_is_followed_by_another():
    harness, lan = TableHarness.alone(high_card())
    lan.send("settings", match=5)
    totals = Counter()
    for number in range(1, 6):
        assert lan.state["match"]["deal"] == number
        match = play_out(harness, lan)
        totals.update(dict(enumerate(net_coins(harness.saved.deal.transfers, len(lan.state["purses"])))))
        assert (match["deal"], match["over"], coins(match)) == (number, number == 5, totals)
        assert [score["coins"] for score in match["scores"]] == sorted(totals.values(), reverse=True)
        harness.restart(after=100_000)
        lan = harness.connect()
        assert lan.state["match"] == match
        lan.send("new_deal")
    assert (lan.state["match"]["deal"], set(coins(lan.state["match"]).values())) == (1, {0})


def test_a_deal_already_begun_is_left_out():
    _, lan = TableHarness.alone(cut_coming())
    lan.move(CUT)
    lan.send("settings", match=10)
    assert lan.state["match"] == {"length": 10, "deal": 0, "over": False, "scores": [], "deals": 10}
    lan.send("new_deal")
    assert (lan.state["match"]["deal"], coins(lan.state["match"])[0]) == (1, 0)


def test_a_void_deal_is_not_counted_but_its_cuts_stand():
    _, lan = TableHarness.alone(cut_coming())
    lan.send("settings", match=5)
    lan.move(CUT)
    lan.send("new_deal")
    assert (lan.state["match"]["deal"], coins(lan.state["match"])[0]) == (1, 20)


def test_its_length_can_change_and_it_can_be_called_off():
    harness, lan = TableHarness.alone(high_card())
    lan.send("settings", match=5)
    first = play_out(harness, lan)
    lan.send("settings", match=20)
    assert lan.state["match"] == first | {"length": 20, "deals": 20}
    lan.send("settings", match=0)
    assert lan.state["match"] is None


def test_leaving_the_last_deal_shows_how_the_match_ends():
    harness, lan = TableHarness.alone(play(about_to_go_out(), "2H"))
    harness.saved = replace(harness.saved, match=Match(5, first=1, played=4, coins={0: -7, 1: 7}))
    harness.restart()
    (lan := harness.connect()).send("new_deal")
    harness.until(lambda: lan.state["over"])
    assert (lan.state["deal"], lan.state["match"]["over"]) == (1, True)


def test_among_people_the_host_chooses_and_coins_follow_a_person_who_moves():
    harness, lan, minh = TableHarness.shared(high_card(), "Lan", "Minh")
    assert minh.try_to("settings", match=5) == "not_host"
    lan.send("settings", match=5)
    assert minh.room["settings"]["match"] == 5
    first = coins(play_out(harness, lan, minh))
    lan.send("seat", person=MINH, seat=2)
    for page in (lan, minh):
        page.send("new_deal")
    scores = {score["name"]: (score["seat"], score["coins"]) for score in minh.state["match"]["scores"]}
    assert (scores["Lan"], scores["Minh"]) == ((0, first[LAN]), (2, first[MINH]))


def test_practice_has_no_matches():
    _, lan = TableHarness.alone(dealt(), mode="practice")
    assert lan.try_to("settings", match=5) == "no_match"


def test_a_seat_that_was_only_dealt_in_is_not_ranked():
    _, lan = TableHarness.alone(dealt())
    lan.send("settings", match=5, rules="players=2 instant_wins=off")
    lan.send("new_deal")
    assert coins(lan.state["match"]) == {0: 0, 1: 0}


def test_an_evening_can_be_ended_at_the_deals_played():
    harness, lan = TableHarness.alone(play(about_to_freeze(), "2S 2H"))
    harness.saved = replace(harness.saved, match=Match(10, first=1, played=4, coins={0: -7, 1: 7}))
    harness.restart()
    (lan := harness.connect()).send("settings", match=5)
    assert (lan.state["match"]["over"], coins(lan.state["match"])[0]) == (True, 203)


def play_deals(harness, lan, count):
    """Play so many deals, stopping at the last one's result, and return the match."""
    for _ in range(count):
        if lan.state["over"]:
            lan.send("new_deal")
        play_out(harness, lan)
    return lan.state["match"]


def at_the_podium():
    harness, lan = TableHarness.alone(high_card())
    lan.send("settings", match=5)
    return harness, lan, play_deals(harness, lan, 5)


def test_a_longer_match_chosen_at_the_podium_carries_the_standings_on():
    harness, lan, podium = at_the_podium()
    lan.send("settings", match=10)
    assert lan.state["match"] == podium | {"length": 10, "deals": 10, "over": False}
    match = play_deals(harness, lan, 5)
    assert (match["deal"], match["over"]) == (10, True)


@pytest.mark.parametrize("endless_deals", [0, 3])
def test_endless_hides_the_standings_until_a_length_is_chosen(endless_deals):
    harness, lan, podium = at_the_podium()
    lan.send("settings", match=0)
    assert play_deals(harness, lan, endless_deals) is None
    harness.restart()
    (lan := harness.connect()).send("settings", match=10)
    assert (coins(lan.state["match"]), lan.state["match"]["deal"]) == (coins(podium), 5)
    assert play_deals(harness, lan, 1)["deal"] == 6


def test_a_deal_begun_in_endless_play_does_not_count_when_the_match_comes_back():
    hidden = Match(10, 1, 3, {0: 30}, hidden_after=3)
    assert [with_length(hidden, 10, 6, begun, over=False).counts(6) for begun in (False, True)] == [True, False]


def test_a_slip_of_the_thumb_at_the_podium_can_be_taken_back():
    _, lan, podium = at_the_podium()
    for length in (0, 20, 0, 5):
        lan.send("settings", match=length)
    assert lan.state["match"] == podium


def test_a_match_that_had_ended_before_endless_play_is_followed_by_a_new_one():
    harness, lan, _ = at_the_podium()
    lan.send("settings", match=0)
    play_deals(harness, lan, 1)
    lan.send("settings", match=5)
    assert play_deals(harness, lan, 1)["deal"] == 1


@pytest.mark.parametrize("void_it", [False, True])
def test_a_match_shortened_to_fewer_deals_than_were_played_ends_with_the_one_in_hand(void_it):
    harness, lan = TableHarness.alone(high_card())
    lan.send("settings", match=10)
    before = play_deals(harness, lan, 7)
    lan.send("new_deal")
    lan.send("settings", match=5)
    if void_it:
        lan.send("new_deal")
    assert (coins(lan.state["match"]), lan.state["match"]["over"]) == (coins(before), False)
    match = play_out(harness, lan)
    assert (match["deal"], match["deals"], match["over"]) == (8, 8, True)
    assert play_deals(harness, lan, 1)["deal"] == 1
