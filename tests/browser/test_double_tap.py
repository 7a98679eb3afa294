"""The second half of a double tap, or of a double Enter, presses nothing that the first made appear."""

import time
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.tienlen.deals import about_to_freeze, cut_coming, play

COUNT_PRESSES = """() => {
    window.pressed = [];
    const note = ({ target }) => pressed.push(target.closest("button, a")?.textContent);
    document.addEventListener("click", note, true);
}"""
ONE_AFTER_ANOTHER = """async () => {
    const { button, fill } = await import("/web/shared/dom.js");
    const show = (number) => {
        const shown = button(".button", {}, () => show(number + 1), `Step ${number}`);
        fill(document.querySelector("main"), shown);
        shown.focus();
    };
    show(1);
}"""


@pytest.fixture
def visit(visit):
    return partial(visit, hasty=True)


def double_tap(visitor, control):
    box = control.bounding_box()
    visitor.page.evaluate(COUNT_PRESSES)
    touch, point = visitor.finger(), (box["x"] + box["width"] / 2, box["y"] + box["height"] - 6)
    began = time.time()
    for after in (0, 0.2):  # the taps' own times, which a busy machine doesn't stretch
        touch("Start", point, at=began + after)
        touch("End", at=began + after + 0.05)
        visitor.page.wait_for_timeout(80)
    return [it for it in visitor.page.evaluate("pressed") if it]


def test_closing_a_dialog(visit):
    phone = visit(cut_coming())
    phone.button("Cards seen").tap()
    assert (double_tap(phone, phone.button("Close")), phone.lifted()) == (["Close"], [])


def test_next_deal(visit):
    phone = visit(play(about_to_freeze(), "2S 2H"))
    assert set(double_tap(phone, phone.button("Next deal"))) == {"Next deal"}
    expect(phone.page.locator("#hand button")).to_have_count(13)
    assert phone.lifted() == []


def test_any_control_that_takes_anothers_place(visit):
    phone = visit(path="/me")
    phone.page.evaluate(ONE_AFTER_ANOTHER)
    assert double_tap(phone, phone.button("Step")) == ["Step 1"]
    phone.page.wait_for_timeout(800)
    phone.button("Step 2").tap()
    expect(phone.button("Step")).to_have_text("Step 3")


def test_enter(visit):
    desktop = visit(path="/me", size=DESKTOP)
    desktop.page.evaluate(ONE_AFTER_ANOTHER)
    keys = desktop.context.new_cdp_session(desktop.page)
    now = time.time()
    for after in (0, 0.2, 0.9):
        keys.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "Enter", "text": "\r", "timestamp": now + after})
    expect(desktop.button("Step")).to_have_text("Step 3")


def test_a_control_that_stays_may_be_tapped_twice(visit):
    phone = visit(path="/tusac/counter")
    double_tap(phone, phone.page.locator('[data-add="Kg"]'))
    expect(phone.page.locator(".verdict")).to_contain_text("2 of 21")
