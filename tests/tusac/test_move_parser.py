"""Tests reading Tứ Sắc's cards and moves as people type them."""

import pytest

from chieubai.core.refusal import Refusal
from chieubai.games.tusac.cards import write
from chieubai.games.tusac.hand_scorer import score
from chieubai.games.tusac.move_parser import read_cards, read_move
from chieubai.games.tusac.rules import STANDARD
from tests.tusac.deals import FIFTEEN


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        (
            "Kr Rr Rr Rr",
            "Rr3 Kr| Kr 3Rr| Rr x3 Kr| Kr 3 x Rr| Rr×3Kr| Kr Rr 3| xe đỏ 3, tướng đỏ| Kr, ba xe đỏ| Kr 3xRr",
        ),
        ("Kr Rr Rr Rr", "Kr khạp xe đỏ| Kr một khạp xe đỏ| khạp Rr Rr Rr Kr| three red chariots and one red general"),
        ("Rr Rr Rr Cg Cg", "xe đỏ 3 pháo xanh 2| 3 xe đỏ 2 pháo xanh| Rr3Cg2| 3Rr2Cg| Rr3 đôi pháo xanh| Rr3 2Cg"),
        (
            "Rr Rr Rr Cg Cg",
            "ba con xe màu đỏ và hai con pháo xanh lá| Rr x3, a pair of green cannons| 3 quân xe đỏ Cg2",
        ),
        ("Rr Rr Rr Rr", "quằn xe đỏ| bốn xe đỏ| 2 đôi xe đỏ| xe đỏ quằn"),
        (
            "Rr Cr Hr",
            "xe pháo mã đỏ| bộ xe-pháo-mã đỏ| red chariot, cannon and horse| 俥炮傌 đỏ| 紅車 砲 馬| đỏ xe pháo mã",
        ),
        ("Rr Rr Rr Cr Cr Cr Hr Hr Hr", "xe pháo mã đỏ x3| 3 bộ xe pháo mã đỏ"),
        ("Rr Cr Hr", "bộ ba xe pháo mã đỏ| a red chariot, a red cannon and a red horse| xe với pháo với mã đỏ"),
        ("Ew Rr Rr Rr", "Ew khạp 3 xe đỏ| Ew bộ ba xe đỏ| Ew three of a kind red chariot"),
        ("Kr Ar Er", "tướng sĩ tượng đỏ| TƯỚNG SĨ TƯỢNG ĐỎ"),
        ("Pg Py Pr", "chốt xanh đỏ vàng| 3 chốt xanh, đỏ, vàng| green, red and yellow soldiers"),
        ("Pg Py Pw Pr", "4 chốt khác màu| tốt bốn màu| chốt 4 màu"),
        ("Ry Cy Pg Pr", "chốt xanh đỏ xe pháo vàng| chốt xanh đỏ yellow chariot cannon"),
        ("Rr Cg Cr", "xe đỏ red cannon pháo xanh| xe đỏ đỏ pháo xanh pháo"),
    ],
)
def test_cards_as_people_say_them(meant, ways):
    for typed in ways.split("| "):
        assert write(read_cards(typed)) == meant, typed


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Kr tướng sĩ tượng", "at 'tướng sĩ tượng'"),
        ("xe đỏ Pháoo xanh", "at 'Pháoo'"),
        ("xe pháo đỏ xanh", "at 'xe pháo đỏ xanh'"),
        ("Tuong do", "'Tuong' could be"),
        ("Rr3 Kr 2 Pw 2Cg", "'2' could count the card on either side"),
        ("2 chốt xanh đỏ vàng", "'2' doesn't fit the 3 cards"),
        ("2 xe, pháo đỏ", "'2' doesn't fit the 2 cards"),
        ("khạp 2 xe đỏ", "'khạp' and '2' can't both"),
        ("đôi " * 60 + "Rr", "at 'đôi đôi"),
        ("2 Rr 2", "'2' and '2' can't both"),
        ("12 Rr", "at '12'"),
    ],
)
def test_what_cannot_be_read_is_quoted_as_it_was_typed(typed, message):
    with pytest.raises(Refusal, match=message):
        read_cards(typed)


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Bỏ xe đỏ", "discard Rr"),
        ("throws the red chariot.", "discard Rr"),
        ("danh quan xe do", "discard Rr"),
        ("ăn pháo mã đỏ", "take Cr Hr"),
        ("khui xe đỏ", "take Rr Rr Rr"),
        ("Tới 15 lệnh!", "out 15"),
        ("không ăn", "pass"),
        ("bỏ", "pass"),
    ],
)
def test_verbs(typed, move):
    assert read_move(typed) == move


@pytest.mark.parametrize(
    ("typed", "named"), [("khui đôi xe đỏ", "'khui' and 'đôi xe đỏ'"), ("đánh ăn xe đỏ", "'ăn'"), ("ăn +Rr", "'\\+'")]
)
def test_a_move_has_no_word_to_spare(typed, named):
    with pytest.raises(Refusal, match=named):
        read_move(typed)


@pytest.mark.parametrize(
    ("rest", "lenh"),
    [
        ("Kw Kw quan xe do", 15),
        ("Kw Kw (quan xe do)", 15),
        ("Kw Aw Ew quan xe do quan phao do quan ma do", 7),
        ("Kw Kw khui xe đỏ", 13),
        ("Kw Aw Ew đôi xe đỏ +xe đỏ", 7),
    ],
)
def test_the_counter_knows_groups_by_name(rest, lenh):
    assert score(f"{FIFTEEN} {rest}", STANDARD)["lenh"] == lenh
