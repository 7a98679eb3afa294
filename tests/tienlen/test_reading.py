import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.game.refusal import Unreadable
from chieubai.tienlen.cards import gather, write
from chieubai.tienlen.reading import read_cards, read_move


@pytest.mark.parametrize(
    "typed",
    [
        "3S TD 2H",
        "2h,10d, 3s",
        "3s-10d-2h",
        "3s10d2h",
        "3♠ 10♦ 2♥",
        "3♠️ T♦️ 2❤️",
        "♤3 ♢10 ♡2",
        "3 bích, 10 rô, heo cơ",
        "BA BÍCH – MƯỜI RÔ – HEO CƠ",
        "3 bich 10 ro heo co",
        unicodedata.normalize("NFD", "3 bích mười rô hai cơ"),
        "three of spades, ten of diamonds, two of hearts",
        "\u00a03S\tＴＤ\u200b 2H ",
    ],
)
def test_cards_as_people_type_them(typed):
    assert read_move(typed) == "3S TD 2H"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("3 co", "3H"), ("3c", "3C"), ("5 tép 6 chuồn", "5C 6C"), ("át cơ đầm rô", "QD AH"), ("Bỏ lượt", "pass")],
)
def test_words_that_start_alike(typed, meant):
    assert read_move(typed) == meant


@pytest.mark.parametrize(("typed", "blamed"), [("3S 1H", "1h"), ("3X", "3x"), ("3S 4", "4"), ("11S", "11s")])
def test_an_unreadable_card_is_named(typed, blamed):
    with pytest.raises(Unreadable, match=f"at '{blamed}'"):
        read_cards(typed)


@given(st.sets(st.integers(0, 51)).map(gather), st.sampled_from([" ", ",", "-", ""]))
def test_what_is_written_reads_back(cards, between):
    assert read_cards(write(cards).lower().replace(" ", between)) == cards
