"""Tứ Sắc's counter reads typed hands."""

from playwright.sync_api import expect

from tests.tusac.deals import dealt
from tests.tusac.test_hand_parser import ONE_A_LINE


def test_the_counter_shows_back_what_it_understood(visit):
    phone = visit(dealt(), path="/tusac/counter")
    typed, verdict, items = (phone.page.locator(it) for it in ("#typed", ".verdict", ".understood li"))
    typed.fill("\n".join(ONE_A_LINE))
    expect(verdict).to_contain_text("13 lệnh")
    expect(items.locator(".typed")).to_have_text(ONE_A_LINE)
    expect(items.nth(3).get_by_role("img")).to_have_attribute("aria-label", "white cannon, white cannon")
    assert phone.accessibility_faults() == []
    typed.fill("ăn ba sĩ đỏ")
    expect(items).to_have_text(["ăn ba sĩ đỏTaken group"])
    expect(verdict).to_contain_text("3 of 21 cards")
    phone.page.tap('[data-add="Hw"]')
    expect(verdict).to_contain_text("4 of 21 cards")
    expect(items).to_have_count(0)
    typed.fill("4 bộ xe pháo mã đỏ")
    expect(items.locator(".tile")).to_have_count(12)
    assert items.evaluate("item => item.scrollWidth <= item.clientWidth")
    typed.fill("[quằn xe vàng]")
    expect(verdict).to_contain_text("“quằn” and “[ ]” can't both")
    typed.fill("\n".join(ONE_A_LINE) + " " * 1000 + "Rr")
    expect(verdict).to_contain_text("too long")
