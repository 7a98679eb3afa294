"""Tests that Phỏm's CPUs do what the manual says of them."""

from random import Random

import pytest

from chieubai.games.phom.cards import write
from chieubai.games.phom.cpu.discard_risk import cas_that_take
from chieubai.games.phom.laying_down import best_plan
from chieubai.games.phom.move_parser import parse_move
from chieubai.registry import GAMES
from tests.phom import fewest_points
from tests.phom.conformance import answerers
from tests.phom.deals import dealt, lesson_before, rich_moments

PLUGIN = GAMES["phom"]
VIEWS = [deal.view(deal.due[0]) for deal in rich_moments(60)]


def test_medium_keeps_a_ca_that_has_outs_and_throws_it_once_they_are_gone():
    hand = "AS AC AD 2H 4C 6D 8S 9H JC QC"
    assert PLUGIN.ranked(dealt(hand).view(0))[0] == "discard 9H"
    dead = dealt(hand, "TC", "KC", "KH", stock="KS KD QD 3H", moves="discard 8S, draw, discard TC, draw, discard KC")
    for move in ("draw", "discard KH", "draw"):
        dead.apply(dead.due[0], move)
    assert PLUGIN.ranked(dead.view(0))[0] == "discard QC"


def test_a_card_is_called_safe_only_if_the_next_player_cannot_take_it():
    safe = 0
    for deal in rich_moments(25):
        view = deal.view(deal.due[0])
        for move in view.legal:
            if (made := parse_move(move)).verb == "discard" and not cas_that_take(view, made.cards):
                assert answerers(deal, view.seat, move) == []
                safe += view.board.stock > 0
    assert safe > 50
    assert list(map(write, cas_that_take(lesson_before("discard KS").view(0), parse_move("9C").cards))) == [
        "8C TC",
        "9S 9D",
        "TC JC",
    ]


@pytest.mark.parametrize("level", PLUGIN.levels)
def test_every_level_goes_out_when_it_can_and_wastes_no_points_in_the_last_turn(level):
    could_go_out = last_turns = 0
    for view in VIEWS:
        plan = best_plan(view.board, view.hand) if view.board.laying else None
        if "out" in view.legal and not (plan and plan.moves):
            assert PLUGIN.levels[level](view, Random(0), 0) == "out"
            could_go_out += 1
        elif plan and not view.board.stock and not plan.moves and level in ("medium", "hard"):
            left = view.hand ^ parse_move(PLUGIN.levels[level](view, Random(0), 0)).cards
            assert sum(card // 4 + 1 for card in range(52) if left >> card & 1) == plan.points
            last_turns += 1
    assert could_go_out > 2
    assert last_turns > 20 or level in ("easy", "casual")


def test_the_yardstick_makes_legal_moves_and_keeps_the_fewest_points():
    assert all(fewest_points.choose(view.request()) in view.legal for view in VIEWS[:400])
    assert fewest_points.choose(dealt("AS AC AD 2H 4C 6D 8S 9H JC QC").view(0).request()) == "discard QC"
