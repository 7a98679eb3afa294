"""Nobody at a shared table can get out of a loss, take the table over, or hurry the players."""

import pytest

from chieubai.table.attendance import GRACE_S
from chieubai.table.room import MAX_PEOPLE
from tests.table.harness import LAN, MINH, TableHarness
from tests.tienlen.deals import about_to_freeze, dealt, play


def drop(harness, page):
    page.leave()
    harness.wait(GRACE_S)


@pytest.mark.parametrize("how", ["removed", "dropped", "left"])
def test_a_deal_is_played_out_unless_everyone_dealt_in_agrees(how):
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    drop(harness, minh) if how == "dropped" else (lan if how == "removed" else minh).try_to("remove", person=MINH)
    assert lan.room["settles"]
    lan.send("new_deal")
    harness.until(lambda: lan.state["deal"] == 2)
    told, first = lan.state["previous"], harness.deals[1]
    assert (told["void"], first.void, bool(first.transfers)) == (False, False, True)
    assert told["coins"][0] == first.outcomes[0].coins


def test_a_deal_that_everyone_gives_up_is_void_and_marked_so():
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    minh.send("new_deal")
    drop(harness, minh)
    assert not lan.room["settles"]
    lan.send("new_deal")
    assert (harness.deals[1].void, harness.deals[1].transfers) == (True, [])


@pytest.mark.parametrize("how", ["removed", "left"])
def test_the_maker_can_always_come_back_as_host(how):
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    lan.try_to("remove", person=LAN) if how == "left" else drop(harness, lan)
    harness.until(lambda: minh.room["host"] == MINH)
    if how == "removed":
        minh.send("remove", person=LAN)
    lan = harness.connect("Lan", "Lan" if how == "left" else None)
    assert {message["host"] for message in lan.heard if message["type"] == "company"} == {LAN}
    assert minh.try_to("remove", person=LAN) == "not_host"


def test_only_open_pages_count_toward_the_people_at_once():
    harness, _, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    minh.leave()
    crowd = [harness.connect(f"guest {n}", "Guest") for n in range(MAX_PEOPLE - 1)]
    assert harness.refusal_for("late", "Late") == "table_full"
    crowd[-1].leave()
    assert harness.connect("late", "Late").state
    assert harness.refusal_for(f"guest {MAX_PEOPLE - 2}") == "table_full"
    assert harness.connect("Minh").state["seat"] == 1  # a crowd never locks a player out of their own hand


def test_a_watcher_starts_the_next_deal_only_when_no_player_is_left():
    harness, lan = TableHarness.shared(play(about_to_freeze(), "2S 2H"), "Lan")
    hoa = harness.connect("hoa", "Hoa")
    assert (hoa.room["dealers"], hoa.try_to("new_deal")) == ([LAN], "not_seated")
    drop(harness, lan)
    hoa.send("new_deal")
    assert hoa.state["deal"] == 2


def test_the_time_that_a_page_was_silent_counts_toward_its_grace():
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    harness.wait(60)
    minh.leave(silent_for=15)
    assert harness.until(lambda: lan.room["people"][1]["away"] == "dropped") == GRACE_S - 15


def test_a_player_who_has_walked_away_does_not_hold_the_next_deal_back():
    harness, _ = TableHarness.shared(about_to_freeze(), "Lan")
    hoa = harness.connect("hoa", "Hoa")
    harness.until(lambda: hoa.state["over"])
    hoa.send("new_deal")
    assert hoa.state["seat"] == 1


def test_a_second_tab_does_not_restart_the_clock():
    harness, lan, _ = TableHarness.shared(dealt(), "Lan", "Minh", clock=30)
    harness.wait(20)
    harness.connect("Lan").leave()
    assert harness.until(lambda: lan.room["people"][0]["away"]) == 10
