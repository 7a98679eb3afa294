"""Accessibility, and pages that fit a phone's width."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.full), "vi"])
@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/tienlen/rules",
        "/tienlen/rules?rules=northern instant_wins=extended",
        "/tusac/rules",
        "/tusac/counter",
        "/friends",
        "/learn",
        "/me",
        "/odds",
        "/invite",
        "/progress",
        "/sheet",
        "/join",
        "/link#unknown",
        "/nowhere",
    ],
)
def test_pages_are_accessible_and_fit_a_phone(visit, path, language):
    phone = visit(cut_coming(), path=path, locale=language)
    assert phone.accessibility_faults() == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.mark.parametrize(("size", "language"), [(PHONE, "vi"), pytest.param(DESKTOP, "en", marks=pytest.mark.full)])
def test_the_table_and_its_dialogs_are_accessible(visit, size, language):
    visitor = visit(dealt("3S 2H", "", "", "4S", moves="3S, pass, pass, 4S"), size=size, locale=language)
    visitor.lift("2H")
    assert visitor.accessibility_faults() == []
    for openers in (["#open-menu", "summary"], ["#open-menu", "#open-link"], ["#new-deal"], ["#open-log"]):
        if visitor.reload().page.locator(openers[0]).is_visible():
            for opener in openers:
                visitor.page.click(opener)
            expect(visitor.page.locator("dialog[open]")).to_have_count(1)
            assert visitor.accessibility_faults() == []
    ended = visit(play(about_to_freeze(), "2S 2H"), size=size, locale=language)
    expect(ended.result).to_be_visible()
    assert ended.accessibility_faults() == []
