"""Checks that the five games are one product: on the home page, and at one shared table."""

import json
import re

import pytest
from playwright.sync_api import expect

from chieubai.registry import GAMES
from tests.maubinh import deals as maubinh
from tests.tienlen import deals as tienlen

ABOVE_THE_TABS = """(all) => all.map((it) =>
    it.getBoundingClientRect().bottom <= document.querySelector("#tabs").getBoundingClientRect().top)"""
NO_COINS_BEFORE_A_MOVE = {
    "samloc": "players=2 instant_wins=off",
    "maubinh": "players=2",
    "phom": "players=2 khan=off",
    "tusac": "players=2",
    "tienlen": "players=2 instant_wins=off",
}
"""Rules with no CPUs and no instant wins, so that no shuffle can change a purse."""


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_games_play_button_is_in_sight_on_a_small_phone(visit, language):
    phone = visit(path="/", size=(375, 553), locale=language)
    phone.page.evaluate("document.fonts.ready")
    assert phone.page.locator(".games .main").evaluate_all(ABOVE_THE_TABS) == [True] * len(GAMES)


def test_today_opens_at_the_game_last_played(visit):
    phone = visit(maubinh.dealt(maubinh.FAIR_HAND)).open("/")
    expect(phone.page.locator("#today").get_by_label("Mậu binh")).to_be_checked()
    expect(phone.link("Daily deal")).to_have_attribute("href", "/maubinh/daily")


@pytest.mark.slow
def test_a_shared_table_goes_through_every_game_with_its_people_and_purses(visit, host):
    code, keys = host.shared_table(tienlen.play(tienlen.about_to_freeze(), "2S 2H"), ["Lan", "Minh"])
    lan, minh = (visit(path=f"/tienlen/table#{code}", key=key) for key in keys)
    for game, rules in NO_COINS_BEFORE_A_MOVE.items():
        lan.button("People").tap()
        lan.page.get_by_label("Game, from the next deal").select_option(game)
        lan.button("Close").tap()
        expect(minh.page.locator("#rules-line")).to_contain_text(GAMES[game].game.title)
        with host.guest(code, keys[0]) as page:
            for message in ({"type": "settings", "rules": rules}, {"type": "ping"}):
                page.socket.send(json.dumps(message))
            page.next_of("pong")
        lan.page.tap("#new-deal")
        minh.page.get_by_role("button", name=re.compile("^(Agree|Next deal)$")).tap()
        for person in (lan, minh):
            expect(person.page).to_have_url(re.compile(f"/{game}/table"))
            expect(person.page.locator("#hand button:not(.departed *)").first).to_be_visible()
            expect(person.seat(0).last).to_contain_text(re.compile("(You|Lan).*1,210"))
            expect(person.seat(1).last).to_contain_text(re.compile("(You|Minh).*920"))
            expect(person.page.locator(".seat:not(.departed *)")).to_have_count(2)
