"""Play now, the list of tables, and a player's own page."""

import json
import re

from playwright.sync_api import expect

from chieubai.server.player_cookie import new_key
from tests.tienlen.deals import about_to_freeze, dealt

INK = """getComputedStyle(document.querySelector("#people")).color"""


def test_one_tap_deals_and_a_second_stranger_joins_that_table_and_can_block(visit, own_host):
    lan, minh = (visit(at=own_host, path="/") for _ in range(2))
    lan.link("Play now Tứ Sắc").tap()
    expect(lan.page.locator("#hand button").nth(15)).to_be_visible()
    expect(lan.page.locator("#new-deal")).to_be_hidden()
    minh.tab("Friends").link("Open tables").tap()
    expect(minh.page.locator("#open-tables")).to_contain_text(re.compile("Tứ Sắc.*rated · 3 seats free"))
    assert minh.accessibility_faults() == []
    minh.link("Play now ?: Tứ Sắc").tap()
    expect(minh.status).to_contain_text("You'll be dealt in next")
    assert minh.page.url == lan.page.url
    minh.button("People").tap()
    minh.button("Block").tap()
    minh.page.locator("#confirm").get_by_role("button", name="Block").tap()
    expect(minh.page.locator("#people")).to_contain_text("blocked")
    assert minh.accessibility_faults() == []
    minh.button("Leave this table").tap()
    minh.button("Yes, leave").tap()
    expect(minh.page.locator("#open-tables")).to_contain_text("Nobody is at an open table")
    expect(minh.page.locator("main")).to_contain_text("You have left that table")
    minh.link("Your name and data").tap()
    minh.button("Unblock").tap()
    expect(minh.page.locator("main")).to_contain_text("Nobody. To block")


def test_a_rated_result_and_then_the_players_own_page(visit, host):
    keys = [new_key(), new_key()]
    code = host.public_table(about_to_freeze(), keys)
    lan = visit(key=keys[0], path=f"/tienlen/table#{code}")
    lan.lift("2S 2H")
    lan.button("Play").tap()
    expect(lan.page.locator("#rated")).to_have_text(re.compile(r"Your rating: 15\d\d \(\+\d+\)"))
    lan.open("/leaderboard")
    expect(lan.page.locator("main")).to_contain_text(re.compile(r"Your rating: 15\d\d\? \(1 deal\)"))
    lan.link("Your name and data").tap()
    for name, answer in (("Lan (CPU)", "is taken"), (f"<b>Lan {code}", f"You are <b>Lan {code}")):
        lan.page.get_by_label("Your public name").fill(name)
        lan.button("Save the name").tap()
        expect(lan.page.locator("main")).to_contain_text(answer)
    assert lan.accessibility_faults() == []
    with lan.page.expect_download() as saved:
        lan.button("Download it all").tap()
    kept = json.loads(saved.value.path().read_text("utf-8"))
    assert (kept["player"][0]["name"], [deal["coins"] for deal in kept["deals"]]) == (f"<b>Lan {code}", [210])
    lan.page.evaluate("localStorage['chieubai.draft.a'] = '{}'")
    lan.button("Erase it all").tap()
    lan.button("Yes, erase").tap()
    expect(lan.page.locator("main")).to_contain_text("Erased.")
    assert "chieubai.draft.a" not in lan.page.evaluate("Object.keys(localStorage)")
    assert (host.ask(keys[0], "community/own")["ratings"], len(host.ask(keys[1], "coach/deals")["deals"])) == ({}, 1)


def test_a_host_lists_a_table_and_a_stranger_watches_it(visit, host):
    code, keys = host.shared_table(dealt(rules="count"), ["Bà Ngoại"])
    owner = visit(key=keys[0], path=f"/tienlen/table#{code}")
    owner.button("People").tap()
    owner.page.get_by_label("Who can find it").select_option("true")
    expect(owner.page.locator("#people")).to_contain_text("anyone can see your names")
    stranger = visit(path="/lobby")
    stranger.page.get_by_role("listitem").filter(has_text="Bà Ngoại").get_by_role("link", name="Watch").tap()
    expect(stranger.status).to_contain_text("Take a free seat under People")


def test_the_notice_over_the_mat_can_be_read(visit, host):
    code, keys = host.shared_table(dealt(), ["Lan", "Minh"])
    lan = visit(key=keys[0], path=f"/tienlen/table#{code}")
    with host.guest(code, keys[1]) as minh:
        minh.next_of("state")
        minh.ask("new_deal")
        words = lan.page.locator("#notice p").first
        expect(words).to_have_text("Minh asks for a new deal.")
        expect(words).to_have_css("color", lan.page.evaluate(INK))
