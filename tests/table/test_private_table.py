"""These tests cover private tables of several people."""

from random import Random

import pytest

from chieubai.core.deal import SPECTATOR
from chieubai.core.record_parser import read_records
from chieubai.core.refusal import Refusal
from chieubai.core.replay import resume
from chieubai.table.attendance import GRACE_S
from chieubai.table.new_deal_vote import NEXT_DEAL_S, VOTE_S
from chieubai.table.player_names import clean_name
from chieubai.table.room import SEAT_KEPT_S
from chieubai.table.saved import SavedTable
from chieubai.table.state import SEEN_EVERY_S
from chieubai.table.timers import COUNTING_S, PATIENCE_S
from tests.core.test_conformance import ALL_PLUGINS, moments, twin_of
from tests.table.harness import LAN, MINH, TableHarness, room_of
from tests.tienlen.deals import about_to_freeze, dealt, play
from tests.tusac import deals as tusac


def finished():
    return play(about_to_freeze(), "2S 2H")


def test_the_host_deals_when_people_have_gathered_and_a_latecomer_sits_at_the_next_deal():
    harness = TableHarness(SavedTable(1, "shared", "tienlen", room=room_of("tienlen", ["Lan"])))
    lan, minh = harness.connect("Lan"), harness.connect("minh", "Minh")
    assert (harness.refusal_for("stranger"), minh.try_to("new_deal")) == ("name_needed", "not_host")
    lan.send("settings", rules="instant_wins=off")
    assert (lan.state, lan.room["started"]) == (None, False)
    lan.send("new_deal")
    hoa = harness.connect("hoa", "minh")
    assert (hoa.state["seat"], hoa.state["scene"]["hand"], hoa.try_to("new_deal")) == (SPECTATOR, "", "not_seated")
    for page in (lan, minh):
        page.send("new_deal")
    assert (hoa.state["seat"], hoa.state["names"]) == (2, ["Lan", "Minh", "minh 2", None])


def test_nobody_acts_for_another_seat_or_as_the_host():
    harness, lan, minh = TableHarness.shared(dealt("3S"), "Lan", "Minh", hints=False)
    assert lan.try_to("hint") == "no_hints"
    for other in (minh, harness.connect("hoa", "Hoa")):
        assert (other.try_to("move", move="3S"), other.try_to("skip")) == ("not_your_turn", "still_playing")
        assert other.try_to("settings", hints=True) == other.try_to("remove", person=LAN) == "not_host"
        assert other.try_to("seat", person=LAN, seat=None) == "not_host"
        assert other.try_to("seat", person=other.room["you"], seat=0) == "not_host"
    assert harness.changes[-1].after.room.people[0].seat == lan.state["turn"] == 0


def test_a_new_deal_needs_everyone_and_a_finished_one_waits_only_so_long():
    harness, lan, minh = TableHarness.shared(about_to_freeze(), "Lan", "Minh")
    minh.send("new_deal")
    assert (lan.room["agreed"], lan.room["settles"]) == ([MINH], False)
    lan.send("decline")
    assert (minh.room["agreed"], minh.state["deal"], minh.latest["said"]["phrase"]) == ([], 1, "play_on")
    minh.send("new_deal")
    assert (harness.until(lambda: not lan.room["agreed"]), lan.state["deal"]) == (VOTE_S, 1)
    lan.move("2S 2H")
    minh.send("new_deal")
    assert harness.until(lambda: lan.state["deal"] == 2) == NEXT_DEAL_S


def test_a_purse_and_the_lead_follow_a_player_who_is_moved_and_the_game_can_change():
    harness, lan, minh = TableHarness.shared(finished(), "Lan", "Minh")
    lan.send("seat", person=LAN, seat=1)
    lan.send("settings", rules="instant_wins=off")
    for page in (lan, minh):
        page.send("new_deal")
    assert (lan.state["seat"], lan.state["purses"][:2], lan.state["scene"]["turn"]) == (1, [920, 1210], 1)
    lan.send("settings", game="tusac")
    for page in (lan, minh):
        page.send("new_deal")
    harness.restart()
    again = harness.connect("Lan").state
    assert (again["game"], again["rules"], again["purses"][1]) == ("tusac", "standard", 1210)


def test_a_change_of_game_drops_a_level_and_a_table_size_that_it_lacks():
    _, lan = TableHarness.shared(finished(), "Lan")
    lan.send("settings", level="hard")
    lan.send("settings", game="highcard")
    lan.send("new_deal")
    assert (lan.state["settings"]["level"], len(lan.state["purses"])) == ("medium", 3)


def test_a_cpu_plays_for_someone_who_drops_out():
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    lan.leave()
    assert harness.until(lambda: minh.state["scene"]["legal"]) == GRACE_S
    assert minh.room["people"][0]["away"] == "dropped"
    lan = harness.connect("Lan")
    minh.move("pass")
    harness.until(lambda: lan.state["scene"]["legal"])
    assert (lan.state["seat"], minh.room["people"][0]["away"], minh.room["host"]) == (0, None, LAN)


@pytest.mark.parametrize("clock", [0, 15])
def test_nobody_can_hold_the_table_up_with_a_clock_or_without(clock):
    harness, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh", clock=clock)
    assert ("clock" in minh.latest) == bool(clock)
    assert harness.until(lambda: minh.state["scene"]["legal"]) == (clock or PATIENCE_S)
    assert minh.room["people"][0]["away"] == "timed_out"
    minh.send("new_deal")
    assert minh.state["deal"] == 1  # running out of time is no agreement
    lan.send("back")
    assert minh.room["people"][0]["away"] is None


def test_a_new_clock_starts_from_now_and_each_game_keeps_its_rules():
    harness, lan, _ = TableHarness.shared(dealt(rules="northern"), "Lan", "Minh")
    harness.wait(100)
    for change in ({"clock": 15}, {"game": "tusac"}, {"game": "tienlen"}):
        lan.send("settings", **change)
    assert lan.room["settings"]["rules"] == "northern"
    assert harness.until(lambda: lan.room["people"][0]["away"]) == 15


def test_only_as_many_absent_players_lose_their_seats_as_others_are_waiting():
    harness, lan, minh, hoa, tam = TableHarness.shared(finished(), "Lan", "Minh", "Hoa", "Tâm")
    harness.connect("late", "Late")
    for page in (minh, hoa):
        page.leave()
        harness.wait(GRACE_S)
    for page in (lan, tam):
        page.send("new_deal")
    assert lan.state["names"] == ["Lan", "Late", "Hoa", "Tâm"]


@pytest.mark.parametrize("deal", [finished, about_to_freeze])
@pytest.mark.parametrize(("closed_for", "dealt_in"), [(SEAT_KEPT_S / 2, "Minh"), (24 * 3600, None)])
def test_someone_who_has_not_come_back_next_day_is_not_dealt_in(deal, closed_for, dealt_in):
    harness, *_ = TableHarness.shared(deal(), "Lan", "Minh")
    harness.restart(after=closed_for)
    lan = harness.connect("Lan")
    if not lan.state["over"]:
        lan.move("2S 2H")
    lan.send("new_deal")
    harness.until(lambda: lan.state["deal"] == 2)
    assert lan.state["names"][:2] == ["Lan", dealt_in]
    minh = harness.connect("Minh")
    assert minh.room["people"][1]["next_seat"] == 1
    for page in (lan, minh):
        page.try_to("new_deal")
    harness.until(lambda: lan.state["deal"] == 3)
    assert minh.state["seat"] == 1


@pytest.mark.parametrize("closed_for", [6, -3600])
def test_time_spent_waiting_together_is_not_absence_though_the_table_is_loaded_again(closed_for):
    harness, *_ = TableHarness.shared(finished(), "Lan", "Minh")
    harness.wait(2 * SEAT_KEPT_S)
    harness.restart(after=closed_for)
    lan = harness.connect("Lan")
    assert harness.until(lambda: lan.room["people"][1]["away"]) == GRACE_S
    lan.send("new_deal")
    assert lan.state["names"][:2] == ["Lan", "Minh"]


def test_a_full_disk_stops_no_hint_and_no_vote_and_bothers_nobody_who_is_only_waiting():
    harness, lan, minh = TableHarness.shared(dealt("3S"), "Lan", "Minh")
    harness.disk_full = True
    harness.wait(2 * SEEN_EVERY_S)
    minh.send("new_deal")
    lan.send("hint")
    assert (lan.try_to("move", move="3S"), "hints" in lan.latest, "refused" in minh.latest) == (
        "not_saved",
        True,
        False,
    )
    harness.disk_full = False
    lan.move("3S")
    assert (lan.room["agreed"], len(harness.deals[1].aids)) == ([MINH], 1)


def test_those_who_were_shown_the_time_for_counting_can_still_claim_when_it_is_cut_short():
    deal = tusac.dealt("Hr", f"{tusac.EIGHTEEN} Rr Cr", "Hr Hr", rules="count=self")
    harness, lan, minh, hoa = TableHarness.shared(deal, "Lan", "Minh", "Hoa", offer=2)
    lan.move("discard Hr")
    minh.send("count")
    harness.wait(10)
    minh.move("pass")
    harness.wait(1)
    hoa.move("take Hr Hr")
    assert (harness.until(lambda: lan.state["turn"] == 2), lan.state["scene"]["turn"]) == (1, 2)


def test_a_winner_who_must_count_is_given_time_to():
    deal = tusac.dealt("Hr", f"{tusac.EIGHTEEN} Rr Cr", rules="count=self")
    harness, lan, minh = TableHarness.shared(deal, "Lan", "Minh", offer=2)
    lan.move("discard Hr")
    minh.send("count")
    assert minh.latest["clock"]["seconds"] == COUNTING_S
    harness.wait(60)
    minh.move("out 7")
    assert harness.until(lambda: lan.state["winner"] == 1) == 2


def test_a_removed_player_is_shut_out_and_a_cpu_finishes_their_deal():
    harness, lan, minh = TableHarness.shared(dealt(leader=1), "Lan", "Minh")
    lan.send("remove", person=MINH)
    assert (minh.closed, minh.heard[-1]["code"], harness.refusal_for("Minh", "Someone else")) == (
        True,
        "removed",
        "removed",
    )
    minh.try_to("move", move=minh.state["scene"]["legal"][0])
    assert lan.state["turn"] == 0
    harness.until(lambda: lan.state["scene"]["legal"])


def test_someone_whose_arrival_cannot_be_saved_was_never_there():
    harness, lan = TableHarness.shared(dealt(), "Lan")
    harness.disk_full = True
    assert harness.refusal_for("hoa", "Hoa") == "not_saved"
    harness.wait(1)
    assert [person["name"] for person in lan.room["people"]] == ["Lan"]


@pytest.mark.parametrize(
    ("hand", "rules", "last_move"),
    [
        ("Rr Cr", "", "pass"),
        (f"{tusac.EIGHTEEN} Rr Cr", "count=self", "out"),
        ("Hr Hr Hr", "traditional", "take Hr Hr Hr"),
    ],
)
def test_when_an_offer_runs_out(hand, rules, last_move):
    harness, lan, minh = TableHarness.shared(tusac.dealt("Hr", hand, rules=rules), "Lan", "Minh", offer=2)
    lan.move("discard Hr")
    assert harness.until(lambda: lan.state["turn"] > 1) == 2
    assert (f"\n1: {last_move}\n" in harness.deals[1].record, minh.room["people"][1]["away"]) == (True, None)


def test_an_offer_lasts_as_long_whoever_can_claim_and_anyone_may_lengthen_it_once():
    harness, lan, minh = TableHarness.shared(tusac.dealt("Hr", "Rr Cr"), "Lan", "Minh", offer=10)
    lan.move("discard Hr")
    told = len(lan.heard)
    minh.move("take Rr Cr")
    harness.wait(9)
    assert (len(lan.heard), lan.latest["clock"]["may_wait"], lan.state["turn"]) == (told, True, 1)
    assert (lan.try_to("wait"), lan.try_to("wait")) == (None, "no_waiting")
    assert (lan.latest["clock"]["may_wait"], minh.latest["clock"]["may_wait"]) == (False, True)
    assert harness.until(lambda: lan.state["turn"] == 2) == minh.latest["clock"]["seconds"] == 11


@pytest.mark.parametrize("name", ALL_PLUGINS)
@pytest.mark.parametrize("case", range(18))
def test_nothing_sent_to_a_seat_or_a_spectator_depends_on_a_hidden_card(name, case):
    """Each deal is played twice, up to its last move, with the hidden cards dealt differently."""
    seat, game = (SPECTATOR, 0, 1)[case % 3], ALL_PLUGINS[name].game

    def capture(deal):
        harness, *pages = TableHarness.shared(game.set_up(deal.record()), *"ABCD"[: deal.seats])
        pages.append(harness.connect("watcher", "Watcher"))
        for mover, move in deal.record().moves:
            harness.until(lambda: pages[mover].due)  # noqa: B023
            pages[mover].move(move)
        harness.until(lambda: pages[0].state["turn"] == deal.turn)
        return harness.now, pages[seat].heard

    def twins():
        chance = Random(0)
        for seed in range(20 * case, 20 * case + 20):
            for text in [deal.record().text() for deal in moments(name, seed) if not deal.over][-1:]:
                deal = resume(game, text)
                others = (twin_of(name, deal, seat, chance) for _ in range(30))
                yield from ((deal, other) for other in others if other and other.record().tags != deal.record().tags)

    deal, other = next(twins())
    assert capture(deal) == capture(other)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Bà \t Ngoa\u0323i\n", "Bà Ngoại"),
        ("\x1b[2JLan\u202e", "[2JLan"),
        ('<b>"]\n0: pass', '<b>"] 0: pass'),
        ("👵", "👵"),
        *((name, name) for name in ["Công Tằng Tôn Nữ Thị Phương Thảo Nguyên", "👩🏽‍🌾 Út ❤️", "👨‍👩‍👧‍👦" * 40, "🫩 1️⃣"]),
        ("\u3164Lan\u2800", "Lan"),
        ("Mai (CPU)", "Mai (CPU) 2"),
    ],
)
def test_names_are_one_line_of_text_and_stay_text_in_the_record(typed, name):
    harness, page = TableHarness.shared(dealt("3S"), typed)
    page.move("3S")
    assert next(read_records(harness.deals[1].record)).tags["Player0"] == name


@pytest.mark.parametrize(
    "typed", ["", " \u200b\u200d ", "\u3164", "\u2800 \u2800", "\uffa0\u115f", "x" * 41, "a" + "\u0489" * 20]
)
def test_empty_and_endless_names_are_refused(typed):
    with pytest.raises(Refusal, match="name"):
        clean_name(typed)


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("Đức", "\u00d0ức", "\u00d0ức 2"),
        ("Đức", "\u0189ỨC", "\u0189ỨC 2"),
        ("Lan", "L\u0430n", "L\u0430n 2"),
        ("Lan", "Làn", "Làn"),
        ("Lan", "Ian", "Ian"),
        ("Lan", "Tâm (\u0421PU)", "Tâm (\u0421PU) 2"),
        ("👨‍👩‍👧" * 40, "👨‍👩‍👧" * 40, "👨‍👩‍👧" * 38 + " 2"),
    ],
)
def test_people_whose_names_look_alike_are_told_apart(first, second, shown):
    room = room_of("tienlen", [first])
    assert room.admit("other", second, 4).name == shown
