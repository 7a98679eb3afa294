"""Plays Phỏm, Sâm lốc and Mậu binh by touch: a match offline and one through the relay, and rated deals."""

import re

import pytest
from playwright.sync_api import expect

from chieubai.registry import GAMES
from chieubai.server.player_cookie import new_key
from tests.browser.phone import backup_of
from tests.browser.relay_table import audit, play_until
from tests.browser.test_app import phone, server  # noqa: F401 - fixtures
from tests.browser.test_app_relay import gather, relative, relays  # noqa: F401 - fixtures
from tests.maubinh import deals as maubinh
from tests.phom import deals as phom
from tests.samloc import deals as samloc

pytestmark = [pytest.mark.slow, pytest.mark.parametrize("game", ["phom", "samloc", "maubinh"])]
MATCH = 5


def test_alone_against_hard_with_no_network(phone, server, tmp_path, game):  # noqa: F811
    first = {
        "phom": phom.dealt("AS 2C 4H 5H 7S 7C 7D 9C QS KD"),
        "samloc": samloc.dealt(samloc.SURE_SAM, leader=3, asked=False, moves="pass"),
        "maubinh": maubinh.dealt(maubinh.FAIR_HAND),
    }[game]
    phone.install().restore(backup_of(tmp_path / "deal.zip", first))
    server.close()
    phone.restart().open("/").link(f"Play {GAMES[game].game.title}").tap()
    expect(phone.page.locator("#rules-line")).to_contain_text("Hard", timeout=60_000)
    phone.page.tap("#rules-line")
    phone.button(f"{MATCH}$").tap()
    phone.button("Close").tap()
    for deal in range(1, MATCH + 1):
        phone.play_by_hints(lambda name: (phone.page.wait_for_timeout(50), phone.button(name).tap()))
        if (game, deal) == ("samloc", 1):
            expect(phone.result).to_contain_text("You make the sâm!")
        expect(phone.result.locator("#accuracy")).to_contain_text("100%" if deal == 1 else "")
        if deal < MATCH:
            phone.button("Next deal").tap()
            expect(phone.page.locator("#rules-line")).to_contain_text(f"deal {deal + 1} of")
    expect(phone.button("Another match")).to_be_visible()


def has_seen_a_block(person):
    return any(event["event"] == "blocked" for state in person.states for event in state["events"])


def call_rashly(family):
    """Have whoever is asked call sâm, whatever they hold, until one has been blocked."""
    for person in family:
        if not has_seen_a_block(person) and person.page.locator('#call[aria-disabled="false"]').is_visible():
            for name in ("Call sâm", "Yes, call"):
                person.button(name).tap()
            expect(person.page.locator("#mat.in-sam")).to_be_visible()


def test_with_a_guest_through_the_relay(relative, game):  # noqa: F811
    host, guest = family = gather(relative, game, ["Lan"], match=MATCH)
    play_until(
        family,
        lambda: all(it.state["over"] and it.state["match"]["over"] for it in family),
        lambda: call_rashly(family) or [],  # nobody rests
    )
    assert len(audit(family)) == MATCH
    assert has_seen_a_block(guest) == (game == "samloc")
    for person in (host, guest):
        expect(person.page.locator("#result-title")).to_contain_text("the match")


def move_by_touch(visitor):
    """Make a plain move with taps alone, since a public table has no hints, and wait until the hand has settled."""
    page = visitor.page
    usable = page.locator('#actions :is(.main, .advised, #pass)[aria-disabled="false"]:visible')
    for card in [None, *visitor.cards("[data-card]")[::-1]]:
        if card:
            visitor.card(card).tap()
        if usable.count():
            button, before = usable.first.get_attribute("id"), visitor.status.text_content()
            usable.first.tap()
            visitor.confirm_if_asked(lambda name: visitor.button(name).tap())
            expect(visitor.status).not_to_have_text(before)
            if button in ("lay", "send"):  # in Phỏm, one tap makes several moves
                expect(page.locator("#discard.main, #out.main, #result").filter(visible=True)).to_have_count(1)
            return
        if card:
            visitor.card(card).tap()


def test_with_a_stranger_at_a_public_table(visit, own_host, game):
    first = {"phom": phom.lesson_before("take"), "samloc": samloc.before_a_last_card(), "maubinh": maubinh.dealt()}[
        game
    ]
    code = own_host.public_table(first, keys := [new_key(), new_key()])
    pair = [visit(at=own_host, key=key, path=f"/{game}/table#{code}") for key in keys]
    if game == "samloc":
        pair[0].lift("4H")
        for name in ("Play", "Yes, play it"):
            pair[0].button(name).tap()
        expect(pair[1].page).to_have_title(re.compile("Your turn"))
        pair[1].lift("KD")
        pair[1].button("Play").tap()
        expect(pair[1].result).to_be_visible()
    for deal in range(2):
        while not all(it.result.is_visible() for it in pair):
            pair[0].page.wait_for_timeout(550)  # any sooner, a tap is taken for half of a double tap
            for visitor in (it for it in pair if it.page.title().startswith("Your turn")):
                move_by_touch(visitor)
        if (game, deal) == ("samloc", 0):
            expect(pair[0].result.locator(".own")).to_contain_text("Đền")
        for visitor in pair:
            expect(visitor.page.locator("#rated")).to_contain_text("Your rating")
        for visitor in pair:
            visitor.button("Next deal").tap()
        expect(pair[0].result).to_be_hidden()
