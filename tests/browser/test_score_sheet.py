"""The score sheet for real cards."""

import csv
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.core.test_sheets import SAMPLE
from tests.lab.test_arena import wait_until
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


def put_in_indexed_db(visitor, *sheets):
    """Puts those sheets where browsers used to keep them, and gives the ids of all that are there."""
    script = """async ([root, sheets]) => {
        const { Database, resultOf } = await import(`${root}/web/shared/indexed-db.js`);
        return new Database("chieubai.sheets", ["sheets"]).transact((store) => {
            for (const sheet of sheets) store.put(sheet, sheet.id);
            return resultOf(store.getAllKeys());
        });
    }"""
    return visitor.page.evaluate(script, [visitor.url, list(sheets)])


@pytest.fixture
def open_sheet(visit, host):
    host.ask(key := host.player(), "sheets/add", sheet=SAMPLE["chieubai.sheet.a"])
    return visit(path="/sheet#a", key=key)


def test_an_evening_is_entered_edited_and_undone(visit):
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
    phone.reload().button("Redo").tap()
    expect_totals(phone.page, "−10", "+10", "+20", "−20")
    phone.reload().button("Undo").tap()
    expect_totals(phone.page, "0", "+50", "−20", "−30")
    expect(phone.open("/sheet").page.locator(".sheet-link")).to_contain_text("Minh +50")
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


def test_names_stay_text_on_the_page_in_a_message_and_in_a_csv(open_sheet):
    expect(open_sheet.page.locator("#totals bdi")).to_have_text(SAMPLE["chieubai.sheet.a"]["names"])
    with open_sheet.page.expect_download() as file:
        open_sheet.button("Save as CSV").tap()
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
    open_sheet.button("Share as text").tap()
    expect(open_sheet.page.locator("#sheet-text")).to_have_value(re.compile(r"2 deals\n=1\+1: \+140\n<b>Út</b>: −20\n"))


@pytest.mark.slow
def test_two_devices_lose_nothing(open_sheet, visit):
    other = visit(path="/sheet#a", key=open_sheet.key)
    tap(open_sheet, "Instant win", "007")
    tap(other, "Instant win", "=1+1", "Save")
    tap(open_sheet, "Save")
    expect_totals(open_sheet.page, "+200", "−134", "+14", "−80")
    for device in (open_sheet, other):
        device.button("Mend deal 1").tap()
    tap(other, "Delete this deal")
    tap(open_sheet, "Frozen", "=1+1", "Save")
    expect(open_sheet.page.locator("#sheet-note")).to_contain_text("changed on another device")
    expect_totals(open_sheet.page, "+190", "−114", "−6", "−70")
    tap(open_sheet, "Save")
    expect(open_sheet.page.locator(".row")).to_have_count(4)


@pytest.mark.slow
def test_a_failed_save_keeps_the_deal_and_a_lost_answer_saves_it_once(open_sheet):
    tap(open_sheet, "Instant win", "007")
    open_sheet.page.route("**/sheets/edit", lambda route: route.fulfill(json={"code": "not_saved"}), times=1)
    tap(open_sheet, "Save")
    expect(open_sheet.page.locator("#sheet-note")).to_contain_text("wasn't saved. The server's disk is full")
    open_sheet.page.route("**/sheets/edit", lambda route: (route.fetch(), route.abort()), times=1)
    tap(open_sheet, "Save")
    expect(open_sheet.page.locator("#question")).to_have_text("Deal 4 Who went out first?")
    tap(open_sheet, "Instant win", "007")
    open_sheet.page.route("**/sheets/edit", lambda route: (route.fetch(), route.abort()))
    tap(open_sheet, "Save")
    expect(open_sheet.page.locator("#trouble")).to_contain_text("can't be reached")
    expect(open_sheet.reload().page.locator("#question")).to_have_text("Deal 5 Who went out first?")
    expect_totals(open_sheet.page, "+80", "−134", "+134", "−80")


@pytest.mark.slow
def test_half_entered_deals_outlast_other_edits_new_rules_and_the_tab(open_sheet):
    tap(open_sheet, "007")
    open_sheet.button("Mend deal 1").tap()
    tap(open_sheet, "Frozen", "=1+1")
    open_sheet.button("Mend deal 2").tap()
    expect(open_sheet.page.locator("#question")).to_contain_text("Mending deal 2")
    expect(open_sheet.page.locator(".row").last).to_contain_text("Half mended")
    expect(open_sheet.page.locator(".row").last.locator("b").first).to_be_visible()
    open_sheet.page.wait_for_timeout(610)  # the next button has scrolled under the same finger
    tap(open_sheet, "Leave it as it was")
    open_sheet.button("Names and rules").tap()
    open_sheet.page.locator("dialog input[value=winner]").check()
    open_sheet.page.locator("dialog").get_by_role("button", name="Save").tap()
    expect(open_sheet.page.locator(".outcome b")).to_have_text(["−20", "−20", "+60", "−20"])
    open_sheet.page.close()
    open_sheet.look_at(first := open_sheet.context.new_page())
    open_sheet.open("/sheet#a").look_at(open_sheet.context.new_page())
    tap(open_sheet.open("/sheet#a"), "Save")
    expect(first.locator("#question")).to_have_text("Deal 4 Who went out first?")
    open_sheet.button("Mend deal 1").tap()
    expect(open_sheet.page.locator(".facts")).to_contain_text("frozen")


def test_a_browsers_sheets_move_to_the_store_once_it_can_take_them(visit):
    phone = visit(path="/odds")
    put_in_indexed_db(phone, *SAMPLE.values())
    phone.page.route("**/sheets/add", lambda route: route.fulfill(json={"code": "not_saved"}))
    expect(phone.open("/sheet").page.locator("main")).to_contain_text("Lan, Minh is safe in this browser")
    assert put_in_indexed_db(phone) == ["a", "b"]
    phone.page.unroute("**/sheets/add")
    phone.page.evaluate("() => { open('/'); open('/') }")
    wait_until(lambda: put_in_indexed_db(phone) == [])
    elsewhere = visit(path="/sheet", key=phone.key, origin="localhost")
    expect(elsewhere.page.locator(".sheet-link")).to_contain_text(["=1+1 +140", "Lan +22"])
    put_in_indexed_db(elsewhere, SAMPLE["chieubai.sheet.b"] | {"rows": []})
    expect(elsewhere.reload().page.locator(".sheet-link")).to_contain_text(["=1+1 +140", "Lan +22", "Copy 2"])
    assert elsewhere.accessibility_faults() == []


def test_someone_who_only_keeps_score_can_get_their_private_link(visit, host):
    host.ask(key := "5" * 32, "sheets/add", sheet=SAMPLE["chieubai.sheet.a"])
    phone = visit(path="/sheet", key=key)
    phone.button("Menu").tap()
    phone.button("Use another device").tap()
    expect(phone.page.locator("#private-link")).to_have_value(f"{phone.url}/link#{key}")
