"""The score sheet for real cards."""

import csv
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.game.test_sheets import SAMPLE
from tests.tusac.test_sheet import HAND


def tap(visitor, *names):
    for name in names:
        visitor.page.locator("#entry").get_by_role("button", name=name, exact=True).tap()
        visitor.page.wait_for_timeout(610)  # or it might be a double tap


def start(visitor, game, *names):
    for seat, name in enumerate(names):
        visitor.page.locator(".names input").nth(seat).fill(name)
    visitor.page.get_by_label(game).check()
    visitor.button("Start").tap()
    return visitor


def expect_totals(page, *totals):
    expect(page.locator("#totals b")).to_have_text(list(totals))


@pytest.fixture
def kept(visit):
    visitor = visit(path="/")
    visitor.page.evaluate(
        """async (all) => all.map((await import("/web/sheet/sheets.js")).keepSheet).at(-1)""", list(SAMPLE.values())
    )
    return visitor.open("/sheet#a")


def test_an_evening_is_entered_mended_and_undone(visit):
    phone = start(visit(path="/sheet"), "Tiến lên", "Lan", " lan ")
    expect(phone.page.get_by_role("alert")).to_contain_text("the same")
    tap(start(phone, "Tiến lên", "Lan", "Minh", "Hoa", "Út"), "Minh", "Lan", "Út")
    phone.button("Save$").dblclick(delay=60)
    expect_totals(phone.page, "+10", "+20", "−20", "−10")
    expect(phone.page.locator("#question")).to_have_text("Deal 2 Who went out first?")
    phone.page.wait_for_timeout(610)
    tap(phone, "Hoa", "Lan")
    phone.button("Mend deal 1").dblclick(delay=200)  # its second half lands on the form that opens
    tap(phone, "Leave it as it was")
    tap(phone.reload(), "Back", "Minh", "Lan", "Save")
    expect_totals(phone.page, "0", "+30", "0", "−30")
    phone.button("Mend deal 1").tap()
    tap(phone, "Stuck cards", "Hoa", "A red 2", "Save")
    expect_totals(phone.page, "0", "+50", "−20", "−30")
    assert phone.accessibility_faults() == []
    phone.button("Mend deal 1").tap()
    tap(phone, "Delete this deal")
    expect_totals(phone.page, "−10", "+10", "+20", "−20")
    tap(phone, "Lan")
    phone.reload().button("Undo").tap()
    expect(phone.page.locator(".row").last).to_have_text(re.compile(r"1\s+\+10\s+\+40\s+−40\s+−10"))
    expect(phone.open("/sheet").page.locator(".kept")).to_contain_text("Minh +50")
    expect(phone.page.locator("main")).not_to_contain_text("coin")


def test_a_hand_comes_from_the_counter(visit):
    phone = start(visit(path="/sheet"), "Tứ Sắc", "Lan", "Minh")
    tap(phone, "Minh", "14")
    expect(phone.page.locator("#question")).to_contain_text("always odd")
    tap(phone, "Count the hand")
    phone.page.fill("#typed", HAND)
    expect(phone.page).to_have_url(re.compile(quote(HAND[:2])))
    phone.button("Put it on the score sheet").tap()
    tap(phone, "Save")
    expect_totals(phone.page, "−30", "+30")
    phone.page.go_back()
    expect(phone.page.locator("#question")).to_have_text("Deal 2 Who went out?")


def test_names_stay_text_on_the_page_in_a_message_and_in_a_csv(kept):
    expect(kept.page.locator("#totals bdi")).to_have_text(SAMPLE["chieubai.sheet.a"]["names"])
    with kept.page.expect_download() as file:
        kept.button("Save as CSV").tap()
    assert list(csv.reader(file.value.path().read_text("utf-8").splitlines()))[1:] == [
        ["1", "10", "-20", "20", "-10"],
        ["2", "130", "-54", "-66", "-10"],
        ["Total", "140", "-74", "-46", "-20"],
    ]
    assert next(csv.reader(file.value.path().read_text("utf-8-sig").splitlines())) == [
        "Deal",
        "'=1+1",
        'Bà "Tư", má',
        "'007",
        "'<b>Út</b>",
    ]
    assert file.value.path().read_bytes().startswith(b"\xef\xbb\xbf")
    kept.button("Share as text").tap()
    expect(kept.page.locator("#sheet-text")).to_have_value(re.compile(r"2 deals\n=1\+1: \+140\n<b>Út</b>: −20\n"))


def test_two_tabs_lose_nothing_and_full_storage_is_said(kept):
    first = kept.page
    tap(kept, "Instant win", "007")
    kept.look_at(kept.context.new_page())
    tap(kept.open("/sheet#a"), "Instant win", "=1+1", "Save")
    kept.look_at(first)
    expect_totals(first, "+230", "−104", "−76", "−50")
    first.evaluate("() => { const it = IDBObjectStore.prototype; [window.put, it.put] = [it.put, null] }")
    tap(kept, "Save")
    expect(first.locator("#sheet-note")).to_contain_text("wasn't saved")
    first.evaluate("() => { IDBObjectStore.prototype.put = put }")
    tap(kept, "Save")
    expect_totals(first, "+200", "−134", "+14", "−80")


def test_a_backups_sheet_takes_no_deal_from_the_one_here(kept):
    deals = """async (changes) => {
        const { allSheets, bringSheetBack, findSheet } = await import("/web/sheet/sheets.js");
        const sheet = await findSheet("a"), [first, second] = sheet.rows;
        const rows = { first, second, third: { ...first, id: "third" }, other: { ...first, id: "other" } };
        await bringSheetBack({ ...sheet, rows: changes.map((name) => rows[name]) });
        return (await allSheets()).filter((it) => it.game === "tienlen").map((it) => it.rows.length).sort();
    }"""
    assert kept.page.evaluate(deals, ["first"]) == [2]
    assert kept.page.evaluate(deals, ["first", "second", "third"]) == [3]
    assert kept.page.evaluate(deals, ["first", "other"]) == kept.page.evaluate(deals, ["first", "other"]) == [2, 3]
