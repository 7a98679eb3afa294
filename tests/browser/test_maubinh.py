"""Plays Mậu binh in a browser: setting rows, fouls, claims, the showdown, the coach and the solver."""

import pytest
from playwright.sync_api import expect

from chieubai.core.record_links import pack
from tests.browser.visitor import DESKTOP
from tests.maubinh.deals import FAIR_HAND, GOOD_ROWS, SIX_PAIRS, dealt, shown_down

AS_DEALT = "3C 4S 7D / 7H 9C 9H JS JD / QC QH KS KD KH"
COUNT_FACE_DOWN = """() => {
    window.faceDownCounts = new Set();
    const count = () => faceDownCounts.add(document.querySelectorAll("#showdown .face-down").length);
    new MutationObserver(count).observe(document.body, { subtree: true, childList: true, attributes: true });
}"""


def kinds(visitor):
    return visitor.page.locator(".row-label strong")


def rows(visitor):
    cards = visitor.cards("[data-card]")
    return [set(row) for row in (cards[:3], cards[3:8], cards[8:])]


def rows_of(move):
    return [set(row.split()) for row in move.split("/")]


def test_a_whole_deal_by_touch_with_its_showdown_row_by_row(visit):
    phone = visit(dealt(FAIR_HAND), settings={"pace": "normal"}, reduced_motion="no-preference")
    expect(kinds(phone)).to_have_text(["High card", "Two pairs", "Full house"])
    phone.settle()
    phone.card("3C").tap()
    phone.card("7H").tap()
    expect(kinds(phone)).to_have_text(["Pair", "Two pairs", "Full house"])
    assert phone.accessibility_faults() == []
    phone.page.evaluate(COUNT_FACE_DOWN)
    phone.button("Ready").tap()
    expect(phone.result).to_be_visible(timeout=60_000)
    assert {40, 20} <= set(phone.page.evaluate("[...faceDownCounts]"))
    own = int(phone.result.locator(".own .net").text_content().replace("−", "-"))
    sums = phone.result.locator(".sums:visible td:last-child").all_text_contents()
    assert (len(sums), 5 * sum(int(chi.replace("−", "-")) for chi in sums)) == (3, own)
    phone.button("Next deal").tap()
    expect(phone.page.locator("#hand [data-card]").nth(12)).to_be_visible()


def test_a_drag_swaps_two_cards_and_a_half_set_hand_survives_a_reload(visit):
    phone = visit(dealt(FAIR_HAND))
    phone.settle()
    touch = phone.finger()
    touch("Start", phone.middle("3C"))
    for card in ("4S", "7H"):
        touch("Move", phone.middle(card))
    touch("End")
    expect(kinds(phone).first).to_have_text("Pair")
    expect(kinds(phone.reload()).first).to_have_text("Pair")
    assert rows(phone) == rows_of(GOOD_ROWS)


@pytest.mark.slow
def test_each_table_keeps_its_own_half_set_hand(visit, host):
    code, (key,) = host.shared_table(dealt(FAIR_HAND), ["Lan"])
    phone = visit(key=key, path=f"/maubinh/table#{code}")
    phone.lift("3C 7H")
    expect(kinds(phone).first).to_have_text("Pair")
    for number in (1, 2):
        phone.open("/").open(f"/maubinh/puzzle#{number}")
        expect(phone.status).to_contain_text("Tap two cards")
        phone.button("Swap middle and back").tap()
        expect(phone.status).to_contain_text("Foul")
    expect(kinds(phone.open(f"/maubinh/table#{code}")).first).to_have_text("Pair")


def test_sorting_drops_a_hint_that_no_longer_fits_the_rows(visit):
    phone = visit(dealt(FAIR_HAND))
    phone.button("Hint").tap()
    expect(phone.status).to_contain_text("Hint 1 of")
    phone.button("Sort").tap()
    expect(phone.status).to_contain_text("Tap two cards")


def test_a_foul_is_plain_to_see_and_is_questioned_or_refused(visit):
    phone = visit(dealt(FAIR_HAND))
    phone.button("Swap middle and back").tap()
    expect(phone.page.locator(".hand-row.foul")).to_contain_text("Too strong!")
    expect(phone.status).to_contain_text("The middle beats the back")
    phone.button("Ready").tap()
    phone.button("Yes, hand in").tap()
    phone.button("Skip").tap()
    expect(phone.result.locator(".own .rank")).to_have_text("Foul")
    phone = visit(dealt(FAIR_HAND, rules="foul=refused"))
    phone.button("Swap middle and back").tap()
    expect(phone.button("Ready")).to_be_disabled()


def test_rows_are_set_and_read_out_with_the_keyboard(visit):
    desktop = visit(dealt(FAIR_HAND), size=DESKTOP)
    desktop.card("3C").focus()
    for key in ("Space", "ArrowDown", "Space"):
        desktop.page.keyboard.press(key)
    expect(desktop.page.locator("#announcer")).to_contain_text("Front (3), Pair")
    assert rows(desktop) == rows_of(GOOD_ROWS)
    desktop.page.keyboard.press("Enter")
    expect(desktop.result).to_be_visible()


def test_an_instant_win_is_offered_and_setting_rows_instead_is_questioned(visit):
    phone = visit(dealt(SIX_PAIRS))
    phone.button("Ready").tap()
    phone.button("Go back").tap()
    phone.button("Claim").tap()
    expect(phone.result).to_contain_text("+90 coins")


@pytest.mark.slow
def test_others_see_only_who_is_ready_and_the_clock_gives_ninety_seconds(visit, host):
    code, keys = host.shared_table(dealt(FAIR_HAND, rules="players=2"), ["Lan", "Minh"], clock=15)
    lan, minh = (visit(path=f"/maubinh/table#{code}", key=key) for key in keys)
    watcher = visit(path=f"/join#{code}")
    watcher.page.get_by_label("Your name").fill("Hoa")
    watcher.button("Sit down").tap()
    expect(watcher.status).to_contain_text("You are watching")
    lan.button("Hint").tap()
    expect(lan.status).to_contain_text("Hint 1 of")
    lan.button("Ready").tap()
    for other in (minh, watcher):
        expect(other.seat(0)).to_contain_text("Ready")
        assert other.page.locator("#mat .card").count() == 0
    expect(lan.status).to_contain_text("Waiting for the others")
    with host.guest(code, keys[1]) as page:
        assert 60 < page.next_of("clock")["seconds"] <= 90
    minh.button("Ready").tap()
    expect(watcher.result).to_contain_text("Lan", timeout=60_000)


def test_a_review_shows_the_rows_played_beside_the_best(visit):
    phone = visit(path=f"/maubinh/review#{pack(shown_down(AS_DEALT).record().text())}.0.0")
    expect(phone.page.locator("#study")).to_contain_text("leaves the front bare")
    assert rows(phone) == rows_of(AS_DEALT)
    phone.button("Why").tap()
    expect(phone.page.locator("#why .compared section")).to_contain_text(["The best rows", "Your rows"])
    expect(phone.page.locator("#why .compared section").last).to_contain_text("Front 6%")


def test_a_puzzle_judges_rows_that_it_had_not_listed(visit):
    phone = visit(path=f"/maubinh/puzzle#{pack(shown_down(AS_DEALT).record().text())}.0.0")
    phone.button("Ready").tap()
    expect(phone.page.locator("#study")).to_contain_text("leaves the front bare")
    phone.lift("3C JS 7D JD 7H QC 7D QH")
    phone.button("Ready").tap()
    expect(phone.page.locator("#study .grade:not(.mistake)")).to_be_visible()


def test_the_solver_takes_cards_typed_and_tapped(visit):
    phone = visit(path="/maubinh/solver")
    phone.page.fill("#typed", "3 chuồn, 4♠ 7d 7h 9C 9H JS JD QC QH KS 7d")
    expect(phone.page.locator(".verdict")).to_contain_text("7D is named twice")
    phone.page.fill("#typed", "3 chuồn, 4♠ 7d 7h 9C 9H JS JD QC QH KS KD")
    expect(phone.page.locator(".verdict")).to_have_text("Add 1 card.")
    phone.page.tap('.pad [data-card="KH"]')
    expect(phone.page.locator(".solutions li").first).to_be_in_viewport(ratio=0.9)
    expect(phone.page.locator(".solutions li").first).to_contain_text("Pair")
    expect(phone.reload().page.locator(".solutions li").first).to_contain_text("%")
    assert phone.accessibility_faults() == []


@pytest.mark.parametrize(
    ("hand", "starts_as"),
    [
        ("2D 3S 4C 6C 7S 8S 8C 8H JC QS KC KD AH", ["High card", "Pair", "Three alike"]),
        ("2D 2S 3C 4C 5S 7S 8C 9H JC QS KC KD KH", ["High card", "High card", "Three alike"]),
    ],
)
def test_a_hand_that_would_be_foul_in_order_of_rank_starts_sound(visit, hand, starts_as):
    phone = visit(dealt(hand))
    expect(kinds(phone)).to_have_text(starts_as)
    expect(phone.page.locator(".hand-row.foul")).to_have_count(0)
