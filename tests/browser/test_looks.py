"""Layout and accessibility."""

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE, SIDEWAYS, TALL_PHONE
from tests.tienlen.deals import about_to_freeze, cut_coming, dealt, play

LONG = "3C 4C 5C 6C 7C 8C 9C TC JC QC KC"
# How wide and tall a stretch of each card answers to a finger.
TARGETS = """() => [...document.querySelectorAll("#hand button")].map((card) => {
    const box = card.getBoundingClientRect();
    const hits = (length, at) => Array.from({ length }, (_, i) => document.elementFromPoint(...at(i + 0.5)))
        .filter((found) => found === card).length;
    return Math.min(
        hits(Math.ceil(box.width) + 2, (i) => [Math.floor(box.left) - 1 + i, box.top + box.height / 2]),
        hits(Math.ceil(box.height) + 1, (i) => [box.left + 10, Math.floor(box.top) + i]));
})"""
CLASHES = """(selector) => {
    const shown = [...document.querySelectorAll(selector)].filter((e) => e.checkVisibility());
    const boxes = shown.map((e) => [e.id || e.className || e.textContent, e.getBoundingClientRect(), e]);
    const before = (a, b) => a.right <= b.left + 1 || a.bottom <= b.top + 1;
    const apart = (a, b) => before(a, b) || before(b, a);
    const outside = (box) => box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight;
    return boxes.flatMap(([name, box, e], i) => [
        ...(outside(box) ? [`${name} is cut off`] : []),
        ...(e.matches("button, a") && e.scrollWidth > e.clientWidth + 1 ? [`${name} overflows`] : []),
        ...boxes.slice(0, i).filter(([, other]) => !apart(box, other)).map(([other]) => `${name} covers ${other}`)]);
}"""
PARTS = "#bar button, .corner, .seat, .set:last-child, .caption, #status, #hand, #controls button"


@pytest.mark.parametrize("size", [PHONE, TALL_PHONE, SIDEWAYS, (640, 360), (768, 1024), DESKTOP], ids=str)
def test_everything_fits_without_scrolling(visit, size):
    visitor = visit(dealt("3S 3D 5S 6S 7S 9S 9D JS JD JH", "", "", LONG, leader=3, moves=LONG), size=size)
    for prefs in ("{}", '{"language": "vi", "largeText": true, "grouped": true}'):
        visitor.page.evaluate("(prefs) => localStorage.setItem('chieubai', prefs)", prefs)
        visitor.reload().settle()
        targets = visitor.page.evaluate(TARGETS)
        assert (len(targets), min(targets) >= 44) == (13, True), targets
        assert visitor.page.evaluate(CLASHES, PARTS) == []
        assert visitor.page.evaluate(
            "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
        ) == list(size)
        rows = {visitor.middle(card)[1] for card in visitor.cards()}
        assert len(rows) == (2 if size[0] < 500 else 1)


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.full), "vi"])
@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/tienlen/rules",
        "/tienlen/rules?rules=northern instant_wins=extended",
        "/tusac/rules",
        "/tusac/counter",
        "/odds",
        "/invite",
        "/progress",
        "/join",
        "/link#unknown",
        "/nowhere",
    ],
)
def test_pages_are_accessible_and_fit_a_phone(visit, path, language):
    phone = visit(cut_coming(), path=path, locale=language)
    assert phone.accessibility_faults() == []
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE[0]


@pytest.mark.parametrize(("size", "language"), [(PHONE, "vi"), (DESKTOP, "en")])
def test_the_table_and_its_dialogs_are_accessible(visit, size, language):
    visitor = visit(dealt("3S 2H", "", "", "4S", moves="3S, pass, pass, 4S"), size=size, locale=language)
    visitor.lift("2H")
    assert visitor.accessibility_faults() == []
    for openers in (["#open-menu", "summary"], ["#open-menu", "#open-link"], ["#new-deal"], ["#open-log"]):
        if visitor.reload().page.locator(openers[0]).is_visible():
            for opener in openers:
                visitor.page.click(opener)
            expect(visitor.page.locator("dialog[open]")).to_have_count(1 + ("#open-link" in openers))
            assert visitor.accessibility_faults() == []
    ended = visit(play(about_to_freeze(), "2S 2H"), size=size, locale=language)
    expect(ended.result).to_be_visible()
    assert ended.accessibility_faults() == []
