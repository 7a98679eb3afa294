"""These tests cover what a shared table does differently when a phone hosts it."""

import pytest

from chieubai.table.attendance import GRACE_S
from chieubai.table.phone_table import MAX_HOLD_S, SAVING_S
from tests.table.harness import LAN, MINH, TableHarness
from tests.tienlen.deals import dealt
from tests.tusac.deals import played_until

HOA = 6


def on_a_phone(deal, *names, **choices):
    return TableHarness.shared(deal, *names, relay_keys="keys", **choices)


def test_the_phones_owner_is_always_the_host_and_there_is_no_lobby():
    harness, lan, minh = on_a_phone(dealt(), "Lan", "Minh")
    assert lan.try_to("settings", listed=True) == "no_lobby"
    lan.leave()
    harness.wait(1000)
    assert (minh.room["host"], minh.room["on_phone"], "keys" in str(minh.heard)) == (LAN, True, False)


def test_a_turn_clock_waits_for_someone_who_is_reconnecting_but_only_once_a_turn():
    harness, lan, minh = on_a_phone(dealt(), "Lan", "Minh", clock=15)
    lan.make_some_move()
    harness.wait(10)
    minh.leave()
    harness.wait(GRACE_S - 1)
    minh = harness.connect("Minh")
    assert (minh.due, minh.latest["clock"]["seconds"]) == (True, 15)
    harness.wait(10)
    minh.leave()
    assert harness.connect("Minh").latest["clock"]["seconds"] == 5


def with_one_claimant():
    deal = played_until(lambda deal: deal.sealed and len(deal.due) == 1 and deal.due[0] != 0)
    return on_a_phone(deal, "Lan", "Minh", "Hoa", "Tâm")


@pytest.mark.parametrize("can_claim", [True, False])
@pytest.mark.parametrize("old_page_is_noticed", [True, False])
def test_an_offer_starts_again_for_any_player_who_reconnects(can_claim, old_page_is_noticed):
    harness, lan, *guests = with_one_claimant()
    guest, turn = next(page for page in guests if page.due == can_claim), lan.state["turn"]
    harness.wait(5)
    if old_page_is_noticed:
        guest.leave()
    harness.wait(GRACE_S - 1 if old_page_is_noticed else 3)
    guest = harness.connect(guest.key)
    assert (guest.state["turn"], guest.due, guest.latest["clock"]["seconds"]) == (turn, can_claim, 6)


@pytest.mark.parametrize("claims", [True, False])
def test_an_offer_closes_once_every_guests_last_slot_has_come_whoever_claimed(claims):
    harness, lan, *guests = with_one_claimant()
    turn, slow = lan.state["turn"], next(page for page in guests if page.due)
    slow.send("caught_up")  # too early to count
    harness.wait(6)
    for guest in [page for page in guests if page is not slow]:
        guest.send("caught_up")
    harness.wait(3)
    if claims:
        slow.make_some_move()
    slow.send("caught_up")
    assert harness.until(lambda: lan.state["turn"] > turn) == pytest.approx(SAVING_S)


def test_a_guest_whose_page_says_nothing_holds_an_offer_or_a_turn_only_briefly():
    harness, lan, *_ = with_one_claimant()
    turn = lan.state["turn"]
    assert harness.until(lambda: lan.state["turn"] > turn) == pytest.approx(6 + MAX_HOLD_S + SAVING_S)
    harness, lan, _ = on_a_phone(dealt(), "Lan", "Minh", clock=15)
    lan.make_some_move()
    assert harness.until(lambda: lan.room["people"][1]["away"] == "timed_out") == 15 + MAX_HOLD_S


def test_a_guest_who_stays_away_holds_nobody_up():
    harness, lan, minh = on_a_phone(dealt(), "Lan", "Minh", clock=15)
    lan.make_some_move()
    minh.leave()
    assert harness.until(lambda: lan.state["turn"] > 1) == GRACE_S


def test_a_seat_and_purse_are_handed_to_a_new_browser():
    harness, lan, minh = on_a_phone(dealt(), "Lan", "Minh")
    new = harness.connect("Minh's new browser", "Minh")
    assert [minh.try_to("hand_over", person=MINH, to=HOA), lan.try_to("hand_over", person=LAN, to=HOA)] == [
        "not_host",
        "no_person",
    ]
    lan.send("hand_over", person=MINH, to=HOA)
    assert (minh.closed, minh.heard[-1]["code"], new.closed, "refused" in new.latest) == (
        True,
        "handed_over",
        True,
        False,
    )
    harness.restart()
    new = harness.connect("Minh's new browser")
    assert (new.room["you"], new.state["scene"]["hand"]) == (MINH, minh.state["scene"]["hand"])
    assert harness.connect("Minh", "Old").state["scene"]["hand"] == ""


def test_a_servers_host_cannot_hand_over_a_seat_and_so_see_its_cards():
    _, lan, *_ = TableHarness.shared(dealt(), "Lan", "Minh", "Hoa")
    assert lan.try_to("hand_over", person=MINH, to=HOA) == "not_on_phone"


def test_a_browser_that_has_a_hand_is_not_handed_a_second():
    _, lan, *_ = on_a_phone(dealt(), "Lan", "Minh", "Hoa")
    assert lan.try_to("hand_over", person=MINH, to=HOA) == "still_playing"
