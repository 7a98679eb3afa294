"""Tables that strangers can find, and bots."""

import pytest

from chieubai.table.attendance import GRACE_S
from chieubai.table.commands import Refresh
from chieubai.table.play import RESULT_S
from chieubai.table.room import MAX_PEOPLE
from chieubai.table.saved import LobbyListing, Profile
from chieubai.table.table import RETRY_S
from chieubai.table.vote import NEXT_DEAL_S
from tests.table.evening import LAN, MINH, Evening
from tests.tienlen.deals import dealt


def finish(it, *guests):
    """Each plays their first legal move."""
    while True:
        it.until(lambda: any(guest.state["over"] or guest.state["scene"]["legal"] for guest in guests))
        if guests[0].state["over"]:
            return
        mover = next(guest for guest in guests if guest.state["scene"]["legal"])
        mover.move(mover.state["scene"]["legal"][0])


def next_to_move(it, *guests):
    """And then the others."""
    it.until(lambda: any(guest.state["scene"]["legal"] for guest in guests))
    return sorted(guests, key=lambda guest: not guest.state["scene"]["legal"])


@pytest.fixture
def two():
    """Both are in the deal."""
    it = Evening.public()
    lan, minh = it.come("Lan"), it.come("Minh")
    finish(it, lan)
    lan.send("new_deal")
    assert (lan.state["deal"], lan.state["over"], minh.state["seat"]) == (2, False, 1)
    return it, lan, minh


def test_the_first_to_come_is_dealt_in_at_once_under_their_public_name():
    lan = Evening.public().come("Lan", "Ignored", profile=Profile("Xoài 123"))
    assert (lan.state["names"], lan.state["seat"], lan.state["rules"]) == (
        ["Xoài 123", None, None, None],
        0,
        "standard",
    )
    company = lan.company
    assert (company["host"], company["maker"], company["public"], company["settings"]["clock"]) == (0, 0, True, 30)


def test_nobody_is_host_and_there_are_no_hints_voiding_or_bots(two):
    it, lan, _ = two
    tries = [("settings", {"hints": True}), ("settings", {"match": 5}), ("remove", {"person": MINH})]
    assert [lan.try_to(kind, **fields) for kind, fields in tries] == ["not_host"] * 3
    assert [lan.try_to("hint"), lan.try_to("check", move="pass"), lan.try_to("new_deal")] == [
        "no_hints",
        "no_hints",
        "no_voiding",
    ]
    assert (it.turned_away("Robot", bot=True), it.saved.match) == ("no_bots", None)


def test_a_newcomer_is_not_kept_waiting_by_someone_idle_at_the_result():
    it = Evening.public()
    finish(it, it.come("Lan"))
    minh = it.come("Minh")
    assert (it.until(lambda: minh.state["deal"] == 2), minh.state["seat"]) == (NEXT_DEAL_S, 1)


def test_someone_who_has_walked_away_from_the_result_is_not_waited_for_or_dealt_in():
    it = Evening.public()
    finish(it, lan := it.come("Lan"))
    it.wait(RESULT_S)
    lan.send("back")
    it.wait(RESULT_S - 1)
    assert lan.company["people"][0]["away"] is None
    it.wait(1)
    assert lan.company["dealers"] == [LAN]
    assert (it.come("Minh").state["names"].count(None), lan.state["deal"], lan.state["seat"]) == (3, 2, -1)


def test_a_cpu_finishes_the_deal_when_every_page_has_closed(two):
    it, lan, minh = two
    assert it.saved.opening == LobbyListing(2, (LAN, MINH))
    lan.leave()
    minh.leave()
    assert (it.until(lambda: not it.table.open), it.saved.opening, it.wake) == (GRACE_S, None, float("inf"))
    assert (it.saved.deal.number, it.saved.deal.void, bool(it.saved.deal.outcomes)) == (2, False, True)
    assert {aid.kind for aid in it.saved.deal.aids} == {"cpu"}


def test_someone_who_dropped_out_frees_the_seat_but_can_come_back_to_the_deal(two):
    it, _, minh = two
    minh.leave()
    it.wait(GRACE_S)
    assert it.saved.opening == LobbyListing(3, (LAN,))
    assert it.come("Minh").state["seat"] == 1


def test_nobody_is_dealt_in_after_their_time_ran_out_until_they_are_back(two):
    it, lan, minh = two
    finish(it, lan)
    lan.send("new_deal")
    assert (minh.state["deal"], minh.state["seat"], it.saved.opening.free_seats) == (3, -1, 3)
    minh.send("back")
    assert it.saved.opening.free_seats == 2


def test_there_is_no_deal_for_nobody():
    it = Evening.public()
    finish(it, it.come("Lan"))
    it.come("Minh").leave()
    it.guests[0].leave()
    it.wait(1000)
    assert (it.saved.deal.number, it.table.open) == (1, False)


def test_a_watcher_takes_no_seat(two):
    it, *_ = two
    hoa = it.come("Hoa", watch=True, stranger=True)
    assert (hoa.state["seat"], hoa.state["scene"]["hand"], it.saved.opening.free_seats) == (-1, "", 2)


def test_the_one_who_blocks_finishes_the_deal_and_then_goes(two):
    it, lan, minh = two
    assert [lan.try_to("block", person=it) for it in (LAN, 99, MINH)] == ["no_person", "no_person", None]
    assert (lan.company["blocked"], minh.company["blocked"]) == ([MINH], [])
    finish(it, lan, minh)
    for guest in (minh, lan):
        guest.try_to("new_deal")
    assert (lan.closed, minh.state["names"]) == (True, [None, "Minh", None, None])
    assert it.turned_away("Lan", profile=Profile("Lan", blocks=frozenset(["Minh"]))) == "kept_apart"


def test_the_blocked_and_the_banned_are_kept_out_of_a_listed_table_only():
    it, lan = Evening.shared(dealt(), "Lan")
    hoa = it.come("Hoa", "Hoa", profile=Profile(blockers=frozenset(["Lan"])))
    tam = it.come("Tâm", "Tâm", profile=Profile(banned=True))
    assert (hoa.closed, tam.closed, it.saved.opening) == (False, False, None)
    lan.send("settings", listed=True)
    assert tam.closed
    assert it.turned_away("Minh", "Minh", profile=Profile(blockers=frozenset(["Lan"]))) == "kept_apart"
    assert it.turned_away("Út", "Út", profile=Profile(banned=True)) == "banned"
    stranger = it.come("key", stranger=True, profile=Profile("Mít 456"))
    assert (stranger.company["people"][-1]["name"], it.saved.opening.free_seats) == ("Mít 456", 1)
    lan.try_to("new_deal")
    assert (lan.latest["refused"]["code"], hoa.closed) == ("left", False)


def test_blocking_someone_who_has_gone_away_ejects_nobody():
    it, lan, minh, hoa = Evening.shared(dealt(), "Lan", "Minh", "Hoa", listed=True)
    hoa.leave()
    it.wait(GRACE_S)
    minh.send("block", person=MINH + 1)
    for guest in (lan, minh):
        guest.send("new_deal")
    it.until(lambda: lan.state["deal"] == 2)
    assert [person.gone for person in it.saved.company.people] == [None] * 3


def test_a_stand_in_host_cannot_block_the_maker_out():
    it, lan, minh = Evening.shared(dealt(), "Lan", "Minh", listed=True)
    lan.try_to("remove", person=LAN)
    minh.send("block", person=LAN)
    minh.send("new_deal")
    it.until(lambda: minh.state["deal"] == 2)
    assert it.come("Lan", "Lan", profile=Profile(blockers=frozenset(["Minh"]))).company["host"] == LAN


def test_a_new_public_name_reaches_those_who_go_by_it():
    it, lan = Evening.shared(dealt(), "Lan", listed=True)
    it.come("key", stranger=True, profile=Profile("Mít 456"))
    it.handle(Refresh({"Lan": Profile("Xoài 123"), "key": Profile("lan")}))
    assert [person["name"] for person in lan.company["people"]] == ["Lan", "lan 2"]
    it.come("key", profile=Profile("Bưởi"))
    assert [person["name"] for person in lan.company["people"]] == ["Lan", "Bưởi"]


def test_a_banned_host_cannot_list_a_table():
    it, _ = Evening.shared(dealt(), "Lan")
    assert it.come("Lan", profile=Profile(banned=True)).try_to("settings", listed=True) == "banned"


def test_a_listed_table_leaves_the_list_when_everyone_has_gone_and_keeps_its_deal():
    it, lan = Evening.shared(dealt("3S"), "Lan")
    lan.send("settings", listed=True)
    lan.leave()
    it.wait(1000)
    assert (it.saved.opening, it.saved.deal.outcomes) == (None, None)
    it.come("Lan")
    assert it.saved.opening == LobbyListing(3, (LAN,))


def test_a_bot_is_marked_is_sent_requests_and_is_never_the_host():
    it, lan = Evening.shared(dealt(), "Lan")
    bot, faker = it.come("bot", "Robot", bot=True), it.come("faker", "Minh (Bot)")
    people = [(person["name"], person["bot"]) for person in lan.company["people"]]
    assert people == [("Lan", False), ("Robot (bot)", True), ("Minh (Bot) 2", False)]
    faker.try_to("remove", person=MINH + 1)
    lan.send("settings", rules="instant_wins=off")
    lan.send("new_deal")
    lan.leave()
    it.until(lambda: bot.state["scene"]["legal"])
    assert (bot.state["request"]["legal"], bot.state["names"][1]) == (bot.state["scene"]["legal"], "Robot (bot)")
    assert not any("request" in message for message in lan.heard)
    it.wait(GRACE_S)
    assert bot.company["host"] == LAN


def test_a_block_keeps_nobody_from_the_deal_that_they_are_in(two):
    it, lan, minh = two
    lan.send("block", person=MINH)
    minh.leave()
    it.wait(GRACE_S)
    assert it.come("Minh").state["seat"] == 1


def test_a_watcher_who_drops_out_comes_back_a_watcher_until_they_ask_to_play(two):
    it, *_ = two
    it.come("Hoa", watch=True, stranger=True).leave()
    it.wait(GRACE_S)
    assert it.come("Hoa").company["people"][2]["next_seat"] is None
    assert it.come("Hoa", stranger=True).company["people"][2]["next_seat"] == 2


def test_watchers_do_not_crowd_out_someone_who_comes_to_play(two):
    it, *_ = two
    for number in range(MAX_PEOPLE - 2):
        it.come(f"Watcher {number}", watch=True, stranger=True)
    assert (it.turned_away("More", watch=True, stranger=True), it.come("Hoa", stranger=True).closed) == (
        "table_full",
        False,
    )


def test_the_idle_give_up_their_seats_to_someone_who_is_waiting(two):
    it, *guests = two
    guests += it.come("Hoa"), it.come("Tâm")
    finish(it, *guests)
    for guest in guests[:2]:
        guest.send("new_deal")
    waiting = it.come("Út", stranger=True)
    finish(it, *guests)
    assert (it.until(lambda: waiting.state["deal"] == 4), waiting.state["seat"]) == (RESULT_S, 0)


def test_nobody_loses_their_hand_to_a_cpu_while_saves_fail(two):
    it, lan, minh = two
    mover, other = next_to_move(it, lan, minh)
    it.disk_full = True
    other.leave()
    it.wait(300)
    it.disk_full = False
    it.wait(RETRY_S)
    assert [person["away"] for person in mover.company["people"]] == [None, None]
    mover.move(mover.state["scene"]["legal"][0])


def test_coming_back_restarts_the_clock_once_a_turn(two):
    it, lan, minh = two
    mover, _ = next_to_move(it, lan, minh)
    began, turn = it.now, mover.state["turn"]
    for _ in range(2):
        it.until(lambda: any(person["away"] for person in mover.company["people"]))
        mover.send("back")
    it.until(lambda: mover.state["turn"] > turn)
    assert it.now - began == 60


def test_a_page_whose_player_was_erased_does_not_come_in_again(two):
    assert two[0].turned_away("Erased", again=True) == "left"
