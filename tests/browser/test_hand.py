"""Lifting and reordering the hand's cards, by touch and by keys."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.tienlen.deals import cut_coming, dealt, play

HAND = ["3S", "3C", "4S", "4C", "5S", "5C", "7D", "8H", "9S", "TC", "JD", "QH", "AS"]


def test_a_second_tap_on_the_same_spot_lowers_the_card(visit):
    phone = visit(cut_coming())
    box = phone.card("4S").bounding_box()
    for y in (box["y"] + 20, box["y"] + box["height"] - 3):
        for expected in (["4S"], []):
            phone.page.touchscreen.tap(box["x"] + 20, y)
            assert phone.lifted() == expected


def test_a_slow_or_shaky_press_is_a_tap_and_plays_nothing(visit):
    phone = visit(dealt("3S"))
    phone.settle()
    touch, (x, y) = phone.finger(), phone.middle("3S")
    touch("Start", (x, y))
    phone.page.wait_for_timeout(900)
    touch("End")
    assert (phone.lifted(), len(phone.cards())) == (["3S"], 13)
    for phase, point in [("Start", (x, y)), ("Move", (x + 17, y + 6)), ("End", None)]:
        touch(phase, point)
    assert phone.lifted() == []


def test_a_sweep_lifts_several_and_another_lowers_them(visit):
    phone = visit(cut_coming())
    touch = phone.finger()
    for first, last, expected in [("3C", "5S", HAND[1:5]), ("5S", "4C", HAND[1:3])]:
        for phase, point in [("Start", phone.middle(first)), ("Move", phone.middle(last)), ("End", None)]:
            touch(phase, point)
        assert phone.lifted() == expected


def test_hold_and_drag_reorders_until_sort(visit):
    phone = visit(cut_coming())
    touch, target = phone.finger(), phone.middle("9S")
    touch("Start", phone.middle("3C"))
    expect(phone.page.locator(".dragged")).to_have_count(1)
    touch("Move", target)
    touch("End")
    own = ["3S", *HAND[2:9], "3C", *HAND[9:]]
    assert (phone.cards(), phone.lifted(), phone.reload().cards()) == (own, [], own)
    phone.button("Sort").tap()
    assert phone.cards() == HAND
    phone.button("Sort").tap()
    assert (phone.cards(), phone.reload().cards()[0]) == (["AS", *HAND[:-1]], "AS")


def test_keys_move_lift_shift_and_clear(visit):
    desktop = visit(cut_coming(), size=DESKTOP)
    for key in ("ArrowRight", "ArrowRight", "Space", "ArrowLeft", "ArrowLeft", "Space", "Shift+ArrowLeft"):
        desktop.page.keyboard.press(key)
    assert (desktop.lifted(), desktop.cards()[-2:]) == (["3C", "AS"], ["AS", "QH"])
    desktop.page.keyboard.press("Escape")
    desktop.page.keyboard.press("x")
    assert (desktop.lifted(), desktop.cards()) == ([], HAND)


def test_the_selection_survives_other_players_moves(visit):
    phone = visit(play(cut_coming(), "3S 3C 4S 4C 5S 5C"), settings={"pace": "normal"})
    phone.lift("7D 8H 9S")
    expect(phone.button("Play")).to_be_enabled()
    assert phone.lifted() == ["7D", "8H", "9S"]


@pytest.mark.parametrize(
    ("lifted", "said"),
    [
        ("3C 3D", "Pair of 3s A straight of 4 is needed"),
        ("3C 4C 5C 6C", "Too low to beat the 8 of hearts"),
        ("3C 9C", "These don't make a set"),
    ],
)
def test_the_table_says_why_a_selection_cannot_be_played(visit, lifted, said):
    phone = visit(dealt("3C 3D 4C 5C 6C 9C", "", "", "5H 6H 7H 8H", leader=3, moves="5H 6H 7H 8H"))
    phone.lift(lifted)
    expect(phone.status).to_contain_text(said)
    expect(phone.button("Play")).to_be_disabled()


def test_the_opening_card_is_marked_and_required(visit):
    phone = visit(dealt("3S 3C", leader=None))
    assert phone.cards(".marked") == ["3S"]
    phone.lift("3C")
    expect(phone.status).to_contain_text("Open with a set that has the 3 of spades")
    phone.button("Pass").click(force=True)
    expect(phone.status).to_contain_text("You lead, so you can't pass")


def test_hint_goes_through_the_sets_and_round_again(visit):
    desktop = visit(dealt("KH 2S 2H 3S 3C 4S 5S 6S 8S 9S 9C TS JS", "", "", "KD", leader=3, moves="KD"), size=DESKTOP)
    hinted = []
    for at in (1, 2, 3, 1):
        desktop.button("Hint").click()
        expect(desktop.status).to_contain_text(f"Hint {at} of 3")
        hinted += desktop.lifted()
    assert (hinted[0], set(hinted)) == ("KH", {"KH", "2S", "2H"})
    desktop.page.keyboard.press("Enter")
    expect(desktop.card("KH")).to_have_count(0)


def test_hint_says_when_you_can_only_pass(visit):
    phone = visit(dealt("3S", "", "", "2S 2C 2D", leader=3, moves="2S 2C 2D"))
    phone.lift("3S")
    phone.button("Hint").tap()
    expect(phone.status).to_contain_text("You can only pass")
    assert phone.lifted() == []
