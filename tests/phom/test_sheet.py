"""Tests that Phỏm's score sheet pays a deal as the referee does, in a few taps."""

from random import Random

import pytest

from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal
from chieubai.games.phom.events import CardTaken, HandsCounted, PlayerWentOut
from tests.core.sheet_scorer import Scorer
from tests.phom.deals import rich_deal, some_move


def enter(deal):
    """Tap in what happened, as a scorer who watched the deal would."""
    scorer = Scorer("phom", deal.rules.text)
    for event in deal.events(0):
        if isinstance(event, CardTaken):
            scorer.tap("chot" if event.chot else "take", f"#{event.seat}")
            if scorer.question == "take.whose":
                scorer.tap(f"#{(event.seat - 1) % deal.seats}")
        elif isinstance(event, PlayerWentOut):
            if scorer.question:
                scorer.tap("out", f"#{event.seat}")
            scorer.tap(*{event.way} & set(scorer.labels))
        elif isinstance(event, HandsCounted):
            for seat in event.mom:
                scorer.tap("mom", f"#{seat}")
            for seat in event.order:
                scorer.tap(*[f"#{seat}"] * bool(scorer.question))
    return scorer


def test_any_deal_is_paid_as_the_referee_pays_it():
    for seed in range(300):
        chance = Random(seed)
        deal = rich_deal(chance)
        while not deal.over:
            deal.apply(deal.due[0], some_move(deal, chance))
        assert enter(deal).points == net_coins(deal.transfers, deal.seats), deal.record().text()


@pytest.mark.parametrize(
    ("taps", "points"),
    [
        ("#2 #0 #1", [-5, -10, 30, -15]),
        ("mom #3 #2 #0", [-5, -10, 35, -20]),
        ("#3 #2 mom #3 #0", [-5, -10, 35, -20]),
        ("out #1", [-25, 75, -25, -25]),
        ("out #1 tron den #3", [0, 150, 0, -150]),
        ("out #1 khan", [-25, 75, -25, -25]),
        ("chot #2 #1 out #0", [75, -20, -55, 0]),
        ("chot #1 #0 take #1 take #1", [-110, 110, 0, 0]),
        ("take cancel #2 #0 #1", [-5, -10, 30, -15]),
    ],
)
def test_these_taps_give_these_points(taps, points):
    assert Scorer("phom", "").tap(*taps.split()).points == points


def test_a_fact_can_be_taken_out_again():
    scorer = Scorer("phom", "").tap("chot", "#2", "#1", "out", "#0").take_out("chot.was")
    assert scorer.points == [75, -25, -25, -25]
    assert scorer.take_out("out.was").question == "place.1"


def test_an_u_by_three_takes_goes_with_its_third_take_and_inherits_nothing_from_another():
    scorer = Scorer("phom", "").tap("out", "#1", "tron", "den", "#3").take_out("out.was")
    scorer.tap("take", "#2", "#1", "take", "#2", "take", "#2")
    assert scorer.points == [0, -90, 90, 0]
    assert scorer.take_out("take.was").question == "place.1"


@pytest.mark.parametrize("taps", ["take #2 #1 mom #2", "take #2 #1 take #3 #1"])
def test_takes_that_cannot_have_happened_are_questioned(taps):
    assert [note["key"] for note in Scorer("phom", "").tap(*taps.split()).form["notes"]] == ["sheet.doubtful"]


@pytest.mark.parametrize(
    "entry", [{"order": [1, 1]}, {"takes": [{"taker": 1, "payer": 1}]}, {"out": 1, "den": 1}, {"mom": [7]}]
)
def test_an_impossible_entry_is_refused(entry):
    with pytest.raises(Refusal):
        Scorer("phom", "").ask(entry)
