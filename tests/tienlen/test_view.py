"""Tests what a Tiến lên view works out, and the scene that it gives the browser."""

from tests.core.test_conformance import moments
from tests.tienlen.deals import cut_coming, dealt


def test_a_view_works_out_who_has_left_the_deal_and_how():
    for seed in range(100):
        for deal in moments("tienlen", seed):
            view, position = deal.view(0), deal.position
            if not deal.over:
                assert (view.out, view.frozen) == (position.out, position.frozen)
                assert view.ended_on_twos == dict(position.ended_on_twos)
                assert view.table is None or view.owner == position.owner


def test_the_scene_names_each_set_and_says_why_not():
    sets = cut_coming().view(0).scene()["sets"]
    assert sets["3S 3C 4S 4C 5S 5C"] == {"kind": "pairs", "length": 3, "cuts": True}
    assert sets["AS"]["refusal"]["code"] == "too_low"
    assert sets["3S 3C"]["refusal"] == {"code": "other_kind", "details": {"kind": "single", "length": 1}}


def test_only_the_holder_is_told_of_the_opening_card():
    deal = dealt("", "3S", leader=None)
    assert [deal.view(seat).scene()["must_hold"] for seat in range(4)] == ["", "3S", "", ""]
