"""Tứ Sắc's table, guided deal, counter and odds."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_fit import CROWDED
from tests.browser.visitor import DESKTOP, PHONE
from tests.tusac.deals import EIGHTEEN, FIFTEEN, TWELVE, dealt, played_until


def offered(hand, *others, rules=""):
    """Seat 3 has discarded Hr."""
    return dealt(hand, *(*others, "", "")[:2], "Hr", dealer=3, rules=rules, moves="3: discard Hr")


@pytest.mark.parametrize(
    ("rules", "size"), [("standard", PHONE), pytest.param("traditional players=3", DESKTOP, marks=pytest.mark.full)]
)
def test_a_whole_deal(visit, rules, size):
    visitor = visit(
        played_until(lambda deal: deal.turn == 8, rules), size=size, settings={"level": "hard", "rules": rules}
    )
    keys = {"Hint": "g", "Pass": "b"}
    visitor.play_by_hints(
        lambda name: (
            visitor.button(name).tap() if size == PHONE else visitor.page.keyboard.press(keys.get(name, "Enter"))
        )
    )
    assert sum(int(net.replace("−", "-")) for net in visitor.result.locator(".net").all_text_contents()) == 0
    assert visitor.accessibility_faults() == []
    visitor.button("Next deal").click()
    expect(visitor.page.locator(".stock strong")).to_have_text(re.compile("3[01]" if size == PHONE else "5[01]"))


def test_a_take_is_chosen_by_its_group_and_being_outbid_is_explained(visit):
    phone = visit(offered("Rr Cr Hr", "Hr"))
    expect(phone.button("Pair.*0 lệnh").or_(phone.button("Lẻ, with a chariot.*1 lệnh"))).to_have_count(2)
    expect(phone.button("Take")).to_have_attribute("aria-disabled", "true")
    phone.page.locator(".take").last.tap()
    assert phone.lifted() == ["Rr", "Cr"]
    phone.button("Take").tap()
    expect(phone.page.locator("#side-log")).to_contain_text("Mai got that card: a chẵn take comes before a lẻ take.")
    assert phone.lifted() == []


def test_a_compulsory_take_says_why(visit):
    phone = visit(offered("Hr Hr Hr", rules="traditional"))
    expect(phone.status).to_contain_text("You hold a khạp of it")
    expect(phone.button("Pass")).to_have_attribute("aria-disabled", "true")


def test_a_doubtful_discard_asks_first_and_the_helps_follow_the_lifted_card(visit):
    phone = visit(dealt(f"{EIGHTEEN} Rr Cr Pr"))
    phone.lift("Rg Kg")
    assert phone.lifted() == ["Kg"]
    phone.button("Discard").tap()
    expect(phone.page.locator("#confirm")).to_contain_text("A general is never rubbish")
    phone.button("Cancel").tap()
    phone.lift("Pr")
    expect(phone.page.locator(".waits")).to_have_attribute("aria-label", "Need: red horse (4 unseen)")
    phone.button("Discard").tap()
    expect(phone.card("Pr")).to_have_count(0)


def test_helps_and_labels_can_be_turned_off(visit):
    phone = visit(offered("Rr Cr Hr"))
    phone.page.click("#open-menu")
    for label in ("Names on the cards", "Show rubbish"):
        phone.page.get_by_label(label).click()
    phone.reload()
    expect(phone.page.locator("#helps")).to_be_hidden()
    expect(phone.page.locator("#hand .label").first).to_be_hidden()


def test_an_offer_that_would_not_help_passes_by_itself_if_asked(visit):
    phone = visit(offered(f"{FIFTEEN} Rr Cr Hr Kr Kr"))
    phone.page.click("#open-menu")
    phone.page.get_by_label("Pass offers").check()
    expect(phone.page.locator("#side-log")).to_contain_text("Nobody takes")


@pytest.mark.parametrize(("total", "heading", "said"), [("9", "You win!", "put right"), ("8", "Nobody wins", "void")])
def test_the_winner_counts_first(visit, total, heading, said):
    phone = visit(offered(f"{EIGHTEEN} Rr Cr", rules="count=self"))
    expect(phone.page.locator(".track")).to_have_count(0)
    phone.button("Go out").tap()
    assert phone.accessibility_faults() == []
    phone.page.get_by_label("Your total").fill(total)
    phone.page.keyboard.press("Enter")
    expect(phone.result).to_contain_text(re.compile(f"{heading}.*{said}.*= 7 lệnh"))


@pytest.mark.slow
@pytest.mark.parametrize("size", [PHONE, DESKTOP], ids=str)
def test_a_crowded_mat_and_the_tracker_are_accessible(visit, size):
    visitor = visit(CROWDED["laid"], size=size)
    assert visitor.accessibility_faults() == []
    visitor.page.click("#open-tracker")
    assert visitor.accessibility_faults() == []


def test_cards_lie_at_the_door_of_the_player_they_were_offered_to(visit):
    deal = CROWDED["doors"]
    desktop, scene = visit(deal, size=DESKTOP), deal.view(0).scene()
    expect(desktop.page.locator(f'[data-door="{scene["offer"]["near"]}"] #offer')).to_have_attribute(
        "data-card", scene["offer"]["card"]
    )
    expect(desktop.status).to_contain_text("Sen throws the green elephant")
    expect(desktop.page.locator('[data-door="2"] .dead')).to_have_count(3)
    laid = desktop.page.eval_on_selector_all("#laid [data-card]", "all => all.map(card => card.dataset.card)")
    assert laid == " ".join(group["cards"] for groups in scene["laid"] for group in groups).split()


def test_only_the_buttons_that_apply_are_shown(visit):
    for deal, names in [
        (dealt(TWELVE), ["Hint", "Discard"]),
        (offered("Rr Cr Hr"), ["Hint", "Pass", "Take"]),
        (offered(f"{EIGHTEEN} Rr Cr"), ["Hint", "Pass", "Go out"]),
    ]:
        expect(visit(deal).page.locator("#actions button:visible")).to_have_text(names)


def test_chot_can_be_said_for_tot(visit):
    phone = visit(dealt("Pr"), locale="vi")
    phone.button("Menu").tap()
    phone.page.get_by_label("Chốt").check()
    expect(phone.page.locator("#menu")).to_contain_text("Kêu")
    for _ in range(2):
        expect(phone.card("Pr")).to_have_attribute("aria-label", "Chốt đỏ")
        expect(phone.card("Pr").locator(".label")).to_have_attribute("data-vi", "Chốt")
        phone.reload()
    expect(phone.open("/tusac/rules").page.locator("article")).not_to_contain_text("Tốt")


@pytest.mark.slow
def test_the_guided_deal_teaches_to_the_end_and_can_be_replayed(visit):
    phone = visit(dealt())
    phone.page.get_by_role("link", name="Learn").tap()
    guide, said = phone.page.locator("#guide"), []
    for words in phone.follow_the_guide():
        said.append(words)
        if "Tap the yellow elephant" in words:
            phone.lift("Rg")
            expect(phone.status).to_contain_text("follow the lesson")
    assert re.search("pieces.*Chẵn.*Lẻ.*rubbish.*take.*Đào got.*khạp.*quằn.*khui.*Go out", " ".join(said))
    expect(phone.result).to_contain_text(re.compile("You win!.*Now count.*= 11 lệnh"))
    phone.button("Learn again").tap()
    expect(guide).to_contain_text("Welcome")
    assert phone.accessibility_faults() == []
    phone.page.get_by_role("link", name="Skip the lesson").tap()
    expect(phone.seat(0)).to_contain_text("1,000")


def test_the_counter(visit):
    phone = visit(dealt(), path="/tusac/counter")
    page, verdict = phone.page, phone.page.locator(".verdict")
    page.get_by_label("Type the hand").fill(f"{FIFTEEN}, tuong do")
    expect(verdict).to_contain_text("could be Tướng")
    page.get_by_label("Type the hand").fill(f"{FIFTEEN}, 2 sĩ đỏ")
    expect(verdict).to_contain_text("17 of 21")
    for card in ("Hr", "Hr", "Hr"):
        page.tap(f'[data-add="{card}"]')
    expect(page.locator("article")).to_contain_text("It would be completed by")
    page.tap('[data-add="Hr"]')
    expect(verdict).to_contain_text("13 lệnh. Each other player pays 26.")
    page.locator('.held [data-card="Hr"]').first.tap()
    phone.button("Winning card, taken").tap()
    for card in page.locator('.held [data-card="Ar"]').all():
        card.tap()
    phone.button("Taken group").tap()
    expect(verdict).to_contain_text("11 lệnh. Each other player pays 11.")
    page.get_by_label("Traditional rules").check()
    page.get_by_label("Your own total").fill("13")
    expect(page.locator("article")).to_contain_text("counted 8, not 6, for this (Khui)")
    assert phone.accessibility_faults() == []
    friend = visit(dealt(), path=page.input_value("#link").removeprefix(phone.host.url))
    expect(friend.page.locator(".verdict")).to_contain_text("11 lệnh. Each other player pays 38.")


def test_the_odds_page(visit):
    text = visit(dealt(), path="/odds").page.locator("article")
    expect(text).to_contain_text(re.compile(r"Four 2s 1 in 379.*3\.31%.*2\.857.*40\.36%.*2\.17%"))
