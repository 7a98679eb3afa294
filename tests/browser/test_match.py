"""A match, from choosing it to the podium."""

import re

from playwright.sync_api import expect

from chieubai.table.match import Match
from tests.browser.test_fit import NAMES, assert_fits, every_size
from tests.hosting import put_deal
from tests.tienlen.deals import about_to_freeze, play


def test_standings_come_between_deals(visit):
    phone = visit(about_to_freeze())
    phone.page.tap("#rules-line")
    phone.button("5$").tap()
    expect(phone.page.locator("#match-note")).to_contain_text("This is deal 1 of 5")
    phone.button("Close").tap()
    phone.lift("2S 2H")
    phone.button("Play").tap()
    expect(phone.result.locator(".match")).to_contain_text(re.compile(r"after 1 of 5 deals1You\+210"))
    phone.page.tap("#home")
    phone.page.get_by_role("link", name="Match: 1 of 5 played").tap()
    phone.button("Next deal").tap()
    expect(phone.page.locator("#rules-line")).to_contain_text("deal 2 of 5")


@every_size
def test_the_podium_is_for_the_match_and_not_the_last_deal(visit, host, size):
    won, (code, keys) = play(about_to_freeze(), "2S 2H"), host.shared_table(about_to_freeze(), NAMES)

    async def near_the_end(store):
        await put_deal(store, await store.load_shared_table(code), won, match=Match(5, 1, 4, {4: -1500, 5: 1500}))

    host.with_store(near_the_end)
    visitor = visit(path=f"/tienlen/table#{code}", key=keys[0], size=size)
    expect(visitor.page.locator("#result-title")).to_have_text(f"{NAMES[1]} wins the match")
    expect(visitor.page.locator(".podium .step")).to_have_text(["1 +1,420", re.compile("^2 −"), re.compile("^3 −")])
    expect(visitor.result).to_contain_text(re.compile("4You−1,290.*The last deal: You win!"))
    expect(visitor.button("Another match")).to_be_visible()
    assert visitor.accessibility_faults() == []
    assert_fits(visitor)
