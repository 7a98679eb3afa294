"""Tests entering Tứ Sắc deals on the score sheet."""

from random import Random

import pytest

from chieubai.core.events import net_coins
from chieubai.core.replay import resume
from chieubai.games.tusac.events import PlayerWentOut
from chieubai.games.tusac.game import TUSAC
from chieubai.games.tusac.rules import RULEBOOK
from tests.core.sheet_scorer import Scorer
from tests.core.test_conformance import some_move

HAND = "Kr Kr Kr Kr Ag Ag Ag Ry Cy Hy Rw Cw Hw Pr Pg Py Ew Ew Eg Eg Kg"


def enter(deal):
    scorer = Scorer("tusac", deal.rules.text)
    if not (out := next((event for event in deal.events(0) if isinstance(event, PlayerWentOut)), None)):
        return scorer.tap("drawn")
    scorer.tap(f"#{out.seat}", *([] if out.stands else [out.declared, "miscounted"]))
    scorer.tap(*["higher"] * (out.lenh >= max(1, deal.rules.minimum) + 24), out.lenh)
    return scorer.tap(f"double.{deal.rules.double}") if out.doubled else scorer


@pytest.mark.parametrize("deals", [60, pytest.param(1000, marks=pytest.mark.full)])
def test_entering_a_deal_gives_the_coins_that_its_replay_does(deals):
    keys = set()
    for rule_set in RULEBOOK.rule_sets:
        for seed in range(deals):
            chance = Random(seed)
            options = [
                f"{o.name}={chance.choice([*o.values, *o.numbers[2:5]])}"
                for o in RULEBOOK.options
                if chance.random() < 0.3
            ]
            deal = TUSAC.shuffle(" ".join([rule_set.name, *options]), 0, chance)
            while not deal.over:
                move = some_move("tusac", deal.view(seat := deal.due[0]), chance)
                deal.apply(seat, "out 12" if move == "out" and deal.rules.count == "self" and seed % 2 else move)
            scorer, record = enter(deal), deal.record().text()
            assert scorer.points == net_coins(resume(TUSAC, record).transfers, deal.seats), record
            assert scorer.taps + 1 <= 5 or deal.winner is None
            keys |= {fact["words"]["key"] for fact in scorer.form["facts"]}
    assert {"sheet.drawn", "sheet.doubled", "sheet.miscounted.was"} <= keys


def test_an_even_total_is_queried_and_never_paid():
    scorer = Scorer("tusac", "standard").tap("#1", 14)
    assert (scorer.question, scorer.form["coins"], [extra["words"]["key"] for extra in scorer.form["extras"]]) == (
        "even",
        [],
        ["sheet.counter"],
    )
    assert scorer.tap(15).points == [-15, 45, -15, -15]


def test_a_hand_from_the_counter_is_counted_by_the_sheets_rules():
    scorer = Scorer("tusac", "traditional players=2")
    scorer.ask({"seat": 0}, hand=HAND)
    assert (scorer.form["entry"], scorer.points) == ({"seat": 0, "lenh": 15, "doubled": True}, [46, -46])
    (scorer := Scorer("tusac", "minimum=21")).ask({"seat": 0}, hand=HAND)
    assert (scorer.question, scorer.form["notes"][0]["key"]) == ("lenh", "sheet.no_win")


def test_mending_the_count_or_the_winner_keeps_doubled():
    scorer = Scorer("tusac", "double=quan").tap("#0", 15, "double.quan")
    assert scorer.take_out("total").tap(17).points == [102, -34, -34, -34]
    assert scorer.take_out("went_out").tap("drawn").take_out("drawn").tap("#1").points == [-34, 102, -34, -34]


def test_new_rules_leave_out_what_they_have_no_place_for():
    (scorer := Scorer("tusac", "double=off")).ask({"seat": 0, "lenh": 11, "doubled": True, "miscounted": True})
    assert scorer.points == [33, -11, -11, -11]
    (scorer := Scorer("tusac", "minimum=21")).ask({"seat": 0, "lenh": 11})
    assert scorer.question == "lenh"
