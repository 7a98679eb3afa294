"""A page fetches a game's files only when it shows that game."""

import re

import pytest
from playwright.sync_api import expect

from chieubai.registry import GAMES
from tests.browser.test_score_sheet import start

pytestmark = pytest.mark.slow

OF_A_GAME = re.compile(f"/(?:web|api)/((?:{'|'.join(GAMES)})/[^?]+)")


def fetched_of_games(visitor):
    """Returns each game's files and tools that the page has fetched, as "GAME/NAME"."""
    visitor.page.wait_for_load_state("networkidle")
    urls = visitor.page.evaluate("performance.getEntriesByType('resource').map((it) => it.name)")
    return {found[1] for url in urls if (found := OF_A_GAME.search(url))}


@pytest.mark.parametrize("path", ["/", "/learn", "/puzzles", "/lobby", "/leaderboard"])
def test_a_page_that_lists_the_games_fetches_only_their_covers_and_cards(visit, path):
    fetched = fetched_of_games(visit(path=path))
    assert {f"{name}/home.js" for name in GAMES} <= fetched
    assert [it for it in fetched if not re.search(r"/(home|cards|prefs|variants)\.|\.woff2$", it)] == []


@pytest.mark.parametrize("path", ["/deals", "/friends", "/me", "/invite", "/profile"])
def test_a_page_that_shows_no_cards_fetches_nothing_of_any_game(visit, path):
    assert fetched_of_games(visit(path=path)) == set()


@pytest.mark.parametrize("name", GAMES)
def test_a_table_fetches_nothing_of_another_game(visit, name):
    assert {it.split("/")[0] for it in fetched_of_games(visit(path=f"/{name}"))} == {name}


def test_the_score_sheet_fetches_a_games_rules_once_it_is_chosen(visit):
    phone = visit(path="/sheet")
    assert fetched_of_games(phone) == {"tienlen/rulebook"}
    phone.page.get_by_label("Tứ Sắc").check()
    expect(phone.page.locator(".rule-form [value=traditional]")).to_be_attached()
    start(phone, "Tứ Sắc", "Lan", "Minh")
    assert {it.split("/")[0] for it in fetched_of_games(phone.reload())} == {"tusac"}
