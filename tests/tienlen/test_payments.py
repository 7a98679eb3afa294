"""Tests Tiến lên's payments for stuck cards, frozen players and instant wins."""

import pytest

from chieubai.climbing.move_parser import read_cards
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.payments import stuck, worth
from chieubai.games.tienlen.rules import STANDARD
from tests.tienlen.deals import about_to_freeze, coins, dealt, ending, payments, play

PLAIN_13 = ["3C 4C 5C 6C 7C 8C 9C TC JC QC KC 3H 5H", "3D 4D 5D 6D 7D 8D 9D TD JD QD KD 7H 2H"]


@pytest.mark.parametrize(
    ("hand", "total"),
    [
        ("3S AH", 0),
        ("2S 2C 2H", 40),
        ("2S 2C 2D 2H", 60),
        ("KS KC AS AC 2S 2C", 20),
        ("4S 4C 5S 5C 6S 6C 7S 7C", 50),
        ("4S 4C 5S 5C 5D 5H 6S 6C", 40),
        ("4S 4C 5S 5C 5D 5H 6S 6C 7S 7C", 50),
        ("3S 3C 4S 4C 5S 5C 6S 6C 6D 6H", 70),
        ("3S 3C 4S 4C 5S 5C 5D 5H 6S 6C 7S 7C", 60),
        ("4S 4C 4D 4H 5S 5C 5D 5H 6S 6C 2D", 100),
    ],
)
def test_each_stuck_card_counts_once_in_the_way_that_totals_most(hand, total):
    assert sum(map(worth, stuck(read_cards(hand), STANDARD))) == total


def test_one_frozen_and_third_pays_nothing_for_stuck_cards():
    deal = ending("AS", "4S", "5S 2S", PLAIN_13[1], moves="AS")
    assert (deal.transfers, deal.view(0).counts) == ([], (0, 1, 2, 0))
    assert payments(play(deal, "pass, pass, 4S")) == [(3, 0, 40, "frozen"), (3, 0, 20, "stuck 2H"), (2, 1, 10, "third")]


def test_two_frozen_and_the_one_left_is_second_at_once():
    deal = ending("AS", PLAIN_13[0], "2S", PLAIN_13[1], moves="AS")
    assert (deal.over, coins(deal)) == (True, [90, -40, 10, -60])


def test_three_frozen():
    assert coins(play(about_to_freeze(), "2S 2H")) == [210, -80, -60, -70]


@pytest.mark.parametrize(
    ("hand", "ways"),
    [
        ("2S 2C 2D 2H", ["four_twos"]),
        ("3S 4S 5S 6S 7S 8S 9S TS JS QS KS AH", ["dragon"]),
        ("4S 5S 6S 7S 8S 9S TS JS QS KS AH 2S", []),
        ("3S 3C 5S 5C 7S 7C 9S 9C JS JC 2S 2C", ["six_pairs"]),
        ("3S 3C 3D 3H 7S 7C 9S 9C JS JC KS KC KD", ["six_pairs"]),
        ("3S 3C 3D 7S 7C 7D 9S 9C JS JC KS KC KD", []),
        ("TS TC JS JC QS QC KS KC AS AC", ["five_pairs_run"]),
        ("JS JC QS QC KS KC AS AC 2S 2C", []),
    ],
)
def test_instant_wins(hand, ways):
    assert instant_wins(read_cards(hand), STANDARD, True) == ways


@pytest.mark.parametrize(("leader", "winner"), [(0, 1), (1, 1), (2, 3), (3, 3), (None, 3)])
def test_the_first_instant_win_from_the_seat_that_would_have_led_takes_it(leader, winner):
    deal = dealt("", "2S 2C 2D 2H", "3S", "3H 4S 5S 6S 7S 8S 9S TS JS QS KS AH", leader=leader)
    assert (deal.over, deal.next_opener) == (True, winner)
    assert coins(deal) == [90 if seat == winner else -30 for seat in range(4)]
