"""These tests cover tables of one person: their own, and the practice and guided tables."""

from dataclasses import replace

import pytest

from chieubai.coach.daily import day_of
from chieubai.core.record_links import pack
from chieubai.core.refusal import Refusal
from chieubai.table.commands import OperationFailed
from chieubai.table.saved import AssistedMove, SavedTable
from chieubai.table.seating import MAX_PAGES_A_PERSON
from chieubai.table.state import SEEN_EVERY_S
from chieubai.table.table import RETRY_S
from tests.table.harness import START, TableHarness
from tests.tienlen.deals import about_to_freeze, about_to_go_out, cut_coming, dealt, play
from tests.tusac import deals as tusac

CUT = "3S 3C 4S 4C 5S 5C"


def reopened(harness):
    harness.restart()
    return harness.connect().state


def test_a_first_visit_is_dealt_a_first_deal_that_is_there_on_the_second():
    harness = TableHarness(SavedTable(1, "own", "tienlen"))
    first = harness.connect().state
    assert (first["deal"], sum(first["purses"]), reopened(harness)) == (1, 4000, first)
    assert "Leader" not in harness.deals[1].record


def test_new_deal_voids_the_deal_but_cuts_stand_and_the_same_seat_leads():
    harness, me = TableHarness.alone(cut_coming())
    me.move(CUT)
    me.send("new_deal")
    assert me.state["previous"] == {"void": True, "coins": [20, 0, 0, -20], "refilled": [], "moved_for": None}
    old, new = harness.deals[1], harness.deals[2]
    assert ('[Void "yes"]' in old.record, '[Leader "3"]' in new.record, "Void" in new.record) == (True, True, False)
    assert [(paid.payer, paid.payee, paid.amount) for paid in old.transfers] == [(3, 0, 20)]


def test_the_three_of_spades_still_opens_if_no_deal_has_been_finished():
    harness, me = TableHarness.alone(dealt("3S", leader=None, moves="3S"))
    me.send("new_deal")
    assert "Leader" not in harness.deals[2].record


def test_once_someone_is_out_new_deal_plays_the_deal_out_and_the_winner_leads():
    harness, me = TableHarness.alone(play(about_to_go_out(), "2H"))
    me.send("new_deal")
    assert harness.until(lambda: me.state["deal"] == 2) == 0
    assert (me.state["previous"]["void"], harness.deals[1].void, '[Leader "0"]' in harness.deals[2].record) == (
        False,
        False,
        True,
    )
    assert {"last", "third"} <= {paid.reason for paid in harness.deals[1].transfers}


def test_skipping_is_only_for_a_seat_that_is_out():
    harness, me = TableHarness.alone(about_to_go_out())
    assert me.try_to("skip") == "still_playing"
    me.move("2H")
    me.send("skip")
    assert (harness.until(lambda: me.state["over"]), me.state["purses"]) == (0, reopened(harness)["purses"])


def test_a_purse_may_dip_during_a_deal_and_is_refilled_when_it_ends():
    harness, me = TableHarness.alone(cut_coming(), [1000, 1000, 1000, 5])
    me.move(CUT)
    assert (me.state["purses"][3], me.state["refilled"], reopened(harness)["purses"][3]) == (-15, [], -15)
    (me := harness.connect()).send("new_deal")
    assert me.state["previous"]["refilled"] == [3]


def test_an_empty_purse_is_refilled_once_and_the_table_is_told():
    harness, me = TableHarness.alone(about_to_freeze(), [1000, 80, 61, 10])
    me.move("2S 2H")
    assert (me.state["purses"], me.state["refilled"]) == ([1210, 1000, 1, 1000], [1, 3])
    assert [reopened(harness)[key] for key in ("purses", "refilled")] == [me.state["purses"], [1, 3]]
    assert harness.deals[1].refills == {1: 1000, 3: 1060}


def test_what_cannot_be_saved_is_refused_unseen_and_can_be_done_later():
    harness, me = TableHarness.alone(cut_coming())
    harness.disk_full = True
    assert {me.try_to("move", move=CUT), me.try_to("new_deal"), me.try_to("settings", level="hard")} == {"not_saved"}
    harness.disk_full = False
    harness.wait(60)
    assert all(heard | {"first_event": 0, "events": []} == me.heard[0] | {"events": []} for heard in me.heard[4:])
    me.move(CUT)
    assert (me.state["deal"], me.state["purses"]) == (1, [1020, 1000, 1000, 980])


def test_a_cpus_move_that_cannot_be_saved_is_reported_and_tried_again():
    harness, me = TableHarness.alone(dealt("3S", moves="3S"))
    harness.disk_full = True
    harness.wait(30)
    assert (me.state["turn"], 5 < len(me.heard) <= 1 + 30 / RETRY_S) == (1, True)
    harness.disk_full = False
    assert harness.until(lambda: me.state["turn"] == 2) <= RETRY_S


def test_a_table_plays_on_after_a_note_and_then_a_cpus_move_have_both_failed_to_be_saved():
    harness, lan = TableHarness.shared(dealt("3S", moves="3S"), "Lan")
    harness.step()  # the CPU has its move ready
    harness.disk_full = True
    harness.now += SEEN_EVERY_S  # so that a note of who is present falls due at the same tick
    harness.step()
    assert (lan.state["turn"], lan.latest["refused"]["code"]) == (1, "not_saved")
    harness.disk_full = False
    assert harness.until(lambda: lan.state["turn"] == 2) == RETRY_S


def test_a_cpus_illegal_move_changes_nothing_and_it_is_asked_again():
    harness, me = TableHarness.alone(dealt("3S", moves="3S"))
    good, harness.plugins = (
        harness.plugins,
        {"tienlen": replace(harness.plugins["tienlen"], ranked=lambda view: ["3S"])},
    )
    with pytest.raises(Refusal) as refusal:
        harness.wait(10)
    harness.handle(OperationFailed(refusal.value))
    harness.plugins = good
    harness.until(lambda: me.state["turn"] == 2)


def test_two_pages_making_the_same_move_make_it_once():
    harness, me = TableHarness.alone(cut_coming())
    other = harness.connect()
    me.move(CUT)
    assert (other.try_to("move", turn=1, move=CUT), other.heard[-1]["type"]) == ("stale", "state")
    assert other.state["purses"][0] == 1020


def test_a_table_takes_only_so_many_pages():
    harness, _ = TableHarness.alone(dealt())
    assert all(harness.connect().state for _ in range(MAX_PAGES_A_PERSON - 1))
    assert harness.refusal_for("key") == "too_many_pages"


def test_with_no_page_open_nothing_happens():
    harness, me = TableHarness.alone(dealt("3S", moves="3S"))
    me.leave()
    harness.wait(600)
    assert harness.changes == []


def test_fewer_seats_keep_their_purses_and_a_missing_winner_does_not_lead():
    _, me = TableHarness.alone(cut_coming(), [1, 2, 3, 4])
    for rules in ("players=2 instant_wins=off", "northern"):
        me.send("settings", rules=rules)
        me.send("new_deal")
    assert (me.state["purses"], [len(state["purses"]) for state in me.heard]) == ([1, 2, 3, 4], [4, 4, 2, 2, 4])


def test_an_offer_is_told_and_paced_alike_whether_or_not_a_cpu_could_claim():
    def told_and_timed(*others):
        harness, me = TableHarness.alone(tusac.dealt(f"{tusac.EIGHTEEN} Hr Ar Ar", *others, stock="Er"))
        harness.plugins = {"tusac": replace(harness.plugins["tusac"], ranked=lambda view: view.legal[::-1])}
        me.move("discard Hr")
        return harness.until(lambda: me.state["turn"] == 2), me.heard

    assert told_and_timed() == told_and_timed("Hr", "Rr Cr", "Hr Hr")


def test_a_win_is_saved_with_its_claim_though_it_is_shown_after_a_pause():
    harness, me = TableHarness.alone(
        tusac.dealt(f"{tusac.EIGHTEEN} Rr Cr", "", "", "Hr", dealer=3, moves="3: discard Hr")
    )
    me.move("out")
    assert (me.state["over"], list(harness.saved.purses.values())) == (False, [1021, 993, 993, 993])
    assert reopened(harness)["purses"] == [1021, 993, 993, 993]


def test_a_deal_keeps_which_moves_had_help_through_a_restart():
    harness, me = TableHarness.alone(about_to_freeze())
    for _ in range(2):
        me.send("hint")
    harness.restart()
    (me := harness.connect()).send("check", move="2S 2H")
    me.move("2S 2H")
    assert harness.deals[1].aids == (AssistedMove(0, 1, "hint"), AssistedMove(0, 1, "tutor"))
    me.send("new_deal")
    assert harness.deals[2].aids == ()


@pytest.mark.parametrize(("deal", "level"), [(dealt(), "easy"), (cut_coming(), "mixed")])
def test_a_deal_keeps_the_level_that_it_was_played_at(deal, level):
    harness, me = TableHarness.alone(deal)
    me.send("settings", level="easy")
    me.send("new_deal")
    assert (harness.deals[1].level, harness.deals[2].level) == (level, "easy")


def test_a_deal_counts_as_played_once_a_person_moves():
    harness, me = TableHarness.alone(dealt(leader=1))
    harness.until(lambda: me.state["scene"]["legal"])
    assert not harness.deals[1].played
    me.move("pass")
    assert harness.deals[1].played


def test_a_game_with_no_hard_refuses_that_level_and_hints_by_medium():
    me = TableHarness(SavedTable(1, "own", "highcard")).connect()
    assert me.try_to("settings", level="hard") == "no_level"
    me.send("hint")
    assert me.latest["hints"]["moves"] == me.state["scene"]["legal"][::-1]


@pytest.mark.parametrize("game", ["tienlen", "tusac"])
def test_a_guided_deal_follows_its_lesson_each_time(game):
    harness = TableHarness(SavedTable(1, "guided", game))
    me = harness.connect()
    for number in (1, 2):
        while not me.state["over"]:
            me.send("hint")
            me.move(*me.latest["hints"]["moves"])
            harness.until(lambda: me.state["over"] or me.state["scene"]["legal"])
        lesson = [line for line in harness.plugins[game].game.lesson.splitlines() if line[:1].isdigit()]
        assert sorted(line for line in harness.deals[number].record.splitlines() if line[0].isdigit()) == sorted(lesson)
        me.send("new_deal")


def test_practice_begins_from_any_seat_of_a_deal_of_its_own_game():
    harness, me = TableHarness.alone(dealt(), mode="practice")
    assert me.try_to("set_up", token=pack(tusac.dealt().record().text()), at=0, seat=0) == "no_game"
    me.send("set_up", token=pack(cut_coming().record().text()), at=0, seat=3)
    assert (me.state["seat"], me.try_to("take_back")) == (3, "nothing_to_take_back")
    me.move("2H")
    harness.until(lambda: me.state["turn"] == 2)
    me.send("take_back")
    assert (me.state["turn"], me.state["purses"], len(me.state["hands"])) == (0, [1000] * 4, 4)


@pytest.mark.parametrize(
    ("mode", "days_ago", "refusal"), [("past_daily", 1, None), ("past_daily", 0, "one_a_day"), ("own", 1, "one_a_day")]
)
def test_only_an_earlier_days_daily_deal_can_be_asked_for(mode, days_ago, refusal):
    _, me = TableHarness.alone(dealt(), mode=mode)
    assert me.try_to("past_daily", day=day_of(START) - days_ago) == refusal


def test_an_earlier_days_deal_is_numbered_with_its_day_and_no_other_follows_it():
    _, me = TableHarness.alone(dealt(), mode="past_daily")
    numbers = []
    for day in (20_001, 20_001, 20_000):
        me.send("past_daily", day=day)
        numbers.append(me.state["deal"])
    assert numbers == [120_001, 120_001, 220_000]
    assert me.try_to("new_deal") == "one_a_day"
