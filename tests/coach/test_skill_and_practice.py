"""These tests cover skill, the puzzles that suit it, mistakes that come back, and the daily deal."""

from datetime import datetime
from random import Random

import pytest

from chieubai.coach import daily, puzzles
from chieubai.coach.puzzles import Puzzle, PuzzleAttemptSummary
from chieubai.coach.review import ReviewTotals, review, total_review
from chieubai.coach.skill import EASY, HARD, MEDIUM, RECENT, Skill, on_scale, skill
from chieubai.core.replay import resume
from chieubai.lab.arena import play_to_end
from chieubai.lab.players import builtin_player
from chieubai.registry import GAMES
from chieubai.table.saved import AssistedMove, SavedTable
from tests.table.harness import TableHarness
from tests.tienlen.deals import cut_coming, dealt, play

COACH = GAMES["tienlen"].coach


@pytest.mark.parametrize("name", GAMES)
def test_skill_orders_the_cpus(name):
    plugin, found = GAMES[name], []
    for level in ("easy", "medium", "hard:0"):
        kept = []
        for seed in range(50 if name == "samloc" else 12):  # its levels are the closest together
            deal = plugin.game.shuffle("", seed % 4, Random(seed))
            play_to_end(deal, [builtin_player(plugin, it) for it in (level, *["medium"] * 3)], Random(seed))
            kept.append(total_review(plugin.coach, review(plugin.coach, plugin.game, deal, 0, praise=False), ()))
        found.append(skill(plugin.coach, kept).value)
    assert found[0] < found[1] < HARD - 3 <= found[2]


def test_the_scale_marks_the_cpus_and_more_deals_narrow_the_interval():
    easy, medium = COACH.level_losses
    assert [on_scale(COACH, loss) for loss in (0, medium, easy, 2 * easy)] == [HARD, MEDIUM, EASY, EASY / 2]
    deals = [ReviewTotals(0, [], 1, loss) for loss in (0, 2 * medium)]
    few, many = skill(COACH, deals * 2), skill(COACH, [ReviewTotals(0, [], 1, 999), *deals * RECENT])
    assert few.low < many.low < many.value == few.value == MEDIUM < many.high < few.high
    assert (skill(COACH, deals), skill(COACH, [ReviewTotals(0, [], 0, 0)] * 9)) == (None, None)


def test_a_choice_made_with_help_is_a_mistake_but_counts_for_no_skill():
    judged = review(COACH, GAMES["tienlen"].game, play(cut_coming(), "pass"), 0)
    alone, helped, unknown = (total_review(COACH, judged, aided) for aided in ({1}, {0}, None))
    assert (alone.unaided, alone.unaided_loss, [it.code for it in alone.mistakes]) == (
        1,
        judged[0][1].loss,
        ["misses_cut"],
    )
    assert helped == unknown == ReviewTotals(alone.loss, alone.mistakes, 0, 0)
    assert total_review(COACH, judged, {0}, {0}) == ReviewTotals(0, [], 0, 0)


def test_each_move_that_a_cpu_makes_for_a_person_is_noted():
    evening, lan, minh = TableHarness.shared(dealt(), "Lan", "Minh")
    minh.leave()
    while not lan.state["over"]:
        if lan.state["scene"]["legal"]:
            lan.move(lan.state["scene"]["legal"][0])
        evening.wait(5)
    moves = resume(GAMES["tienlen"].game, evening.saved.deal.record).moves_by(1)
    assert evening.saved.deal.aids == tuple(AssistedMove(1, move, "cpu") for move in range(moves))
    assert moves > 2


def test_a_mistake_comes_back_at_growing_intervals_until_it_is_learned():
    attempt, today, waits = None, 100, []
    for right in (True, True, False, *[True] * 6):
        attempt = puzzles.with_try(attempt, right, today)
        due = attempt.due(today)
        assert puzzles.with_try(attempt, True, today).due(today) == due  # a second try that day changes nothing
        waits.append(due and due - today)
        today = due
    assert waits == [1, 3, 1, 1, 3, 7, 21, 60, None]


def test_a_puzzle_whose_answer_was_shown_can_be_solved_only_on_another_day():
    shown = puzzles.with_try(None, False, 100, shown=True)
    assert [puzzles.with_try(shown, True, day).solved for day in (100, 101)] == [False, True]


def test_a_mistake_that_was_tried_while_the_clock_was_ahead_is_due():
    assert puzzles.with_try(None, False, 5000).due(100) == 100


def test_a_newcomer_is_set_the_easy_puzzle_with_the_fewest_cards_left():
    some = [Puzzle("move " * moves, 0, [], "a", level, 0) for moves, level in [(3, 1), (40, 2), (30, 1)]]
    assert puzzles.next_number(some, {}, puzzles.fitting_difficulty(Skill(HARD, 0, 0, 0, 9), []), "") == 2


def test_puzzles_suit_the_player():
    right, wrong = [PuzzleAttemptSummary(1, True, 1)] * 5, [PuzzleAttemptSummary(1, True, 0)] * 5
    skills = [None, *(Skill(value, 0, 0, 0, 9) for value in (EASY, MEDIUM, HARD))]
    assert [
        [puzzles.fitting_difficulty(it, tries) for it in skills]
        for tries in (right[:4], right + wrong[:1], right, wrong)
    ] == [
        [1, 1, 1, 1],
        [1, 1, 2, 3],
        [2, 2, 3, 3],
        [1, 1, 1, 2],
    ]
    some = [Puzzle("", 0, [], theme, level, 0) for theme, level in [("a", 0), ("a", 1), ("b", 3), ("b", 2), ("b", 2)]]
    assert [puzzles.next_number(some, {3: wrong[0]}, 2, theme) for theme in ("", "a")] == [4, 1]
    assert (
        puzzles.next_number(
            some, {1: right[0], 2: right[0], 3: PuzzleAttemptSummary(9), 4: PuzzleAttemptSummary(5)}, 3, ""
        )
        == 4
    )
    assert {puzzles.daily_number(some, day) for day in range(9)} == {1, 2, 3, 4}


def test_a_day_begins_at_midnight_in_vietnam_and_a_streak_waits_for_today():
    midnight = datetime.fromisoformat("2027-02-06T00:00+07:00").timestamp()
    assert (daily.start_of(day := daily.day_of(midnight)), daily.day_of(midnight - 1)) == (midnight, day - 1)
    assert [daily.streak({5, 7, 8, 9}, today) for today in (9, 10, 11)] == [3, 3, 0]


@pytest.mark.parametrize("name", GAMES)
def test_the_daily_deal_is_the_same_for_all_and_comes_once(name):
    plugin, evenings = GAMES[name], [TableHarness(SavedTable(1, "daily", name), seed) for seed in range(2)]
    today = daily.day_of(evenings[0].now)
    for evening in evenings:
        me = evening.connect()
        while not me.state["over"]:
            if me.state["scene"]["legal"]:
                me.move(plugin.hard(resume(plugin.game, evening.saved.deal.record).view(0), Random(0), 0))
            evening.wait(1)
        assert (me.state["deal"], me.try_to("new_deal")) == (today, "one_a_day")
    first, second = (evening.saved.deal for evening in evenings)
    assert (first.record, first.outcomes[0].coins) == (
        second.record,
        daily.hards_coins(plugin.game, plugin.hard, today),
    )
    evening.wait(24 * 3600)
    assert (evening.connect().state["deal"], evening.saved.deal.record in first.record) == (today + 1, False)


@pytest.mark.parametrize(("days", "resumed"), [(1, True), (2, False)])
def test_yesterdays_daily_deal_may_be_finished(days, resumed):
    me = (evening := TableHarness(SavedTable(1, "daily", "tienlen"))).connect()
    evening.wait(60)
    me.move(me.state["scene"]["legal"][0])
    me.leave()
    evening.wait(days * 24 * 3600)
    assert (evening.connect().state["deal"] == me.state["deal"], evening.deals[me.state["deal"]].void) == (
        resumed,
        not resumed,
    )
