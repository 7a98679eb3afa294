"""Tests that Mậu binh's CPUs do what the manual says of them, and that Hard's values are what really happens."""

from dataclasses import replace
from itertools import combinations
from random import Random
from statistics import fmean

import numpy as np
import pytest

from chieubai.coach.grading import grade_move, quick_review
from chieubai.core.deck import DECK, each, gather
from chieubai.core.events import net_coins
from chieubai.games.maubinh.cpu.best_settings import best_settings
from chieubai.games.maubinh.deal import Deal
from chieubai.games.maubinh.move_parser import parse_move
from chieubai.games.maubinh.rows import Setting, rows_in
from chieubai.lab.arena import interval
from chieubai.registry import GAMES
from tests.maubinh import best_back, measure_best_response, naive
from tests.maubinh.deals import FAIR_HAND, GOOD_ROWS, SIX_PAIRS, any_rows, dealt, rich_deal

PLUGIN = GAMES["maubinh"]
VIEWS = [
    deal.view(0) for seed in range(30) for deal in (rich_deal(Random(seed)), PLUGIN.game.shuffle("", 0, Random(seed)))
]
FOUR_ACES = "AS AC AD AH JS JH KC 8C 6S 6C 5D 4H 3C"


@pytest.mark.parametrize("level", PLUGIN.levels)
def test_no_level_fouls_and_each_claims_an_instant_win(level):
    for view in VIEWS:
        move = PLUGIN.levels[level](view, Random(0), 0)
        assert move == "claim" if "claim" in view.legal else not naive.is_foul(move, naive.read_rules(view.rules.text))


def test_the_random_player_is_never_refused():
    assert all(view.allows(PLUGIN.bot("random")(view, Random(0), 0)) for view in VIEWS)


@pytest.mark.parametrize("view", VIEWS[:4])
def test_each_of_the_72_072_settings_is_foul_or_no_better_than_one_that_hard_values(view):
    threes, fives = rows_in(view.hand, 3, view.rules), rows_in(view.hand, 5, view.rules)
    halves = [(a, b) for a, b in combinations(fives, 2) if not a & b]
    every = np.array([(threes[view.hand ^ a ^ b], fives[x], fives[y]) for a, b in halves for x, y in ((a, b), (b, a))])
    assert len(every) == 72_072
    left = every[(every[:, 0] <= every[:, 1]) & (every[:, 1] <= every[:, 2])]
    for setting in best_settings(view.hand, view.rules):
        assert (sum(setting), setting.is_foul(view.rules)) == (view.hand, False)
        left = left[(left > setting.strengths(view.rules)).any(axis=1)]
    assert len(left) == 0


@pytest.mark.parametrize(
    ("rows", "rules"),
    [(GOOD_ROWS, ""), ("2S 3C AD / 4S 5H 8C KD KH / 7S 7C 7D QH QC", "players=2 sweep=plus_three bonuses=double")],
)
def test_hards_coins_and_chances_are_what_the_referee_pays_against_four_hards_to_one_easy(rows, rules):
    start, chance, coins, won = dealt(rows, rules=rules), Random(0), [], []
    for _ in range(120):
        unseen = chance.sample(each(DECK & ~start.hands[0]), 39)
        deal = Deal(start.rules, [start.hands[0], *(gather(unseen[seat::3]) for seat in range(start.seats - 1))])
        for seat in deal.due:
            rival = PLUGIN.levels["easy" if chance.random() < 0.2 else "hard"]
            deal.apply(seat, rival(deal.view(seat), chance, 0) if seat else rows)
        coins.append(net_coins(deal.transfers, deal.seats)[0])
        won += [[it > 0 for it in result.rows] for result in deal.view(0).results if result.seat == 0 and result.rows]
    (forecast,) = (
        it for move, it in PLUGIN.hard.forecasts(start.view(0), [rows]).items() if move == parse_move(rows).text
    )
    assert forecast.coins == pytest.approx(fmean(coins), abs=1.5 * interval(coins))
    assert [*forecast.chances.values()][:3] == pytest.approx(np.mean(won, axis=0).tolist(), abs=0.1)


def test_hard_splits_four_aces_only_where_they_are_counted():
    moves = [PLUGIN.hard(dealt(FOUR_ACES, rules=rules).view(0), Random(0), 0) for rules in ("", "aces=on")]
    assert [parse_move(move).has_four_aces for move in moves] == [True, False]


def test_the_coach_grades_any_rows_and_gives_each_rows_chance():
    view = dealt(FAIR_HAND).view(0)
    found = grade_move(PLUGIN.coach, view, "3C 4S 7D / 7H 9C 9H JS JD / QC QH KS KD KH")
    played = next(it for it in found.moves if it.move == found.played)
    assert (found.reason.code, found.loss > 5, list(played.chances)) == (
        "bare_front",
        True,
        ["front", "middle", "back", "swept"],
    )
    assert grade_move(PLUGIN.coach, view, "KS KD KH / 3C 4S 7D 7H 9C / 9H JS JD QC QH").reason.code == "fouls"
    assert quick_review(PLUGIN.coach, dealt(SIX_PAIRS).view(0))[0].move == "claim"


def is_true(view, worse, better, it):
    """Check one of the coach's reasons, with the naive referee's idea of rows."""
    rules, named, figures = naive.read_rules(view.rules.text), sorted(it.cards.split()), [it.worse, it.better]
    if "claim" in (worse.move, better.move):
        return it.fault == ("claims_too_little" if worse.move == "claim" else "misses_out")
    own, other = (naive.values(move.move, rules) for move in (worse, better))
    rows = [sorted(row.split()) for row in better.move.split("/")]

    def chances(outcome):
        return figures == pytest.approx([100 * move.chances[outcome] for move in (worse, better)], abs=1)

    def is_weak(row, name):
        return named == rows[row] and own[row] < other[row] and chances(name)

    return {
        "fouls": lambda: naive.is_foul(worse.move, rules),
        "sets_four_aces": lambda: rules["aces"] == "on" and any(row.count("A") == 4 for row in worse.move.split("/")),
        "misses_bonus": lambda: naive.KINDS[naive.row_value(named)[0]] in naive.BONUSES[rows.index(named)],
        "bare_front": lambda: own[0][0] == 0 < other[0][0] and {*named} <= {*rows[0]} and chances("front"),
        "risks_sweep": lambda: it.worse > it.better and chances("swept"),
        "weak_front": lambda: is_weak(0, "front"),
        "weak_middle": lambda: is_weak(1, "middle"),
        "weak_back": lambda: is_weak(2, "back"),
        "worse_in_all": lambda: worse.coins <= better.coins,
    }[it.fault]()


def test_each_kind_of_reason_is_true_and_has_words():
    codes, faults, chance = set(), set(), Random(0)
    for view in [*VIEWS, dealt(FOUR_ACES, rules="aces=on").view(0)]:
        best, *others = quick_review(PLUGIN.coach, view, [view.default_move, any_rows(view.hand, chance)])
        for worse in others:
            for it in PLUGIN.coach.differences(view, worse, best):
                assert is_true(view, worse, best, it), (it, worse, best)
                codes, faults = codes | {it.fault, it.merit}, faults | {it.fault}
    assert {f"fact.{code}" for code in codes} == set(PLUGIN.summary.phrases("reasons.json"))
    assert {f"kind.{code}" for code in faults} <= set(PLUGIN.summary.phrases("coach.json"))


def test_the_yardstick_sets_rows_as_strong_as_easys():
    for view in (replace(view, legal=("set",)) for view in VIEWS[1:20:2]):
        assert naive.values(best_back.choose(view.request()), {})[2] == naive.values(view.default_move, {})[2]


def test_a_best_response_gains_much_from_easy_and_little_from_hard():
    pool = measure_best_response.set_by_hard(300, Random(0))
    easys = [Setting(*parse_move(replace(VIEWS[1], hand=sum(it)).default_move)) for it in pool[:30]]
    from_hard, from_easy = (fmean(measure_best_response.gains(pool[30:], tried)) for tried in (pool[:30], easys))
    assert 0 <= from_hard < 5 < 15 < from_easy
