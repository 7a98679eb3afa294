"""Tests Sâm lốc's referee on set positions, and move by move against the naive one."""

import pytest

from chieubai.core.events import net_coins
from chieubai.core.refusal import Refusal
from chieubai.games.samloc.game import SAMLOC
from tests.samloc import naive
from tests.samloc.deals import RISKY_SAM, SURE_SAM, before_a_last_card, dealt, payments, play, rich_moments

ALL_PASS = "pass, pass, pass"


@pytest.mark.parametrize("deals", [120, pytest.param(3000, marks=pytest.mark.full)])
def test_the_turn_the_legal_moves_and_the_coins_are_the_naive_referees(deals):
    for deal in rich_moments(deals):
        other, view = naive.replayed(deal), deal.view(deal.due[0])
        legal = {move if move in ("call", "pass") else frozenset(move.split()) for move in view.legal}
        assert (view.seat, legal, net_coins(deal.transfers, deal.seats)) == (other.turn, other.legal(), other.coins)


def refusal(deal, move):
    with pytest.raises(Refusal) as refused:
        deal.apply(deal.due[0], move)
    return refused.value.code


@pytest.mark.parametrize(
    ("table", "answer", "code"),
    [
        ("9S", "9H", "too_low"),
        ("AS 2S 3S", "2H 3H 4H", None),
        ("2S 3S 4S", "AH 2H 3H", "too_low"),
        ("2S 3S 4S", "3H 4H 5H", None),
        ("JS QS KS", "KH AH 2H", "not_a_set"),
        ("2S", "9S 9C 9D 9H", None),
        ("2S 2C", "9S 9C 9D 9H", "cannot_cut"),
        ("3S 3C", "4H 4D 5H 5D 6H 6D", "not_a_set"),
    ],
)
def test_what_beats_what(table, answer, code):
    deal = dealt(table, answer, moves=table)
    assert refusal(deal, answer) == code if code else play(deal, answer).board.owner == 1


def test_each_is_asked_from_the_leader_on_and_the_first_to_call_leads():
    deal = dealt(leader=2, asked=False, moves="pass, pass")
    assert (deal.due, refusal(deal, deal.view(0).scene()["hand"][:2])) == ((0,), "answer_first")
    assert (play(deal, "call").due, refusal(deal, "call"), refusal(deal, "pass")) == (
        (0,),
        "too_late_to_call",
        "must_lead",
    )
    assert dealt(leader=2).due == (2,)


def test_a_sam_that_is_made_wins_twenty_from_each_and_nothing_else():
    deal = dealt(SURE_SAM, "2D", asked=False, moves=f"call, TS JH QD KC AS, {ALL_PASS}, 2S 2C, {ALL_PASS}, AD 2H 3H")
    assert payments(deal) == [(seat, 0, 20, "sam") for seat in (1, 2, 3)]


@pytest.mark.parametrize(("rules", "coins"), [("", [-60, 0, 60, 0]), ("blocked=each", [-60, 20, 20, 20])])
def test_a_block_ends_the_deal_and_is_no_cut(rules, coins):
    deal = dealt(RISKY_SAM, "", "JS JC JD JH", rules=rules, asked=False, moves="call, 2H, pass, JS JC JD JH")
    assert (deal.winner, net_coins(deal.transfers, 4)) == (2, coins)


@pytest.mark.parametrize(
    ("rules", "twos", "coins"), [("", "2S", 40), ("prices=home", "2S", 20), ("pair_of_twos=chopped", "2S 2C", 80)]
)
def test_only_a_rounds_last_cut_is_paid_and_only_when_the_round_ends(rules, twos, coins):
    deal = dealt(twos, "9S 9C 9D 9H", "JS JC JD JH", rules=rules, moves=f"{twos}, 9S 9C 9D 9H, JS JC JD JH, pass, pass")
    assert payments(deal) == []
    assert payments(play(deal, "pass")) == [(1, 2, coins, "cut")]


def test_a_play_that_leaves_only_twos_is_refused_or_else_fined():
    hand, straight = "3S 4S 5S 6S 7S 8S 9S TS 2D 2H", "3S 4S 5S 6S 7S 8S 9S TS"
    assert refusal(dealt(hand), straight) == "leaves_twos"
    assert dealt(hand).view(0).scene()["sets"][straight]["refusal"]["code"] == "leaves_twos"
    fined = dealt(hand, rules="last_two=fined", moves=f"{straight}, {ALL_PASS}, 2D 2H")
    assert (fined.winner, fined.next_opener, net_coins(fined.transfers, 4)) == (None, 1, [-60, 20, 20, 20])


def test_low_straights_show_as_they_are_held_and_may_be_ruled_out():
    assert "AD 2S 3H" in dealt(SURE_SAM).view(0).scene()["sets"]["3H AD 2S"]["as_held"]
    assert dealt(SURE_SAM, moves="3H AD 2S").view(1).scene()["table"]["cards"] == "AD 2S 3H"
    assert "AS 2D 3C 4H" in dealt("AS 2D 3C 4H 7S 7C 9D 9H JS JD").view(0).scene()["groups"]
    assert refusal(dealt(SURE_SAM, rules="low_runs=off"), "3H AD 2S") == "no_low_runs"


@pytest.mark.parametrize(("rules", "payers"), [("", {0}), ("must_block=off", {0, 2, 3})])
def test_a_low_single_before_a_last_card_pays_for_all(rules, payers):
    scene = before_a_last_card(rules=rules).view(0).scene()
    warned = {cards for cards, facts in scene["sets"].items() if facts.get("warning") == "must_block"}
    assert warned == (set() if rules else set(scene["hand"].split()) - {"AS"})
    deal = before_a_last_card("4H, KD", rules)
    assert ({paid.payer for paid in deal.transfers}, net_coins(deal.transfers, 4)[1]) == (payers, 8 + 20 + 20)


def test_a_fault_is_told_to_nobody_unless_it_is_paid_for():
    deal = before_a_last_card("4H")
    assert "AS" not in str([deal.events(2), deal.view(2).scene(), deal.view(2).request()])


def test_the_best_instant_win_wins_and_then_the_first_from_the_leader():
    pairs, other_pairs = "3S 3H 5C 5D 8S 8D TC TH QS QH", "3C 3D 5S 5H 8C 8H TS TD QC QD"
    for leader, winner in ((0, 0), (1, 1)):
        deal = dealt(pairs, other_pairs, leader=leader, rules="instant_wins=on players=2", asked=False)
        assert payments(deal) == [(1 - winner, winner, 20, "instant")]
    assert dealt(pairs, "2S 2C 2D 2H", rules="instant_wins=on players=2", asked=False).winner == 1


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Báo sâm!", "call"),
        ("xin lang", "call"),
        ("không báo", "pass"),
        ("bỏ lượt", "pass"),
        ("a♦ 2♠ 3♥", "3H AD 2S"),
        ("sảnh A-3", "3H AD 2S"),
        ("sảnh 10-A", None),
    ],
)
def test_moves_as_people_type_them(typed, move):
    hand = "3H AD 2S 9S 9C 9D JS JC 6S 6D"
    deal = dealt(hand, asked=move not in ("call", "pass"))
    if move is None:
        assert refusal(deal, typed)
    else:
        assert play(deal, typed).record().moves[-1] == (0, move)
        assert SAMLOC.read_move(move) == move
