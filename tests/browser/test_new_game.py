"""A game that shared code has never heard of, with no net, coach or pages."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.test_shared_table import play_together
from tests.browser.visitor import DESKTOP
from tests.core.test_conformance import PLUGINS
from tests.hosting import Host

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Host(tmp_path_factory.mktemp("host"), module="tests.highcard")) as running:
        yield running


def test_alone_from_the_home_page_to_past_deals(visit):
    lan = visit(path="/")
    lan.page.get_by_role("link", name="Play High Card").tap()
    expect(lan.ready().page.locator("#bar [name=level] button")).to_have_text(["Easy", "Casual", "Medium"])
    lan.page.tap("#open-menu")
    expect(lan.page.locator("#menu")).not_to_contain_text(re.compile("How to play|Lesson|stop me"))
    lan.button("Close").tap()
    lan.play_by_hints(lambda name: lan.button(name).tap())
    expect(lan.result.locator(".payments li")).to_have_count(6)
    expect(lan.result.get_by_role("link")).to_have_count(0)
    expect(lan.open("/deals").page.locator(".rows li")).to_have_text([re.compile("^High Card: ")])
    for path in ("/odds", "/progress", "/puzzles"):
        expect(lan.open(path).page.locator("main")).not_to_contain_text("High Card")


def test_at_a_shared_table(visit):
    lan = visit(path="/invite#highcard", size=DESKTOP)
    lan.page.get_by_label("Your name").fill("Lan")
    lan.button("Make the table").click()
    minh = visit(path=f"/join#{lan.page.locator('#table-code').text_content()}", size=DESKTOP)
    minh.page.get_by_label("Your name").fill("Minh")
    minh.button("Sit down").click()
    expect(lan.page.locator(".people li")).to_have_count(2)
    expect(lan.page.locator("#choose-game option")).to_have_text([plugin.game.title for plugin in PLUGINS.values()])
    expect(lan.page.locator("#choose-offer")).to_have_count(0)
    lan.button("Deal$").click()
    play_together([lan, minh])
    assert lan.result.locator(".net").all_text_contents() == minh.result.locator(".net").all_text_contents()
    expect(minh.result).to_contain_text("Lan")
