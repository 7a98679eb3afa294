"""What a table shows besides its cards: faces, the clock's ring, standings, waiting rules, and Tứ Sắc's calls."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import CROWDED
from tests.browser.visitor import DESKTOP, PHONE
from tests.tienlen.deals import cut_coming
from tests.tusac import deals as tusac

pytestmark = pytest.mark.slow

VOICES = """(voices) => {
    window.spoken = [];
    window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
    const speak = ({ text, voice }) => spoken.push([text, voice.name]);
    Object.defineProperty(window, "speechSynthesis", { value: { getVoices: () => voices, cancel() {}, speak } });
}"""


def test_a_chosen_face_is_seen_by_the_others_and_the_clock_is_a_ring_around_it(visit, host):
    code, keys = host.shared_table(cut_coming(), ["Lan", "Minh"], clock=60)
    lan = visit(path="/me", key=keys[0])
    lan.page.get_by_role("radio", name="Buffalo").check()
    minh = visit(path=f"/tienlen/table#{code}", key=keys[1])
    expect(minh.seat(0).locator(".flower")).to_be_visible()
    face = lan.open(f"/tienlen/table#{code}").seat(0).locator(".avatar").inner_html()
    expect(minh.seat(0).locator(".portrait")).to_be_visible()
    assert minh.seat(0).locator(".avatar").inner_html() == face
    expect(minh.page.locator(".clock-ring")).to_have_count(1)
    ring, avatar = (minh.seat(0).locator(it).bounding_box() for it in (".clock-ring", ".avatar"))
    assert [ring["x"] + 4, ring["y"] + 4] == pytest.approx([avatar["x"], avatar["y"]], abs=1)
    arc = minh.page.locator(".clock-ring [pathLength]")
    expect(arc).not_to_have_css("stroke-dashoffset", arc.evaluate("it => getComputedStyle(it).strokeDashoffset"))
    assert arc.evaluate("it => it.getAnimations()") == []  # one would repaint the page in every frame


def test_standings_and_waiting_rules_can_be_seen_in_mid_deal(visit):
    phone = visit(cut_coming())
    phone.page.tap("#rules-line")
    phone.page.locator("[name=match] [value='5']").tap()
    expect(phone.page.locator("#standings")).to_contain_text(re.compile("in deal 1 of 5.*You"))
    phone.page.locator("#rule-form [value=northern]").check()
    expect(phone.page.locator("#rules-line")).to_have_text(re.compile("Standard rules.*Next deal: Northern"))


def test_a_lesson_shows_no_purse(visit):
    phone = visit(path="/tienlen/learn")
    expect(phone.page.locator("#rules-line")).to_contain_text("no coins")
    expect(phone.page.locator(".purse")).to_have_count(0)


@pytest.mark.parametrize(("local", "spoken"), [(True, [["Ăn!", "Linh"]]), (False, [])])
def test_a_call_is_shown_and_is_spoken_only_by_a_vietnamese_voice_on_the_device(visit, local, spoken):
    phone = visit(CROWDED["takes"], settings={"pace": "slow"})
    voices = [{"name": "Sam", "lang": "en-US", "localService": True}]
    phone.page.evaluate(VOICES, [*voices, {"name": "Linh", "lang": "vi-VN", "localService": local}])
    phone.page.locator(".take").first.tap()
    phone.page.tap("#take")
    expect(phone.page.locator(".bubble.call")).to_have_text("Ăn!")
    assert phone.page.evaluate("spoken")[:1] == spoken


@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
def test_a_seat_stays_where_it_is_as_groups_are_laid(visit, size):
    def corners(visitor):
        mat = visitor.page.locator("#mat").bounding_box()
        boxes = [visitor.seat(seat).bounding_box() for seat in range(4)]
        return [(round(box["x"]), box["y"] < mat["y"] + mat["height"] / 2) for box in boxes]

    empty, full = (visit(deal, size=size) for deal in (tusac.dealt(tusac.TWELVE), CROWDED["takes"]))
    assert empty.fit_faults() == full.fit_faults() == []
    assert corners(empty) == corners(full)


def test_cards_are_strips_that_grow_with_large_text_and_the_marks_are_explained(visit):
    phone = visit(tusac.dealt(tusac.TWELVE))
    size = "(it) => [it.offsetWidth, it.offsetHeight]"
    width, height = phone.page.locator("#hand .strip").last.evaluate(size)
    phone.page.evaluate("import('/web/shared/prefs.js').then((it) => it.savePrefs({ largeText: true }))")
    assert (height >= 4 * width, phone.page.locator("#hand .strip").last.evaluate(size)[0] > width) == (True, True)
    phone.page.tap("#helps")
    expect(phone.page.locator("#about-helps")).to_contain_text("15 · 21: by custom")
