"""Tests the `khui` and `threes` options, which the strict rule set forces."""

import pytest

from chieubai.core.refusal import Illegal
from chieubai.games.tusac.move_parser import read_cards
from chieubai.games.tusac.rules import RULEBOOK
from tests.tusac.deals import FIFTEEN, TWELVE, dealt, legal

FAR = f"{TWELVE} Kw Aw Rw Cw"


def answers(hand, rules):
    return legal(dealt("Rr", hand, rules=f"{rules} players=2", moves="0: discard Rr"))[1]


def test_strict_is_traditional_with_both_forced():
    strict, spelt = RULEBOOK.read("strict"), RULEBOOK.settings("traditional khui=forced threes=forced")
    assert strict.traditional
    assert RULEBOOK.settings("strict") == spelt | {"rule_set": "strict", "text": "strict"}


@pytest.mark.parametrize(
    ("hand", "rules", "moves"),
    [
        (f"{FAR} Rr Rr Rr", "standard", ["pass", "take Rr", "take Rr Rr", "take Rr Rr Rr"]),
        (f"{FAR} Rr Rr Rr", "standard khui=forced", ["take Rr Rr Rr"]),
        (f"{TWELVE} Kw Aw Rw Rr Rr Rr Cr Hr", "traditional", ["take Cr Hr", "take Rr Rr Rr"]),
        (f"{TWELVE} Kw Aw Rw Rr Rr Rr Cr Hr", "strict", ["take Rr Rr Rr"]),
        (f"{FIFTEEN} Rr Rr Rr Kw Kw", "standard khui=forced", ["out"]),
        (f"{FIFTEEN} Rr Rr Rr Kw Kw", "strict minimum=21", ["take Rr Rr Rr"]),
        (f"{FAR} Rr Rr Er Pg", "traditional", ["pass", "take Rr Rr"]),
        (f"{FAR} Rr Rr Er Pg", "strict", ["take Rr Rr"]),
        (f"{FAR} Rr Rr Er Pg", "standard threes=forced", ["take Rr", "take Rr Rr"]),
        (f"{FIFTEEN} Rr Rr Kw Kw Pg", "strict", ["pass", "take Rr Rr"]),  # a green Tốt would let it go out
        (f"{FIFTEEN} Rr Rr Kw Kw Pg", "strict minimum=21", ["take Rr Rr"]),
        (f"{FIFTEEN} Rr Rr Kw Aw Ew", "strict", ["out", "pass"]),
        (f"{FAR} Rr Rr Cr Hr", "strict", ["pass", "take Cr Hr", "take Rr"]),  # bụng: the three can't be taken
    ],
)
def test_the_answers_to_a_red_xe(hand, rules, moves):
    assert answers(hand, rules) == moves


@pytest.mark.parametrize(
    ("hand", "move", "message"),
    [(f"{FAR} Rr Rr Rr", "take Rr", "must khui or go out"), (f"{FAR} Rr Rr Er Pg", "pass", "can make three alike")],
)
def test_a_refusal_names_the_duty(hand, move, message):
    deal = dealt("Rr", hand, rules="khui=forced threes=forced players=2", moves="0: discard Rr")
    with pytest.raises(Illegal, match=message):
        deal.apply(1, move)


def test_where_a_minimum_bars_the_khui_the_seat_answers_freely():
    deal = dealt("Rr", "Rr Rr Rr", rules="khui=forced minimum=99 players=2")
    deal.hands[1] = read_cards("Rr Rr Rr")  # all but the khạp has been laid, so a khui leaves no discard
    deal.apply(0, "discard Rr")
    assert legal(deal)[1] == ["pass", "take Rr", "take Rr Rr"]
