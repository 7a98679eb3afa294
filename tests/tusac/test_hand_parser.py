"""Tests that typed hands are read correctly, or refused with the words that were typed."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from chieubai.core.refusal import Refusal
from chieubai.games.tusac.cards import NAMES, gather, write
from chieubai.games.tusac.hand_scorer import read_hand, score
from chieubai.games.tusac.rules import STANDARD

ONE_A_LINE = ["tướng xanh 3", "chốt đỏ 3", "sĩ đỏ 3", "pháo trắng 2", "xe vàng 2", "mã xanh 3", "mã đỏ 2", "xe đỏ 2"]
ONE_A_LINE += ["tướng đỏ"]
PIECES = ["tướng", "sĩ", "tượng", "xe", "pháo", "mã", "chốt"]
COLOURS = ["xanh", "vàng", "trắng", "đỏ"]


def understood(text):
    hand = read_hand(text, STANDARD)
    laid = [f"[{write(group.cards)}]" if group.taken else f"({write(group.cards)})" for group in hand.laid]
    return " ".join([write(hand.held), *laid, "" if hand.taken is None else f"+{NAMES[hand.taken]}"]).strip()


def test_a_group_that_was_taken_counts_as_taken():
    hand = "2 tướng đỏ, tướng sĩ tượng xanh, khui xe vàng, khạp pháo trắng, ăn ba sĩ đỏ, chốt xanh vàng đỏ, đôi mã xanh"
    assert score(f"{hand} +mã xanh", STANDARD)["lenh"] == 15


@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n- ", ", ", "; ", " - ", " và "])
def test_each_count_belongs_to_its_own_item(between):
    assert score(between.join(ONE_A_LINE), STANDARD)["lenh"] == 13


def test_a_hand_that_is_as_good_with_its_counts_on_either_side_is_refused():
    with pytest.raises(Refusal, match="'tướng xanh 3 chốt đỏ' can be read in two ways"):
        score(" ".join(ONE_A_LINE), STANDARD)
    assert score("Kr 3 Rr Kg Ag Eg 3 Cg Ry Cy Hy 2 Pw 2 Hw Ky Ay Ey Kw", STANDARD)["lenh"] == 11


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        ("Pg Py Pr Pr Pr", "đôi tốt đỏ, tốt đỏ, tốt xanh, tốt vàng| đôi Pr\nPr Pg Py| đôi chốt đỏ chốt xanh vàng đỏ"),
        ("Rr Rr", "đôi Rr Rr| đôi: xe đỏ, xe đỏ| xe đỏ (2)| xe đỏ (đôi)| xe đỏ = 2| xe,đỏ,2| xe đỏ\t2| bộ đôi xe đỏ"),
        ("Rr Rr Rr", "khàn xe đỏ| khạp Rr, Rr, Rr| khạp xe đỏ x3| bộ ba Rr Rr Rr| xe đỏ 3 lá| xe đỏ x3 lá"),
        (
            "Rr Rr Cg",
            "xe đỏ 2\npháo xanh| xe đỏ: 2 pháo xanh| xe đỏ 2 - pháo xanh| xe đỏ 2 và pháo xanh| xe đỏ (x2) pháo xanh| "
            "1. xe đỏ x2\n2. pháo xanh| 1) 2 xe đỏ 2) pháo xanh| • 2 xe đỏ\n• pháo xanh| * 2 xe đỏ\n* pháo xanh",
        ),
        (
            "Rr Rr Rr Cg Cg",
            "xe đỏ - 3 pháo xanh - 2| x3 Rr x2 Cg| xe đỏ,3\npháo xanh,2| xe đỏ khạp pháo xanh đôi| Rr 3 2 Cg| "
            "khạp xe đỏ 3 pháo xanh 2",
        ),
        ("Rr Rr Cr Hg", "đỏ: 2 xe, pháo\nxanh: mã| đỏ:\nxe 2, pháo\nxanh:\nmã| xe: 2 đỏ\npháo đỏ, mã xanh"),
        ("Rr Cr Hr", "3 lá xe pháo mã đỏ| bộ ba Rr Cr Hr| xe pháo và mã đỏ"),
        ("Rr Rr Cr Cr Hr Hr", "2 xe pháo mã đỏ| 2 bộ Rr Cr Hr| xe pháo mã đỏ x2| xe pháo mã đỏ x2 bộ"),
        ("Rr Cw Pg Py", "chốt xanh vàng, đỏ xe, pháo trắng"),
        (
            "Kg [Ar Ar Ar]",
            "Kg ăn ba sĩ đỏ| an ba si do, Kg| 3 sĩ đỏ (ăn) Kg| ba sĩ đỏ đã ăn, Kg| Kg, ăn Ar Ar Ar| Kg ăn [3 Ar]| "
            "taken three red advisors, a green general| Kg [đôi sĩ đỏ + sĩ đỏ]",
        ),
        ("Ar", "an advisor red| một con sĩ đỏ"),
        ("[Rr Cr Hr] [Rr Cr Hr]", "2 [xe pháo mã đỏ]| [Rr Cr Hr] x2| ăn 2 bộ xe pháo mã đỏ| ăn Rr Cr Hr ăn Rr Cr Hr"),
        ("[Ry Ry Ry Ry]", "khui xe vàng| [khui xe vàng]| [tứ quý xe vàng]| [khạp xe vàng + xe vàng]| khui khạp Ry"),
        ("(Ry Ry Ry Ry)", "(quằn xe vàng)| (quan xe vang)| (4 quan xe vang)| quằn (Ry Ry Ry Ry)"),
        ("Rr Cr +Hr", "xe pháo +mã đỏ| xe pháo đỏ + một con mã đỏ| Rr Cr＋Hr"),
    ],
)
def test_forms_that_are_read(meant, ways):
    for typed in ways.split("| "):
        assert understood(typed) == meant, typed


@pytest.mark.parametrize(
    ("typed", "code", "named"),
    [
        ("[quằn xe vàng]", "contradiction", ["quằn", "[ ]"]),
        ("(khui mã vàng)", "contradiction", ["khui", "( )"]),
        ("[khạp xe đỏ]", "contradiction", ["khạp", "[ ]"]),
        ("(Rr Rr Rr +Rr)", "contradiction", ["+", "( )"]),
        ("ăn khạp xe đỏ", "contradiction", ["ăn", "khạp"]),
        ("đôi khạp xe đỏ", "contradiction", ["đôi", "khạp"]),
        ("khạp xe đỏ x2 pháo xanh", "contradiction", ["khạp", "x2"]),
        ("đôi [Rr Cr Hr]", "contradiction", ["đôi", "[Rr Cr Hr]"]),
        ("đôi chốt xanh đỏ", "odd_count", ["đôi"]),
        ("chốt xanh đỏ x2", "odd_count", ["x2"]),
        ("3 xe pháo mã đỏ", "odd_count", ["3"]),
        ("2 xe, pháo, mã đỏ", "odd_count", ["2"]),
        ("xe đỏ\n2", "stray_word", ["2"]),
        ("2. xe đỏ", "stray_word", ["2"]),
        ("xe đỏ, mã xanh, đôi", "stray_word", ["đôi"]),
        ("ăn:\n3 sĩ đỏ\n3 xe đỏ", "stray_word", ["ăn"]),
        ("Rr3Kr", "loose_count", ["3"]),
        ("Rr x3 Kr 2 Pw", "loose_count", ["2"]),
        ("đôi xe đỏ x2", "two_readings", ["đôi xe đỏ x2"]),
        ("đôi Pr Pr Pg Py", "two_readings", ["đôi Pr Pr Pg"]),
        ("đôi: xe đỏ, pháo xanh", "two_readings", ["đôi: xe đỏ, pháo xanh"]),
        ("ăn ba sĩ đỏ và ba xe xanh", "two_readings", ["ăn ba sĩ đỏ và ba xe xanh"]),
        ("+đôi xe đỏ", "which_winning", ["đôi xe đỏ"]),
        ("red chariots", "how_many", ["red chariots"]),
        ("xe\nđỏ", "unreadable", ["xe"]),
        ("tướng, xe pháo mã đỏ", "unreadable", ["tướng"]),
        ("đợi xe đỏ", "unreadable", ["đợi"]),
        ("bỏ xe đỏ", "unreadable", ["bỏ"]),
    ],
)
def test_forms_that_are_refused_by_name(typed, code, named):
    with pytest.raises(Refusal) as refused:
        understood(typed)
    details = refused.value.details
    assert (refused.value.code, [details[key] for key in ("text", "other") if key in details]) == (code, named)
    assert all(word in str(refused.value) for word in named)


def test_punctuated_items_are_read_right_however_their_styles_are_mixed():
    chance = Random(0)
    styles = ["{n} {card}", "{card} {n}", "{card} x{n}", "{n}x {card}", "{card}: {n}", "{card} ({n})", "{word} {card}"]
    styles += ["{word} con {card}", "{card} {n} lá", "{group} {card}", "{card} {group}", "{card} - {n}"]
    for _ in range(300):
        counts = Counter({card: chance.randint(1, 4) for card in chance.sample(range(len(NAMES)), 7)})
        text = ""
        for card, n in counts.items():
            piece, colour = PIECES[card // 4], COLOURS[card % 4]
            name = chance.choice([f"{piece} {colour}", f"{colour} {piece}", NAMES[card]])
            word, group = ["một", "hai", "ba", "bốn"][n - 1], ["", "đôi", "khạp", "quằn"][n - 1]
            text += chance.choice(styles).format(n=n, card=name, word=word, group=group)
            text += chance.choice([", ", "\n", "; ", " và "])
        assert understood(text) == write(gather(counts.elements())), text


def test_any_jumble_of_words_is_read_or_refused():
    chance, read = Random(0), 0
    spaced = "Rr Cr Hr xe pháo đỏ xanh 1 2 3 x x2 con bộ ba đôi khạp quan khui ăn + [ ] ( ) , : - . và"
    words = [*spaced.split(), "\n"]
    for _ in range(4000):
        with suppress(Refusal):
            hand = read_hand(" ".join(chance.choices(words, k=chance.randint(1, 7))), STANDARD)
            assert sum(len(item.cards) for item in hand.items) == hand.cards
            read += 1
    assert read > 200
