"""The Today card, and a daily result that is shared with a friend."""

import re
import time

import pytest
from playwright.sync_api import expect

from chieubai.coach.daily import daily_deal, day_of
from chieubai.registry import GAMES

MARKUP = "<b>Bà</b> & 🌼"


def finish(host, visitor, table):
    """Plays the deal at one of the visitor's tables to its end, and returns their coins and their hand as dealt."""
    with host.page(visitor.key, f"tienlen/{table}") as page:
        page.ask("settings", pace="quick")
        hand = page.state["scene"]["hand"]
        while not (state := page.until(lambda state: state.get("due") or not state["in_play"]))["over"]:
            page.ask("move", move=state["scene"]["legal"][0]) if state["in_play"] else page.ask("skip")
    return state["purses"][0] - 1000, hand


def signed(coins):
    return f"{coins:+}".replace("-", "−") if coins else "0"


@pytest.mark.slow
def test_a_result_is_shared_and_a_friend_sees_both_side_by_side(visit, host):
    phone = visit(path="/")
    expect(phone.link("Daily deal")).to_contain_text("The same cards for everyone")
    coins, hand = finish(host, phone, "daily")
    expect(phone.reload().page.locator("#today")).to_contain_text(re.compile("1 day in a row.*Played"))
    phone.link("Daily deal").tap()
    expect(phone.page.locator("#daily")).to_contain_text(re.compile("You .*Hard, in your seat.*row: 1.*next comes"))
    expect(phone.result).not_to_contain_text("Next deal")
    assert (phone.accessibility_faults(), phone.fit_faults()) == ([], [])
    phone.button("Share your result").tap()
    phone.page.get_by_label("Your name").fill(MARKUP)
    *lines, link = phone.page.input_value("#daily-text").split("\n")
    assert f"Me {signed(coins)}" in lines[1]
    assert set(re.findall(r"\w+", " ".join([*lines, link]))).isdisjoint(hand.split())

    friend = visit(path=link.removeprefix(phone.url))
    assert sorted(friend.cards()) == sorted(hand.split())
    finish(host, friend, "daily")
    shown = [f"You {signed(coins)}", f"{MARKUP} {signed(coins)}", re.compile("Hard")]
    expect(friend.page.locator(".side-by-side li")).to_have_text(shown)
    expect(friend.open("/puzzles").page.locator(".link-card.done")).to_contain_text(["Daily deal"])


@pytest.mark.slow
def test_a_link_from_an_earlier_day_deals_that_days_cards(visit, host):
    day = 20_001
    friend = visit(path=f"/tienlen/daily#name=Lan&day={day}&coins=-20")
    expect(friend.page.locator(".banner")).to_contain_text("Lan")
    assert sorted(friend.cards()) == sorted(daily_deal(GAMES["tienlen"].game, day).record().tags["Hand0"].split())
    coins, _ = finish(host, friend, "past_daily")
    expect(friend.reload().page.locator(".side-by-side li")).to_have_text([f"You {signed(coins)}", "Lan −20"])
    assert host.ask(friend.key, "coach/daily", game="tienlen")["streak"] == 0


def test_a_link_that_was_cut_short_says_so(visit):
    expect(visit(path="/tienlen/daily#name=Lan&day=20").page.locator(".banner")).to_contain_text("cut short")


def test_a_deal_begun_from_a_link_before_midnight_goes_on_at_the_daily_table(visit):
    friend, yesterday = visit(path="/"), day_of(time.time()) - 1
    friend.page.evaluate("(day) => localStorage.chieubai = JSON.stringify({'daily.begun.tienlen': day})", yesterday)
    with friend.page.expect_websocket() as opened:
        friend.open(f"/tienlen/daily#name=Lan&day={yesterday}&coins=-20")
    assert opened.value.url.endswith("/ws/tienlen/daily")
