"""Plays Sâm lốc in a browser: the call, a block, báo and đền, the 2s and the low straights."""

from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.samloc.deals import RISKY_SAM, SURE_SAM, before_a_last_card, dealt, played_until


def test_a_whole_deal_by_touch(visit):
    phone = visit(dealt("3S 5C 7D 9H JS KC 4D 4H QS 8C", asked=False), reduced_motion="no-preference")
    phone.play_by_hints(lambda name: phone.button(name).tap())
    nets = [int(net.replace("−", "-")) for net in phone.result.locator(".net").all_text_contents()]
    assert (len(nets), sum(nets)) == (4, 0)


def test_a_call_is_confirmed_with_its_price_even_after_a_hint_and_is_then_made(visit):
    phone = visit(dealt(SURE_SAM, leader=3, asked=False, moves="pass"))
    phone.button("Hint").tap()
    expect(phone.status).to_contain_text("can't be beaten")
    phone.button("Call sâm").tap()
    expect(phone.page.locator("#confirm")).to_contain_text("you lose 60")
    phone.page.keyboard.press("Enter")
    expect(phone.button("No call")).to_be_enabled()
    phone.play_by_hints(lambda name: phone.button(name).tap())
    expect(phone.result).to_contain_text("You make the sâm!")
    expect(phone.result).to_contain_text("+60 coins")


def test_a_double_tap_on_call_does_not_call(visit):
    phone = visit(dealt(RISKY_SAM, asked=False), hasty=True)
    phone.button("Call sâm").dblclick()
    phone.page.keyboard.press("Escape")
    expect(phone.button("No call")).to_be_enabled()
    assert phone.page.locator("#side-log li").count() == 0


def test_a_running_sam_is_plain_to_see_and_a_block_wins(visit):
    desktop = visit(dealt("AS", "", "", RISKY_SAM, leader=3, asked=False, moves="call, KH"), size=DESKTOP)
    expect(desktop.page.locator("#mat.in-sam .caption")).to_contain_text("Sâm for 60!")
    expect(desktop.seat(3)).to_contain_text("Sâm!")
    expect(desktop.status).to_contain_text("Block the sâm!")
    assert desktop.accessibility_faults() == []
    desktop.card("AS").press("Space")
    desktop.page.keyboard.press("Enter")
    expect(desktop.page.locator(".banner.loud")).to_have_text("You block the sâm!")
    expect(desktop.result).to_contain_text("+60 coins")


def test_a_last_card_is_announced_and_a_low_single_before_it_is_questioned_and_paid_for(visit):
    phone = visit(before_a_last_card())
    expect(phone.seat(1)).to_contain_text("Báo")
    expect(phone.status).to_contain_text("Mai has one card left")
    phone.lift("4H")
    phone.button("Play").tap()
    expect(phone.page.locator("#confirm")).to_contain_text("you may pay for everyone")
    phone.button("Yes, play it").tap()
    expect(phone.result).to_contain_text("Đền")
    expect(phone.result).to_contain_text("48 coins")


def test_a_pass_before_a_last_card_is_questioned(visit):
    phone = visit(played_until(lambda deal: deal.view(0).scene()["pass_is_a_fault"]))
    phone.button("Pass").tap()
    expect(phone.page.locator("#confirm")).to_contain_text("you could beat this one")


def test_a_low_straight_shows_as_it_is_held_and_a_play_that_leaves_twos_says_why_not(visit):
    phone = visit(dealt("AS 2D 3C 4H 7S 7C 9D 9H JS JD"))
    assert "AS 2D 3C 4H" in " ".join(phone.cards())
    phone.lift("3C AS 2D")
    expect(phone.status).to_contain_text("A-2-3")
    phone = visit(dealt("3S 4S 5S 6S 7S 8S 9S TS 2D 2H"))
    phone.lift("3S 4S 5S 6S 7S 8S 9S TS")
    expect(phone.status).to_contain_text("nobody may end on them")
    expect(phone.button("Play")).to_be_disabled()
