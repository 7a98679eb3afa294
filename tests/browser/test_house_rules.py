"""House rules, as the table chooses and shows them."""

import re

import pytest
from playwright.sync_api import expect

from tests.tienlen.deals import about_to_go_out, dealt


def test_a_change_of_rules_is_kept_for_the_next_deal_and_the_rules_page_follows(visit):
    phone = visit(dealt(), settings={"pace": "slow"})
    line = phone.page.locator("#rules-line")
    line.tap()
    phone.page.get_by_label("Northern rules").check()
    phone.page.click("#rules summary")
    phone.page.get_by_label("Players").select_option("2")
    expect(phone.page.locator("#from-next")).to_be_visible()
    assert phone.accessibility_faults() == []
    phone.reload()
    expect(line).to_have_text("Standard rules Next deal: Northern rules")
    line.tap()
    expect(phone.page.get_by_label("Northern rules")).to_be_checked()
    phone.button("Deal again now").tap()
    expect(line).to_contain_text("Northern rules 1 change")
    expect(phone.page.locator(".seat")).to_have_count(2)
    page = phone.open("/tienlen/rules").page.locator("article")
    expect(page).to_contain_text(re.compile("Players: two.*must follow suit.*2 coins for each card.*end on 2s"))


def test_refusals_follow_the_rules(visit):
    phone = visit(dealt("6S 7H 9S 9H", "", "", "5H", leader=3, moves="5H", rules="northern"))
    phone.lift("6S")
    expect(phone.status).to_contain_text("You must follow the suit of the 5 of hearts")
    phone.lift("6S 9S 9H")
    expect(phone.status).to_contain_text("a pair must be of one colour")


def test_the_table_warns_before_a_single_that_does_not_block(visit):
    theirs = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2S 9H"
    moves = f"{theirs[:-6]}, pass, pass, pass, 2S, pass, pass, 2H, pass"
    phone = visit(dealt("2H 3C AH", theirs, leader=1, moves=moves, rules="winner must_block=on"))
    phone.lift("3C")
    phone.button("Play").tap()
    expect(phone.page.locator("#confirm")).to_contain_text("you may pay for everyone")
    phone.button("Yes").tap()
    expect(phone.result).to_contain_text(re.compile("Mai wins.*You pay Mai 20: a loser's coins, for not blocking"))


@pytest.mark.slow
def test_ending_on_twos_is_shown(visit):
    phone = visit(about_to_go_out("last_two=loses scoring=count"))
    phone.lift("2H")
    phone.button("Play").tap()
    expect(phone.seat(0)).to_contain_text("Last on 2s")
    phone.button("Skip").tap()
    expect(phone.result).to_contain_text(re.compile("You pay .* 2: 2 for each card left"))


@pytest.mark.parametrize(
    ("game", "rules", "said", "unsaid"),
    [
        ("tienlen", "standard", "cuts three 2s.*first pays them 10", "Five or more"),
        ("tienlen", "players=3 instant_wins=off", "Five or more.*the one left is second", "first pays them"),
        ("tienlen", "northern instant_wins=standard", "cuts a pair of 2s.*need not be of one colour", "If one is"),
        ("tusac", "standard khui=forced", "requires some takes.*15 and 21.*any number of lệnh", "Nobody has to"),
        ("tusac", "traditional double=off minimum=9", "15 and 21.*needs 9 lệnh.*throw a general", "all but the 10"),
        ("tusac", "strict", "Nobody has to.*all but the 10", "throw a general"),
    ],
)
def test_a_rules_page_says_only_what_holds_under_its_rules(visit, game, rules, said, unsaid):
    page = visit(dealt(), path=f"/{game}/rules?rules={rules}").page.locator("article")
    expect(page).to_contain_text(re.compile(said))
    expect(page).not_to_contain_text(unsaid)
    expect(page.locator("a[href$='/odds']")).to_have_count(0 if "instant_wins=off" in rules else 1)
