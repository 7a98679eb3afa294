"""Tiến lên's table: its banners, its result, its settings and reconnecting."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP
from tests.tienlen.deals import about_to_freeze, about_to_go_out, cut_coming, dealt, play

CUT = "3S 3C 4S 4C 5S 5C"
WATCH_EFFECTS = """() => {
    window.sounds = 0;
    const start = AudioScheduledSourceNode.prototype.start;
    AudioScheduledSourceNode.prototype.start = function (...args) { sounds++; start.apply(this, args); };
    navigator.vibrate = () => { window.shaken = true; };
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...args) { window.moved = true; return animate.apply(this, args); };
}"""


def unbeatable():
    return dealt("3S", "", "", "2S 2C 2D", leader=3, moves="2S 2C 2D")


def sent_by(visitor):
    kinds = []
    visitor.page.on("websocket", lambda ws: ws.on("framesent", lambda text: kinds.append(json.loads(text)["type"])))
    visitor.reload()
    return kinds


@pytest.mark.parametrize(("motion", "sound"), [("no-preference", True), ("reduce", False)])
def test_a_cut_has_its_moment_and_pays_at_once(visit, motion, sound):
    phone = visit(cut_coming(), reduced_motion=motion, settings={"pace": "slow"})
    phone.page.evaluate(WATCH_EFFECTS)
    if not sound:
        phone.button("Menu").tap()
        for preference in ("Sound", "Vibration"):
            phone.page.get_by_label(preference).filter(visible=True).uncheck()
        phone.button("Close").tap()
    phone.lift(CUT)
    phone.button("Play").tap()
    expect(phone.page.locator(".banner.loud")).to_have_text("You cut!")
    expect(phone.seat(0)).to_contain_text("1,020")
    expect(phone.seat(3).locator(".speech")).to_have_text("Well, well…")
    effects = phone.page.evaluate("[sounds > 0, window.shaken === true, window.moved === true]")
    assert effects == [sound, sound, motion != "reduce"]
    phone.button("Log").tap()
    expect(phone.page.locator("#log-dialog")).to_contain_text("Sen pays you 20: cut")


def test_a_win_is_a_moment_first_and_its_bill_is_a_tap_away(visit):
    phone = visit(about_to_freeze(), purses=[1000, 50, 1000, 1000])
    phone.lift("2S 2H")
    phone.button("Play").tap()
    expect(phone.page.locator(".banner.cold")).to_have_count(3)
    expect(phone.result.locator(".hero")).to_have_text("You win!+210 coins")
    expect(phone.result.locator(".winning .card")).to_have_count(2)
    expect(phone.result.locator(".payments")).to_be_hidden()
    phone.result.get_by_text("Who pays whom").tap()
    expect(phone.result.locator(".hands .chip:visible")).to_have_count(39)
    bomb = phone.result.locator(".payments li", has_text="Mai pays you 30: stuck with")
    expect(bomb.locator(".chip")).to_have_count(6)
    expect(phone.result).to_contain_text("Mai's purse was empty")


def test_rivals_fans_shrink_as_they_play(visit):
    phone = visit(dealt("3S", "", "", "7C 8D 9H", leader=3, moves="7C 8D 9H"))
    assert [phone.seat(seat).locator(".backs i").count() for seat in range(4)] == [0, 13, 13, 10]
    expect(phone.page.locator(".caption")).to_have_text("Sen: 7-8-9")


def test_the_screen_is_kept_awake_during_a_deal_and_no_longer(visit):
    phone = visit(about_to_freeze())
    phone.context.add_init_script("""window.locks = 0;
        WakeLock.prototype.request = async () => (locks++, {release: async () => locks--, released: false});""")
    for leave in (lambda: phone.page.tap("#home"), lambda: (phone.lift("2S 2H"), phone.button("Play").tap())):
        phone.open("/tienlen").page.wait_for_function("() => locks === 1")
        leave()
        phone.page.wait_for_function("() => locks === 0")


def test_an_instant_win_has_its_moment(visit):
    phone = visit(dealt("", "2S 2C 2D 2H"))
    expect(phone.page.locator(".banner")).to_have_text("Mai wins at once: four 2s!")
    expect(phone.result).to_contain_text("You pay Mai 30: instant win")


def test_once_out_you_can_skip_to_the_end(visit):
    phone = visit(play(about_to_go_out(), "2H"), settings={"pace": "slow"})
    expect(phone.seat(0)).to_contain_text("1st")
    phone.button("Skip").tap()
    expect(phone.result).to_contain_text("You win!")


def test_new_deal_asks_only_once_you_have_moved(visit):
    phone = visit(play(cut_coming(), CUT), settings={"pace": "slow"})
    phone.button("New deal").tap()
    phone.button("Cancel").tap()
    assert len(phone.cards()) == 7
    phone.button("New deal").tap()
    phone.button("Yes").tap()
    expect(phone.page.locator("#hand button")).to_have_count(13)
    fresh = visit(cut_coming())
    fresh.button("New deal").tap()
    expect(fresh.page.locator("#side-log")).not_to_contain_text("Sen plays 2")


def test_a_double_tap_or_a_held_key_acts_once(visit):
    desktop = visit(cut_coming(), size=DESKTOP, settings={"pace": "slow"})
    sent = sent_by(desktop)
    desktop.button("New deal").dblclick(delay=40)
    expect(desktop.page.locator("#announcer")).to_contain_text("dealt")
    assert sent == ["new_deal"]

    desktop = visit(about_to_freeze(), size=DESKTOP)
    sent = sent_by(desktop)
    desktop.lift("2S 2H")
    desktop.page.keyboard.down("Enter")
    expect(desktop.button("Next deal")).to_be_focused()
    for _ in range(3):
        desktop.page.keyboard.down("Enter")
    desktop.page.wait_for_timeout(200)
    assert (sent, desktop.result.is_visible()) == (["move"], True)


def test_passing_by_itself_is_off_until_chosen(visit):
    phone = visit(unbeatable(), settings={"pace": "slow"})
    phone.page.wait_for_timeout(1200)
    expect(phone.button("Pass")).to_be_enabled()
    phone.button("Menu").tap()
    phone.page.get_by_label("Pass for me").check()
    expect(phone.seat(0)).to_contain_text("Passed")


def test_settings_and_language_are_remembered(visit):
    phone = visit(cut_coming())
    for name in ("Menu", "Hard", "Slow"):
        phone.button(name).tap()
    expect(phone.button("Slow")).to_have_attribute("aria-pressed", "true")
    phone.page.get_by_label("Large text").check()
    phone.button("Close").tap()
    phone.lift("AS")
    phone.button("VI").tap()
    expect(phone.status).to_have_text("Xì bích Không qua nổi heo cơ")
    phone.reload().button("Menu").tap()
    expect(phone.page.locator('#menu [aria-pressed="true"]')).to_have_text(["Khó", "Chậm"])
    expect(phone.page.locator("html.large-text")).to_have_attribute("lang", "vi")


def test_the_browsers_language_is_used_unless_the_address_names_one(visit):
    phone = visit(cut_coming(), locale="vi-VN")
    expect(phone.button("Đánh")).to_be_visible()
    expect(phone.open("/tienlen?lang=en").button("Play")).to_be_visible()


def test_after_kill_9_the_page_says_so_and_comes_back_by_itself(visit, own_host):
    phone = visit(cut_coming(), at=own_host)
    phone.lift(CUT)
    own_host.kill()
    expect(phone.page.get_by_role("alert")).to_contain_text("Offline")
    expect(phone.button("Play")).to_be_disabled()
    own_host.start_again()
    phone.button("Play").tap()
    expect(phone.seat(0)).to_contain_text("1,020")
    expect(phone.page.locator("#offline")).to_be_empty()


def test_a_socket_that_has_silently_died_is_replaced(visit):
    phone = visit(cut_coming())
    phone.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = () => { WebSocket.prototype.send = send; };
    }""")
    with phone.page.expect_websocket():
        phone.button("Pass").tap()
    expect(phone.button("Pass")).to_be_enabled()


@pytest.mark.slow
def test_a_private_link_brings_the_purse_and_asks_before_replacing_one(visit):
    desktop = visit(play(about_to_freeze(), "2S 2H"), size=DESKTOP)
    desktop.button("Menu").click()
    desktop.button("Use another device").click()
    path = desktop.page.get_by_label("Your private link", exact=True).input_value().removeprefix(desktop.host.url)
    newcomer, regular = visit(path="/"), visit(cut_coming())
    newcomer.page.goto(desktop.host.url + path)
    regular.open(path).button("Use the other purse").tap()
    for phone in (newcomer, regular):
        phone.page.get_by_role("link", name="Play Tiến lên").tap()
        expect(phone.seat(0)).to_contain_text("1,210")
