"""Tests that Mậu binh's score sheet settles a showdown as the referee does."""

from itertools import pairwise
from random import Random

import pytest

from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal
from chieubai.games.maubinh.instant_wins import instant_win
from chieubai.games.maubinh.rows import ACES, ROWS
from tests.core.sheet_scorer import Scorer
from tests.maubinh import naive
from tests.maubinh.deals import finished, rich_deal


def enter(deal):
    """Tap in what happened, as a scorer who watched the showdown would."""
    scorer, rules, sound = Scorer("maubinh", deal.rules.text), naive.read_rules(deal.rules.text), {}
    for seat, move in deal.record().moves:
        if move == "claim":
            scorer.tap("instant", f"instant.{instant_win(deal.hands[seat], deal.rules)}", f"#{seat}")
        elif naive.is_foul(move, rules):
            scorer.tap("foul", f"#{seat}")
        else:
            sound[seat] = naive.values(move, rules)
    for at, row in enumerate(ROWS):
        order = sorted(sound, key=lambda seat: sound[seat][at], reverse=True)
        scorer.tap(*(f"#{seat}" for seat in order[:-1]))
        for seat in order:
            if (kind := naive.KINDS[sound[seat][at][0]]) in naive.BONUSES[at]:
                scorer.tap("bonus", f"bonus.{row}_{kind}", f"#{seat}")
        for pair in (pair for pair in pairwise(order) if sound[pair[0]][at] == sound[pair[1]][at]):
            ties = scorer.tap("tie").form["choices"]
            scorer.ask(next(it["entry"] for it in ties if it["entry"]["ties"][-1] == [row, *pair]))
    if scorer.question and any(getattr(move, "has_four_aces", False) for move in deal.moves.values()):
        scorer.tap("four_aces")
    for hand in deal.hands:
        scorer.tap(*[(hand & ACES).bit_count()] * bool(scorer.question))
    return scorer


def test_any_showdown_is_paid_as_the_referee_pays_it():
    for seed in range(300):
        deal = finished(rich_deal(chance := Random(seed)), chance)
        scorer = enter(deal)
        assert (scorer.points, scorer.form["notes"]) == (net_coins(deal.transfers, deal.seats), [])


@pytest.mark.parametrize(
    ("rules", "taps", "points"),
    [
        ("", "#0 #1 #2 #1 #2 #3 #3 #0 #1", [5, 30, -30, -5]),
        ("players=2", "#0 #0 #1", [5, -5]),
        ("players=2", "foul #1 bonus bonus.back_four #0", [60, -60]),
    ],
)
def test_these_taps_give_these_points(rules, taps, points):
    assert Scorer("maubinh", rules).tap(*taps.split()).points == points


def test_a_tied_row_pays_nothing():
    scorer = Scorer("maubinh", "players=2").tap("#0", "#0", "#1", "tie")
    scorer.ask(scorer.form["choices"][2]["entry"])
    assert scorer.points == [10, -10]


def test_taking_out_a_foul_brings_back_the_players_places():
    scorer = Scorer("maubinh", "").tap(*["#0", "#1", "#2"] * 3)
    before = scorer.points
    assert scorer.tap("foul", "#0").points != before
    assert scorer.take_out("foul.was").points == before


def test_a_foul_is_dropped_when_the_rules_come_to_refuse_fouls():
    sound = Scorer("maubinh", "players=2").tap("#0", "#0", "#1")
    scorer = Scorer("maubinh", "players=2 foul=refused")
    scorer.ask({"orders": {"front": [0], "middle": [0], "back": [1]}, "fouls": [0]})
    assert scorer.points == sound.points == [5, -5]


def test_a_middle_four_with_no_bonus_behind_it_is_questioned():
    scorer = Scorer("maubinh", "players=2").tap("#0", "#0", "#0", "bonus", "bonus.middle_four", "#0")
    assert [note["key"] for note in scorer.form["notes"]] == ["sheet.bare_back"]


def test_a_bonus_below_a_plain_row_is_questioned():
    scorer = Scorer("maubinh", "players=2").tap("#0", "#0", "#0", "bonus", "bonus.back_four", "#1")
    assert [note["thing"] for note in scorer.form["notes"]] == ["row.back"]


@pytest.mark.parametrize(
    "entry",
    [
        {"orders": {"front": [1, 1]}},
        {"fouls": [1], "claims": {"1": "dragon"}},
        {"bonuses": [[0, "x"]]},
        {"aces": [3, 3]},
    ],
)
def test_an_impossible_entry_is_refused(entry):
    with pytest.raises(Refusal):
        Scorer("maubinh", "").ask(entry)
