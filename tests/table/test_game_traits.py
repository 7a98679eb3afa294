"""A table plays games whose turns are several moves, whose seats all move at once, or that have no single winner."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from chieubai.core.events import net_coins
from chieubai.table.attendance import GRACE_S
from chieubai.table.saved import AssistedMove, LobbyListing
from chieubai.table.timers import PATIENCE_S
from tests.core.test_conformance import ALL_PLUGINS
from tests.table.games import drawthrow, lineup
from tests.table.games.lineup import ANSWER_S
from tests.table.harness import LAN, TableHarness

LOW_FIRST = "0 1 6 7 12 13"
"""Seat 0's hand in `even_hands`."""


def all_even_first():
    """Return a deal of Draw and Throw in which seat 0 holds 2, 4 and 6, and draws the 8."""
    top = [2, 4, 6, 10, 12, 14, 1, 3, 5, 8, 16]
    return drawthrow.Deal(drawthrow.RULEBOOK.read(""), top + [card for card in drawthrow.DECK if card not in top], 0)


def even_hands():
    """Return a deal of Line Up in which every seat has two cards of each rank."""
    return lineup.Deal(lineup.RULEBOOK.read(""), sorted(lineup.DECK, key=lambda card: card % 6 // 2))


def away(page):
    return [person["away"] for person in page.room["people"]]


# A turn of several moves.


def test_a_turn_of_several_moves_has_one_clock_and_a_cpu_ends_it_when_that_runs_out():
    harness, lan, minh = TableHarness.shared(all_even_first(), "Lan", "Minh", clock=30)
    for move, left in [("draw", 22), ("lay 8", 14), ("lay 6", 6)]:
        harness.wait(8)
        lan.move(move)
        assert (minh.latest["clock"]["seconds"], minh.latest["clock"]["turn"]) == (left, minh.state["turn"])
    assert harness.until(lambda: away(minh) == ["timed_out", None]) == 6
    harness.until(lambda: minh.due)
    assert (minh.latest["clock"]["seconds"], harness.deals[1].aids) == (
        30,
        (AssistedMove(0, 3, "cpu"), AssistedMove(0, 4, "cpu")),
    )


def test_coming_back_restarts_the_clock_only_once_in_a_turn_of_several_moves():
    harness, lan, _ = TableHarness.shared(all_even_first(), "Lan", "Minh", clock=15)
    lan.move("draw")
    harness.until(lambda: away(lan)[0])
    lan.move("lay 8")
    assert harness.until(lambda: away(lan)[0]) == 15
    lan.move("lay 6")
    assert away(lan)[0] == "timed_out"


def test_a_restart_in_the_middle_of_a_turn_keeps_its_moves_and_gives_a_whole_clock():
    harness, lan, _ = TableHarness.shared(all_even_first(), "Lan", "Minh", clock=30)
    lan.move("draw")
    harness.wait(25)
    harness.restart(after=100)
    lan = harness.connect("Lan")
    assert (lan.state["scene"]["hand"], lan.latest["clock"]["seconds"]) == ("2 4 6 8", 30)


def test_a_repeat_of_one_of_a_turns_moves_is_stale():
    _, lan, _ = TableHarness.shared(all_even_first(), "Lan", "Minh")
    lan.move("draw")
    assert lan.try_to("move", turn=0, move="lay 8") == "stale"


def test_a_cpu_pauses_half_as_long_between_the_moves_of_one_turn():
    harness, lan = TableHarness.shared(all_even_first(), "Lan")
    lan.move("draw")
    lan.move("throw 8")
    pauses = [harness.until(lambda turn=turn: lan.state["turn"] == turn) for turn in range(3, 9)]
    moves = [move for _, move in harness.deal().moves[2:8]]
    assert moves == ["draw", "lay 16", "lay 14", "lay 12", "throw 10", "draw"]
    assert pauses == pytest.approx([0.9, 0.45, 0.45, 0.45, 0.45, 0.9], abs=0.001)


# All seats at once.


def test_all_seats_move_at_once_and_others_see_only_who_is_ready():
    harness, lan, minh = TableHarness.shared(even_hands(), "Lan", "Minh", clock=15, offer=2)
    watcher = harness.connect("Hoa", "Hoa")
    assert [(page.due, page.state["ready"]) for page in (lan, minh, watcher)] == [(True, []), (True, []), (False, [])]
    harness.wait(ANSWER_S - 10)
    before = [minh.state, watcher.state]
    lan.move("13 0 12 1 7 6")
    assert [minh.state, watcher.state] == [state | {"ready": [0, 2]} for state in before]
    assert (lan.due, lan.try_to("move", move=LOW_FIRST)) == (False, "not_your_turn")
    minh.move(minh.state["scene"]["hand"])
    assert (watcher.state["over"], "ready" in watcher.state, away(lan)) == (True, False, [None] * 3)


def test_a_deal_that_ends_with_the_last_sealed_move_is_shown_at_once(monkeypatch):
    apply = lineup.Deal.apply
    monkeypatch.setattr(lineup.Deal, "apply", lambda deal, seat, move, pause=False: apply(deal, seat, move))
    harness, lan = TableHarness.shared(even_hands(), "Lan")
    harness.wait(5)
    lan.move(LOW_FIRST)
    assert lan.state["over"]


@pytest.mark.parametrize(("clock", "seconds"), [(15, ANSWER_S), (60, ANSWER_S), (0, PATIENCE_S)])
def test_a_sealed_move_may_take_as_long_as_the_game_says_and_then_a_cpu_makes_it(clock, seconds):
    harness, lan, minh = TableHarness.shared(even_hands(), "Lan", "Minh", clock=clock, offer=2)
    assert (lan.latest.get("clock", {}).get("seconds"), lan.try_to("wait")) == (
        seconds if clock else None,
        "no_waiting",
    )
    harness.wait(40)
    minh.move(minh.state["scene"]["hand"])
    assert harness.until(lambda: minh.state["over"]) == seconds - 40
    assert (away(minh), harness.deals[1].aids) == (["timed_out", None], (AssistedMove(0, 0, "cpu"),))
    assert harness.deal().lines[0] == "13 12 7 6 1 0"  # Medium's choice, though `fold` is the one move listed


def test_a_sealed_move_survives_a_restart_and_one_that_was_not_saved_is_not_shown_as_ready():
    harness, lan, minh = TableHarness.shared(even_hands(), "Lan", "Minh", clock=30)
    lan.move(LOW_FIRST)
    harness.disk_full = True
    assert (minh.try_to("move", move=minh.state["scene"]["hand"]), lan.state["ready"]) == ("not_saved", [0])
    harness.disk_full = False
    harness.restart(after=1000)
    lan, minh = harness.connect("Lan"), harness.connect("Minh")
    assert (lan.due, minh.due, minh.state["ready"], minh.latest["clock"]["seconds"]) == (False, True, [0], ANSWER_S)
    harness.play_to_end(lan, minh)
    assert harness.deal().lines[0] == LOW_FIRST


def test_nobody_waits_out_the_clock_for_someone_who_has_dropped_out():
    harness, lan, minh = TableHarness.shared(even_hands(), "Lan", "Minh", clock=30)
    lan.move(LOW_FIRST)
    minh.leave()
    assert harness.until(lambda: lan.state["over"]) == GRACE_S


def test_unless_the_game_shows_who_is_ready_a_long_sealed_round_shows_nothing(monkeypatch):
    monkeypatch.setitem(ALL_PLUGINS, "lineup", replace(lineup.PLUGIN, game=replace(lineup.GAME, shows_ready=False)))
    harness, lan, minh = TableHarness.shared(even_hands(), "Lan", "Minh", offer=2)
    told = len(minh.heard)
    lan.move("fold")
    harness.wait(ANSWER_S - 1)
    assert (len(minh.heard), "ready" in minh.state, lan.due) == (told, False, False)
    assert harness.until(lambda: lan.state["over"]) == pytest.approx(1)
    assert (harness.deal().lines[1], away(lan)) == (minh.state["scene"]["hand"], [None, None])


# Moves that are too many to list.


def test_a_seat_with_no_listed_move_is_due_and_only_the_referee_judges_its_move():
    harness, _, minh = TableHarness.shared(even_hands(), "Lan", "Minh")
    bot = harness.connect("Minh", bot=True)
    assert (minh.due, minh.state["scene"]["legal"], bot.state["request"]["hand"]) == (True, [], "2 3 8 9 14 15")
    assert [minh.try_to("move", move=move) for move in ("fold", LOW_FIRST)] == ["not_held"] * 2
    minh.send("hint")
    minh.move(*minh.latest["hints"]["moves"])
    assert (harness.deal().lines[1], "request" in bot.state) == ("15 14 9 8 3 2", False)


def test_practice_takes_back_a_move_that_was_not_listed():
    harness, me = TableHarness.alone(even_hands(), mode="practice")
    harness.play_to_end(me)
    me.send("take_back")
    assert (me.due, me.state["over"], me.state["moved"]) == (True, False, 0)


# No single winner.


def test_a_deal_with_no_single_winner_is_paid_counted_and_followed_by_another():
    harness, lan, minh, hoa = TableHarness.shared(even_hands(), "Lan", "Minh", "Hoa")
    lan.send("settings", match=5)
    for page, line in [(lan, "6 7 12 13 0 1"), (minh, "8 9 14 15 2 3"), (hoa, "4 5 10 11 16 17")]:
        page.move(line)
    harness.until(lambda: lan.state["over"])
    assert (lan.state["winner"], lan.state["purses"], lan.state["match"]["deal"]) == (None, [1002, 1002, 996], 1)
    assert [(outcome.place, outcome.coins) for outcome in harness.deals[1].outcomes] == [(1, 2), (1, 2), (3, -4)]
    for page in (lan, minh, hoa):
        page.send("new_deal")
    assert (lan.state["match"]["deal"], lan.state["previous"], harness.deals[1].void) == (2, None, False)


# Whole matches.


@pytest.mark.parametrize("game", ["drawthrow", "lineup"])
def test_a_match_is_played_through_clocks_cpus_and_restarts(game):
    harness, lan, minh = TableHarness.shared(ALL_PLUGINS[game].game.shuffle("", 0, Random(0)), "Lan", "Minh", clock=15)
    lan.send("settings", match=5)
    totals = Counter()
    for number in range(1, 6):
        harness.until(lambda pages=(lan, minh): any(page.due for page in pages))
        (lan if lan.due else minh).make_some_move()
        harness.restart(after=number)
        lan, minh = harness.connect("Lan"), harness.connect("Minh")
        harness.play_to_end(*([lan, minh] if number % 2 else [lan]))  # in every other deal, Minh's time runs out
        totals.update(dict(zip(harness.saved.deal.accounts, net_coins(harness.deal().transfers, 3), strict=True)))
        match = lan.state["match"]
        assert {score["account"]: score["coins"] for score in match["scores"]} == totals
        assert (match["deal"], match["over"]) == (number, number == 5)
        minh.send("back")
        for page in (lan, minh):
            page.send("new_deal")
    assert any(aid.kind == "cpu" for deal in harness.deals.values() for aid in deal.aids)


@pytest.mark.parametrize("game", ["drawthrow", "lineup"])
def test_a_public_table_finishes_the_deal_of_someone_who_walks_out_and_deals_for_the_next_to_come(game):
    harness = TableHarness.public(game)
    lan = harness.connect("Lan")
    assert (lan.due, harness.saved.listing) == (True, LobbyListing(2, (LAN,)))
    lan.leave()
    assert (harness.until(lambda: not harness.table.is_listed), harness.deal().over) == (GRACE_S, True)
    assert harness.connect("Minh").state["deal"] == 2
