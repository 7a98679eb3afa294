"""Tests that Sâm lốc's CPUs do what the manual says of them, and that the chance of making a sâm is right."""

from random import Random

import pytest

from chieubai.climbing.cards import each, gather
from chieubai.coach.grading import SOUND, grade_move
from chieubai.games.samloc.cpu import sam_odds
from chieubai.games.samloc.deal import Deal
from chieubai.registry import GAMES
from tests.samloc import fewest_sets, measure_calls
from tests.samloc.deals import RISKY_SAM, SURE_SAM, before_a_last_card, dealt, rich_moments

PLUGIN = GAMES["samloc"]
TWO_WEAK_SETS = "4H 5H 6S 7D 8C KS KC 5D 2S 2H"


def moves_of(deal, *levels):
    return [PLUGIN.levels[level](deal.view(deal.due[0]), Random(0), 0) for level in levels]


def test_medium_and_hard_call_a_sure_sam_and_not_a_rash_one_and_easy_never_calls():
    assert moves_of(dealt(SURE_SAM, leader=3, asked=False, moves="pass"), "easy", "medium", "hard") == [
        "pass",
        "call",
        "call",
    ]
    assert moves_of(dealt("3S 5C 7D 9H JS KC 4D 4H QS 8C", asked=False), "medium", "hard") == ["pass", "pass"]


def test_medium_and_hard_end_a_sam_when_they_can():
    deal = dealt("9C 9H TC TD JC JH QC QD KC AH", asked=False, moves="call, 9C TC JC QC KC AH, pass, pass, pass")
    assert moves_of(deal, "medium", "hard") == ["9H TD JH QD"] * 2


def test_medium_and_hard_block_a_sam_and_never_risk_paying_for_all():
    blockable = dealt(RISKY_SAM, "AS", asked=False, moves="call, KH")
    assert moves_of(blockable, "medium", "hard") == ["AS", "AS"]
    scene = before_a_last_card().view(0).scene()
    assert not any("warning" in scene["sets"][move] for move in moves_of(before_a_last_card(), "medium", "hard"))


@pytest.mark.parametrize("hand", [SURE_SAM, RISKY_SAM, TWO_WEAK_SETS])
def test_the_chance_of_a_sam_is_how_often_hard_makes_it_against_rivals_who_always_block(hand):
    asked, chance, made, deals = dealt(hand, asked=False), Random(1), 0, 250
    for _ in range(deals):
        unseen = chance.sample(each(asked.view(0).unseen), 30)
        deal = Deal(asked.rules, [asked.dealt[0], *(gather(unseen[seat::3]) for seat in range(3))], 0)
        deal.apply(0, "call")
        while not deal.over:
            view = deal.view(deal.due[0])
            deal.apply(view.seat, view.legal[0] if view.seat else PLUGIN.hard(view, chance, 0))
        made += deal.winner == 0
    assert made / deals == pytest.approx(sam_odds.if_called(asked.view(0)).chance, abs=0.09)


def test_the_coach_gives_a_calls_chance_and_names_the_set_that_would_be_beaten():
    found = grade_move(PLUGIN.coach, dealt("3H 4H 5S 6D 7C 8H 9S JD JC 4D", asked=False).view(0), "call")
    assert (found.grade in SOUND, found.reason.code, found.reason.cards) == (False, "rash_call", "JC JD")
    call = next(it for it in found.moves if it.move == "call")
    assert found.reason.count == pytest.approx(100 * call.chances["first"], abs=1)


def test_the_yardstick_makes_legal_moves_and_leaves_the_fewest_sets():
    views = [deal.view(deal.due[0]) for deal in rich_moments(15)]
    assert {fewest_sets.choose(view.request()) in set(view.legal) - {"call"} for view in views} == {True}
    assert fewest_sets.choose(dealt("3S 4S 5S 6S 7S 9S 9C JD JH KC").view(0).request()) == "3S 4S 5S 6S 7S"


def test_the_measure_of_calls_plays_a_called_deal_again_with_no_call():
    seed = next(seed for seed in range(500) if measure_calls.play("easy", seed, True)[1])
    assert abs(measure_calls.play("easy", seed, True)[0]) == 60
    assert not measure_calls.play("easy", seed, False)[1]
