from dataclasses import replace

from tests.game.test_conformance import moments
from tests.tienlen.deals import cut_coming, dealt, ending


def assert_view_gives_position(deal):
    supposed = deal.view(deal.due[0]).supposing(deal.position.hands)
    real = replace(deal.position, events=[], transfers=[], must_hold=0, owner=supposed.owner)
    still_in = [seat for seat in real.playing if seat in real.passed]
    assert supposed == replace(real, passed=tuple(still_in))
    assert supposed.table is None or supposed.owner == deal.position.owner


def test_a_view_and_the_hands_give_back_the_position():
    for seed in range(100):
        for deal in moments("tienlen", seed):
            if not deal.over:
                assert_view_gives_position(deal)


def test_a_bomb_led_after_a_two_went_out_is_no_cut():
    hands = "5S 2H", "8S 8C 8D 8H 3C", "6S 3D", "3H"
    assert_view_gives_position(ending(*hands, moves="5S, pass, 6S, pass, 2H, pass, 8S 8C 8D 8H"))
    assert_view_gives_position(ending(*hands, moves="2H, 8S 8C 8D 8H"))


def test_the_scene_names_each_set_and_says_why_not():
    sets = cut_coming().view(0).scene()["sets"]
    assert sets["3S 3C 4S 4C 5S 5C"] == {"kind": "pairs", "length": 3, "cuts": True}
    assert sets["AS"]["refusal"]["code"] == "too_low"
    assert sets["3S 3C"]["refusal"] == {"code": "other_kind", "details": {"kind": "single", "length": 1}}


def test_only_the_holder_is_told_of_the_opening_card():
    deal = dealt("", "3S", leader=None)
    assert [deal.view(seat).scene()["must_hold"] for seat in range(4)] == ["", "3S", "", ""]
