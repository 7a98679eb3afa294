"""Tests Tiến lên's turns, rounds and cuts under the standard rules."""

import pytest

from chieubai.core.refusal import Refusal
from tests.tienlen.deals import coins, dealt, ending, hand, payments, play

A, B, C, D = range(4)


def test_after_someone_goes_out_the_next_may_beat_their_card():
    deal = ending("9S", "TS 3C", "4C", "5C", moves="9S")
    assert deal.view(B).legal == ("TS", "pass")


def test_a_player_who_has_not_passed_may_beat_the_card_that_went_out():
    deal = ending("9S", "3C TS", "4C", "5C", leader=B, moves="3C, pass, pass, 9S")
    assert deal.view(B).legal == ("TS", "pass")


def test_the_lead_passes_at_once_when_all_the_others_have_passed_or_gone_out():
    deal = ending("3S KS", "4C 4D", "5C", "QS", moves="3S, pass, pass, QS, KS")
    assert (deal.due, deal.view(B).table) == ((B,), None)


def test_a_player_who_passed_is_back_in_the_next_round():
    deal = ending("KS", "6C 7C", "AS 3C 3D", "5C", moves="KS, pass, AS, pass")
    assert (deal.due, deal.view(C).table) == ((C,), None)
    assert "6C" in play(deal, "3C, pass").view(B).legal


def test_when_nobody_beats_a_player_who_went_out_the_next_seat_with_cards_leads():
    deal = ending("AS", "KS", "4C 4D", "5C", leader=B, moves="KS, pass, pass, AS")
    assert (deal.due, deal.view(C).table) == ((C,), None)


def test_the_deal_ends_when_the_third_player_goes_out():
    deal = ending("3S", "4S", "5S", "6S", moves="3S, 4S, 5S")
    assert (deal.over, deal.due, deal.winner, coins(deal)) == (True, (), A, [20, 10, -10, -20])
    with pytest.raises(Refusal, match="over"):
        deal.apply(D, "6S")


def test_having_passed_you_cannot_come_back_with_a_bomb():
    deal = ending("5S 2H 3S", "7S 7C 7D 7H", "9S 3C", "3D", moves="5S, pass, 9S, pass, 2H")
    assert deal.due == (C,)
    assert play(deal, "pass").due == (A,)


def test_a_bomb_may_be_led_and_beating_it_is_a_cut():
    deal = ending("4S 4C 5S 5C 6S 6C 3S", "7S 7C 7D 7H", "3C", "3D", moves="4S 4C 5S 5C 6S 6C, 7S 7C 7D 7H")
    assert (deal.winner, payments(deal)) == (B, [(A, B, 30, "cut 4S 4C 5S 5C 6S 6C")])


@pytest.mark.parametrize(("table", "price"), [("2S", 10), ("2H", 20), ("2C 2D", 30), ("9S 9C 9D 9H", 40)])
def test_what_a_cut_costs(table, price):
    bomb = "4S 4C 5S 5C 6S 6C 7S 7C"
    assert coins(ending(f"{table} 3S", f"{bomb} 3C", "3D", "3H", moves=f"{table}, {bomb}")) == [-price, price, 0, 0]


def test_cuts_stack_and_earlier_payments_stand():
    bombs = ["4S 4C 5S 5C 6S 6C", "8S 8C 8D 8H", "9S 9C TS TC JS JC QS QC"]
    deal = ending("2H 3S", f"{bombs[0]} 3C", f"{bombs[1]} 3D", f"{bombs[2]} 3H", moves=f"2H, {bombs[0]}, {bombs[1]}")
    assert coins(deal) == [-20, -30, 50, 0]
    assert coins(play(deal, bombs[2])) == [-20, -30, -40, 90]


def test_a_stack_does_not_outlive_its_round():
    moves = "2H, 4S 4C 4D 4H, pass, pass, pass, 2S, 8S 8C 8D 8H"
    assert coins(ending("2H 3S", "4S 4C 4D 4H 2S 3C", "8S 8C 8D 8H 3D", "3H", moves=moves)) == [-20, 10, 10, 0]


def test_only_the_two_on_top_is_paid_for():
    deal = ending("2S 3S", "2H 3C", "8S 8C 8D 8H 3D", "3H", moves="2S, 2H, 8S 8C 8D 8H")
    assert coins(deal) == [0, -20, 20, 0]


def test_a_player_who_went_out_on_a_two_can_still_be_cut_unless_the_deal_has_ended():
    assert coins(ending("2H", "8S 8C 8D 8H 3C", "3D", "3H", moves="2H, 8S 8C 8D 8H")) == [-20, 20, 0, 0]
    ended = ending("3S", "4S", "2H", "8S 8C 8D 8H", moves="3S, 4S, 2H")
    assert payments(ended) == [(D, A, 20, "last"), (D, A, 40, "stuck 8S 8C 8D 8H"), (C, B, 10, "third")]


def test_the_first_deal_opens_with_the_three_of_spades():
    deal = dealt("", "", "3S 3C 3D", leader=None)
    assert deal.due == (C,)
    assert all("3S" in move for move in deal.view(C).legal)
    with pytest.raises(Refusal, match="must contain 3S"):
        deal.apply(C, "3C 3D")
    assert hand(play(deal, "3S 3D"), C).startswith("3C")


@pytest.mark.parametrize(
    ("seat", "move", "code"),
    [
        (A, "", "no_cards"),
        (A, "4S", "not_held"),
        (A, "3S 3S", "named_twice"),
        (A, "pass", "must_lead"),
        (A, "3S 5S", "not_a_set"),
        (A, "joker", "unreadable"),
        (B, "4S", "not_your_turn"),
        (7, "pass", "not_your_turn"),
    ],
)
def test_a_refused_move_changes_nothing(seat, move, code):
    deal, untouched = dealt("3S 5S", "4S"), dealt("3S 5S", "4S")
    with pytest.raises(Refusal) as refused:
        deal.apply(seat, move)
    assert (refused.value.code, deal.position, deal.record()) == (code, untouched.position, untouched.record())
