"""Tests that Phỏm's moves are read as people type them, and that a bot's request is checked."""

import unicodedata

import pytest

from chieubai.core.refusal import Refusal
from chieubai.games.phom.game import PHOM
from tests.phom.deals import lesson_before, played_until


@pytest.mark.parametrize(
    ("move", "typings"),
    [
        ("discard KD", ["Discard K♦", "đánh già rô", "danh K", "KD", "throw the king of diamonds.", "đánh: con K rô"]),
        ("draw", ["DRAW", "bốc", "boc bai", "Rút!"]),
        ("take", ["ăn", "an 6 co", "takes 6♥", "ăn 6"]),
        ("lay 4H 5H 6H", ["lay 6H 4H 5H", "hạ 4 5 6 cơ", "hạ phỏm 4-5-6", "lay down 4♥, 5♥, 6♥", "4H 5H 6H"]),
        ("lay 7S 7C 7D", ["hạ ba con 7", "lay three 7s", "hạ 7 7 7"]),
        (
            "send 9C to TC",
            ["send 9C to QC", "gửi 9 tép vào J tép", "gửi 9", "send 9♣ → 10♣", "gui 9C vao phom 10C JC QC"],
        ),
    ],
)
def test_a_typed_move_is_recorded_in_one_spelling(move, typings):
    for typed in [*typings, *(unicodedata.normalize("NFD", it) for it in typings)]:
        deal = lesson_before(move)
        deal.apply(0, typed)
        assert deal.record().moves[-1] == (0, move), typed


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "is no move"),
        ("pass", "is no move"),
        ("discard", "a discard is one card, not 0"),
        ("discard KD QS", "a discard is one card, not 2"),
        ("discard 7", "could mean any of 7S 7C 7D"),
        ("7", "could mean any of 7S 7C 7D"),
        ("discard KH", "does not hold KH"),
        ("draw 5D", "can't be followed by"),
        ("lay", "needs the cards of one meld"),
        ("discard " + "K" * 5000, "at most"),
    ],
)
def test_what_is_no_move_is_refused_with_the_cause(typed, message):
    with pytest.raises(Refusal, match=message):
        lesson_before("discard KD").apply(0, typed)


def test_a_card_that_fits_two_melds_needs_its_meld_named():
    def sent_two_ways(deal):
        cards = [move.split()[1] for seat in deal.due for move in deal.view(seat).legal if move[:4] == "send"]
        return next((card for card in cards if cards.count(card) > 1), None)

    deal = played_until(sent_two_ways)
    with pytest.raises(Refusal, match="name a card of the meld"):
        deal.apply(deal.due[0], f"send {sent_two_ways(deal)}")


def test_a_request_needs_only_the_protocols_fields():
    view = lesson_before("send 9C to TC").view(0)
    assert (
        PHOM.read_request({key: view.request()[key] for key in ("seat", "leader", "hand", "history", "legal")}) == view
    )


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"seat": 4}, "seats are 0 to 3"),
        ({"seat": 1}, "seat 0 is to move"),
        ({"leader": 1}, "move 1 can't be made then"),
        ({"history": [[0, "discard KD"], [1, "draw"], [1, "discard KD"]]}, "move 3 can't be made then"),
        ({"hand": "AS 2C"}, "hand has 2 cards, but history leaves it 10"),
        ({"hand": "AS 2C 4H 5H 3H 7S 7C 7D 9C JH"}, "hand must include 6H"),
        ({"hand": "AS 2C 4H 5H 6H 7S 7C 7D 9C KD"}, "hand has KD, which history puts on the table"),
        ({"hand": "AS 2C 4D 5H 6H 7S 7C 7D 9C JH"}, "no meld for each taken card"),
        ({"legal": ["discard 6H"]}, "legal holds 'discard 6H'"),
    ],
)
def test_a_request_that_contradicts_itself_is_refused(changes, message):
    with pytest.raises(Refusal, match=message):
        PHOM.read_request(lesson_before("discard JH").view(0).request() | changes)
