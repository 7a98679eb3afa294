"""These tests cover public tables, private tables that are listed in the lobby, and bots."""

import pytest

from chieubai.table.attendance import GRACE_S
from chieubai.table.commands import ProfilesChanged
from chieubai.table.new_deal_vote import NEXT_DEAL_S
from chieubai.table.public_table import RESULT_S
from chieubai.table.room import MAX_PEOPLE
from chieubai.table.saved import LobbyListing, PublicNameAndBlocks
from chieubai.table.table import RETRY_S
from tests.table.harness import LAN, MINH, TableHarness
from tests.tienlen.deals import dealt


def next_to_move(harness, *pages):
    """Wait until one of the pages must move. Return that page, and then the others."""
    harness.until(lambda: any(page.state["scene"]["legal"] for page in pages))
    return sorted(pages, key=lambda page: not page.state["scene"]["legal"])


@pytest.fixture
def two():
    """A public table, and the pages of two people who are both in its deal."""
    harness = TableHarness.public()
    harness.play_to_end(lan := harness.connect("Lan"))
    minh = harness.connect("Minh")
    lan.send("new_deal")
    assert (lan.state["deal"], lan.state["over"], minh.state["seat"]) == (2, False, 1)
    return harness, lan, minh


def test_the_first_to_come_is_dealt_in_at_once_under_their_public_name():
    lan = TableHarness.public().connect("Lan", "Ignored", profile=PublicNameAndBlocks("Xoài 123"))
    assert (lan.state["names"], lan.state["seat"], lan.state["rules"]) == (
        ["Xoài 123", None, None, None],
        0,
        "standard",
    )
    room = lan.room
    assert (room["host"], room["maker"], room["public"], room["settings"]["clock"]) == (0, 0, True, 30)


def test_nobody_is_host_and_there_are_no_hints_voiding_or_bots(two):
    harness, lan, _ = two
    tries = [("settings", {"hints": True}), ("settings", {"match": 5}), ("remove", {"person": MINH})]
    assert [lan.try_to(kind, **fields) for kind, fields in tries] == ["not_host"] * 3
    assert [lan.try_to("hint"), lan.try_to("check", move="pass"), lan.try_to("new_deal")] == [
        "no_hints",
        "no_hints",
        "no_voiding",
    ]
    assert (harness.refusal_for("Robot", bot=True), harness.saved.match) == ("no_bots", None)


def test_a_newcomer_is_not_kept_waiting_by_someone_idle_at_the_result():
    harness = TableHarness.public()
    harness.play_to_end(harness.connect("Lan"))
    minh = harness.connect("Minh")
    assert (harness.until(lambda: minh.state["deal"] == 2), minh.state["seat"]) == (NEXT_DEAL_S, 1)


def test_someone_who_has_walked_away_from_the_result_is_not_waited_for_or_dealt_in():
    harness = TableHarness.public()
    harness.play_to_end(lan := harness.connect("Lan"))
    harness.wait(RESULT_S)
    lan.send("back")
    harness.wait(RESULT_S - 1)
    assert lan.room["people"][0]["away"] is None
    harness.wait(1)
    assert lan.room["dealers"] == [LAN]
    assert (harness.connect("Minh").state["names"].count(None), lan.state["deal"], lan.state["seat"]) == (3, 2, -1)


def test_a_cpu_finishes_the_deal_when_every_page_has_closed(two):
    harness, lan, minh = two
    assert harness.saved.listing == LobbyListing(2, (LAN, MINH))
    lan.leave()
    minh.leave()
    assert (harness.until(lambda: not harness.table.is_listed), harness.saved.listing, harness.wake) == (
        GRACE_S,
        None,
        float("inf"),
    )
    assert (harness.saved.deal.number, harness.saved.deal.void, bool(harness.saved.deal.outcomes)) == (2, False, True)
    assert {aid.kind for aid in harness.saved.deal.aids} == {"cpu"}


def test_someone_who_dropped_out_frees_the_seat_but_can_come_back_to_the_deal(two):
    harness, _, minh = two
    minh.leave()
    harness.wait(GRACE_S)
    assert harness.saved.listing == LobbyListing(3, (LAN,))
    assert harness.connect("Minh").state["seat"] == 1


def test_nobody_is_dealt_in_after_their_time_ran_out_until_they_are_back(two):
    harness, lan, minh = two
    harness.play_to_end(lan)
    lan.send("new_deal")
    assert (minh.state["deal"], minh.state["seat"], harness.saved.listing.free_seats) == (3, -1, 3)
    minh.send("back")
    assert harness.saved.listing.free_seats == 2


def test_there_is_no_deal_for_nobody():
    harness = TableHarness.public()
    harness.play_to_end(harness.connect("Lan"))
    harness.connect("Minh").leave()
    harness.pages[0].leave()
    harness.wait(1000)
    assert (harness.saved.deal.number, harness.table.is_listed) == (1, False)


def test_a_watcher_takes_no_seat(two):
    harness, *_ = two
    hoa = harness.connect("Hoa", watch=True, stranger=True)
    assert (hoa.state["seat"], hoa.state["scene"]["hand"], harness.saved.listing.free_seats) == (-1, "", 2)


def test_the_one_who_blocks_finishes_the_deal_and_then_goes(two):
    harness, lan, minh = two
    assert [lan.try_to("block", person=other) for other in (LAN, 99, MINH)] == ["no_person", "no_person", None]
    assert (lan.room["blocked"], minh.room["blocked"]) == ([MINH], [])
    harness.play_to_end(lan, minh)
    for page in (minh, lan):
        page.try_to("new_deal")
    assert (lan.closed, minh.state["names"]) == (True, [None, "Minh", None, None])
    assert harness.refusal_for("Lan", profile=PublicNameAndBlocks("Lan", blocks=frozenset(["Minh"]))) == "kept_apart"


def test_the_blocked_and_the_banned_are_kept_out_of_a_listed_table_only():
    harness, lan = TableHarness.shared(dealt(), "Lan")
    hoa = harness.connect("Hoa", "Hoa", profile=PublicNameAndBlocks(blockers=frozenset(["Lan"])))
    tam = harness.connect("Tâm", "Tâm", profile=PublicNameAndBlocks(banned=True))
    assert (hoa.closed, tam.closed, harness.saved.listing) == (False, False, None)
    lan.send("settings", listed=True)
    assert tam.closed
    assert harness.refusal_for("Minh", "Minh", profile=PublicNameAndBlocks(blockers=frozenset(["Lan"]))) == "kept_apart"
    assert harness.refusal_for("Út", "Út", profile=PublicNameAndBlocks(banned=True)) == "banned"
    stranger = harness.connect("key", stranger=True, profile=PublicNameAndBlocks("Mít 456"))
    assert (stranger.room["people"][-1]["name"], harness.saved.listing.free_seats) == ("Mít 456", 1)
    lan.try_to("new_deal")
    assert (lan.latest["refused"]["code"], hoa.closed) == ("left", False)


def test_blocking_someone_who_has_gone_away_ejects_nobody():
    harness, lan, minh, hoa = TableHarness.shared(dealt(), "Lan", "Minh", "Hoa", listed=True)
    hoa.leave()
    harness.wait(GRACE_S)
    minh.send("block", person=MINH + 1)
    for page in (lan, minh):
        page.send("new_deal")
    harness.until(lambda: lan.state["deal"] == 2)
    assert [person.gone for person in harness.saved.room.people] == [None] * 3


def test_a_stand_in_host_cannot_block_the_maker_out():
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh", listed=True)
    lan.try_to("remove", person=LAN)
    minh.send("block", person=LAN)
    minh.send("new_deal")
    harness.until(lambda: minh.state["deal"] == 2)
    assert harness.connect("Lan", "Lan", profile=PublicNameAndBlocks(blockers=frozenset(["Minh"]))).room["host"] == LAN


def test_a_new_public_name_reaches_those_who_go_by_it():
    harness, lan = TableHarness.shared(dealt(), "Lan", listed=True)
    harness.connect("key", stranger=True, profile=PublicNameAndBlocks("Mít 456"))
    harness.handle(ProfilesChanged({"Lan": PublicNameAndBlocks("Xoài 123"), "key": PublicNameAndBlocks("lan")}))
    assert [person["name"] for person in lan.room["people"]] == ["Lan", "lan 2"]
    harness.connect("key", profile=PublicNameAndBlocks("Bưởi"))
    assert [person["name"] for person in lan.room["people"]] == ["Lan", "Bưởi"]


def test_a_banned_host_cannot_list_a_table():
    harness, _ = TableHarness.shared(dealt(), "Lan")
    assert harness.connect("Lan", profile=PublicNameAndBlocks(banned=True)).try_to("settings", listed=True) == "banned"


def test_a_listed_table_leaves_the_list_when_everyone_has_gone_and_keeps_its_deal():
    harness, lan = TableHarness.shared(dealt("3S"), "Lan")
    lan.send("settings", listed=True)
    lan.leave()
    harness.wait(1000)
    assert (harness.saved.listing, harness.saved.deal.outcomes) == (None, None)
    harness.connect("Lan")
    assert harness.saved.listing == LobbyListing(3, (LAN,))


def test_a_bot_is_marked_is_sent_requests_and_is_never_the_host():
    harness, lan = TableHarness.shared(dealt(), "Lan")
    bot, faker = harness.connect("bot", "Robot", bot=True), harness.connect("faker", "Minh (Bot)")
    people = [(person["name"], person["bot"]) for person in lan.room["people"]]
    assert people == [("Lan", False), ("Robot (bot)", True), ("Minh (Bot) 2", False)]
    faker.try_to("remove", person=MINH + 1)
    lan.send("settings", rules="instant_wins=off")
    lan.send("new_deal")
    lan.leave()
    harness.until(lambda: bot.state["scene"]["legal"])
    assert (bot.state["request"]["legal"], bot.state["names"][1]) == (bot.state["scene"]["legal"], "Robot (bot)")
    assert not any("request" in message for message in lan.heard)
    harness.wait(GRACE_S)
    assert bot.room["host"] == LAN


def test_a_block_keeps_nobody_from_the_deal_that_they_are_in(two):
    harness, lan, minh = two
    lan.send("block", person=MINH)
    minh.leave()
    harness.wait(GRACE_S)
    assert harness.connect("Minh").state["seat"] == 1


def test_a_watcher_who_drops_out_comes_back_a_watcher_until_they_ask_to_play(two):
    harness, *_ = two
    harness.connect("Hoa", watch=True, stranger=True).leave()
    harness.wait(GRACE_S)
    assert harness.connect("Hoa").room["people"][2]["next_seat"] is None
    assert harness.connect("Hoa", stranger=True).room["people"][2]["next_seat"] == 2


def test_watchers_do_not_crowd_out_someone_who_comes_to_play(two):
    harness, *_ = two
    for number in range(MAX_PEOPLE - 2):
        harness.connect(f"Watcher {number}", watch=True, stranger=True)
    assert (harness.refusal_for("More", watch=True, stranger=True), harness.connect("Hoa", stranger=True).closed) == (
        "table_full",
        False,
    )


def test_the_idle_give_up_their_seats_to_someone_who_is_waiting(two):
    harness, *pages = two
    pages += harness.connect("Hoa"), harness.connect("Tâm")
    harness.play_to_end(*pages)
    for page in pages[:2]:
        page.send("new_deal")
    waiting = harness.connect("Út", stranger=True)
    harness.play_to_end(*pages)
    assert (harness.until(lambda: waiting.state["deal"] == 4), waiting.state["seat"]) == (RESULT_S, 0)


def test_nobody_loses_their_hand_to_a_cpu_while_saves_fail(two):
    harness, lan, minh = two
    mover, other = next_to_move(harness, lan, minh)
    harness.disk_full = True
    other.leave()
    harness.wait(300)
    harness.disk_full = False
    harness.wait(RETRY_S)
    assert [person["away"] for person in mover.room["people"]] == [None, None]
    mover.move(mover.state["scene"]["legal"][0])


def test_coming_back_restarts_the_clock_once_a_turn(two):
    harness, lan, minh = two
    mover, _ = next_to_move(harness, lan, minh)
    began, turn = harness.now, mover.state["turn"]
    for _ in range(2):
        harness.until(lambda: any(person["away"] for person in mover.room["people"]))
        mover.send("back")
    harness.until(lambda: mover.state["turn"] > turn)
    assert harness.now - began == 60


def test_a_page_whose_player_was_erased_does_not_come_in_again(two):
    assert two[0].refusal_for("Erased", again=True) == "left"
