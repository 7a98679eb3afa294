"""Deals from the first card to the result, with nothing but one kind of input."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.tienlen.deals import dealt


def assert_result_then_next_deal(visitor, press_next):
    nets = [int(net.replace("−", "-")) for net in visitor.result.locator(".net").all_text_contents()]
    assert (len(nets), sum(nets)) == (4, 0)
    assert visitor.result.locator(".hands .chip").count() > 0
    expect(visitor.result.locator(".payments")).to_contain_text("pay")
    press_next()
    expect(visitor.page.locator("#hand button")).to_have_count(13)


@pytest.mark.full
def test_by_touch(visit):
    phone = visit(dealt("3S", leader=None), reduced_motion="no-preference")
    phone.card("3S").tap()
    phone.button("Play").tap()
    expect(phone.card("3S")).to_have_count(0)
    phone.play_by_hints(lambda name: phone.button(name).tap())
    assert_result_then_next_deal(phone, phone.button("Next deal").tap)


@pytest.mark.full
def test_by_mouse_against_hard(visit):
    desktop = visit(dealt("2H 2D AH AD KH", leader=1), size=DESKTOP, settings={"level": "hard"})
    desktop.play_by_hints(lambda name: desktop.button(name).click())
    assert_result_then_next_deal(desktop, desktop.button("Next deal").click)


@pytest.mark.slow
def test_by_keys_and_a_screen_reader_hears_all_of_it(visit):
    desktop = visit(dealt("3S", leader=None), size=DESKTOP, settings={"level": "easy"})
    desktop.page.evaluate("""() => {
        window.heard = [];
        new MutationObserver((all) => heard.push(...all.flatMap((m) => [...m.addedNodes].map((n) => n.textContent))))
            .observe(document.querySelector("[aria-live]"), { childList: true });
    }""")
    for key in ("ArrowRight", "Space", "Enter"):
        desktop.page.keyboard.press(key)
    desktop.play_by_hints(lambda name: desktop.page.keyboard.press({"Hint": "g", "Pass": "b"}.get(name, "Enter")))
    heard = desktop.page.evaluate("heard")
    assert heard[:2] == ["3 of spades", "You play 3 of spades"]
    for said in ("(Mai|Đào|Sen) plays ", "Your turn", " out first", "The deal is over", " pays "):
        assert any(re.search(said, sentence) for sentence in heard), said
    expect(desktop.button("Next deal")).to_be_focused()
    assert_result_then_next_deal(desktop, lambda: desktop.page.keyboard.press("Enter"))
