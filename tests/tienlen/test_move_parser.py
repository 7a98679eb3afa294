"""Tests reading Tiến lên's cards and sets as people type them."""

import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chieubai.climbing.cards import gather, write
from chieubai.climbing.move_parser import read_cards, read_move, read_play
from chieubai.core.refusal import Refusal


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


HAND = read_cards("3S 4C 4D 5D 5H 6S 6H 7S 7C 7D 7H JS QS KS KD KH 2S 2H")


@pytest.mark.parametrize(
    ("meant", "ways"),
    [
        ("7S 7C 7D 7H", "tứ quý 7; tu quy bay; bốn con 7; four 7s; four of a kind 7; 7x4; 4 x 7; chặt tứ quý 7"),
        ("2S 2H", "đôi heo; hai heo; a pair of 2s; two twos; two 2s; 2 2; heo bích cơ; đôi 2S 2H; đôi heo cơ"),
        ("KS KD KH", "sám già; ba già; three kings; 3 con K; K K K; bộ ba K"),
        ("7D 7H", "đôi 7 đỏ; pair of red 7's; two red 7s; red sevens; hai 7 đỏ; 7 rô cơ; 7♦♥; hai 7 rô cơ; 7r 7h; 🃇🂷"),
        (
            "JS QS KS",
            "J Q K bích; JQK♠; ♠JQK; jack, queen and king of spades; sảnh J Q K bích; J Q KS; bồi đầm già đen",
        ),
        ("3S 4C 5D", "3b 4t 5r; 3B4T5R; 3b 4ch 5r; 3b 4c 5r; 3 4C 5D; con 3 bích con 4 tép con 5 rô"),
        ("3S 4C 5H", "3b 4t 5c; sảnh 3S 4C 5H"),
        ("4C 4D 5D 5H 6S 6H", "3 đôi thông 4 5 6; ba đôi thông 4-6; đôi 4 đôi 5 đôi 6; three pairs 4 to 6; 445566"),
        ("4C 4D 5D 5H 6S 6H", "3 đôi 4 5 6; pair of fours, pair of fives, pair of sixes; đôi 4\nđôi 5\nđôi 6"),
        ("3S", "đánh 3 bích; Ra con ba bích.; plays the three of spades; 🂣; 3; một con 3; play a 3 of spades; a three"),
        ("2H", "heo đỏ; red 2; 🂲"),
    ],
)
def test_sets_as_people_say_them(meant, ways):
    for typed in ways.split("; "):
        assert write(read_play(typed, HAND)) == meant, typed


def test_a_run_may_be_given_by_its_ends():
    for typed in ("sảnh 3 đến 6", "sảnh 3-6", "sanh 3 den 6", "từ 3 đến 6", "straight from 3 to 6", "3 tới 6"):
        assert write(read_play(typed, read_cards("3S 4C 5D 6H 9S"))) == "3S 4C 5D 6H"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("đôi 7", "'đôi 7' could mean any of 7S 7C 7D 7H: give the suits"),
        ("3 4 5", "any of 4C 4D: give the suits"),
        ("7b 7c", "any of 7S 7C 7H"),
        ("Đôi Át", "too few As for 'Đôi Át'"),
        ("4 đôi thông 4 5 6", "at '4 đôi thông 4 5 6'"),
        ("đôi 7S 7C 7D", "at 'đôi 7S 7C 7D'"),
        ("3 bach", "at '3 bach'"),
        ("3x4", "at '3x4'"),
        ("3S 1H", "at '1H'"),
        ("3X", "at '3X'"),
        ("heo cơ, Ba Bíchh Zô", "at 'Zô'"),
        ("3S 3s", "3S is named twice"),
        ("mười một cơ", "at 'mười một'"),
        ("mười hai bích", "at 'mười hai'"),
        ("3S một", "at 'một'"),
        ("kings", "at 'kings'"),
        ("K đỏ cơ", "at 'K đỏ cơ'"),
        ("có 5", "at 'có'"),
        ("đợi 5", "at 'đợi'"),
        ("từ 3", "at 'từ 3'"),
        ("sảnh 3S 5D 7D", "at 'sảnh 3S 5D 7D'"),
        ("4\n5 rô", "any of 4C 4D"),
        ("🂬", "at '🂬'"),
    ],
)
def test_what_is_not_settled_is_refused_in_the_words_that_were_typed(typed, message):
    with pytest.raises(Refusal, match=message):
        read_play(typed, HAND)


def test_a_whole_hand_may_name_each_suit_once():
    assert write(read_cards("♠AK3 ♥ 10 9, tứ quý 7, 4 5 rô")) == "3S 4D 5D 7S 7C 7D 7H 9H TH KS AS"


@given(st.sets(st.integers(0, 51)).map(gather), st.sampled_from([" ", ",", "-", ""]))
def test_what_is_written_reads_back(cards, between):
    assert read_cards(write(cards).lower().replace(" ", between)) == cards
