"""What the screen says stays true as rules, settings and the deal change."""

import json
import re
import signal
from random import Random

import pytest
from playwright.sync_api import expect

from chieubai.core.record import Record
from chieubai.core.record_links import pack
from chieubai.core.replay import replay
from chieubai.registry import GAMES
from tests.browser.visitor import DESKTOP
from tests.test_released import DATA
from tests.tienlen.deals import about_to_freeze, dealt, play
from tests.tusac import deals as tusac
from tests.tusac.deals import EIGHTEEN

pytestmark = pytest.mark.slow

TIENLEN = GAMES["tienlen"]


def test_a_lesson_leaves_the_players_rules_and_sorting_alone(visit):
    lan = visit(dealt(), settings={"rules": "northern"})
    lan.button("Sort").tap()
    lan.open("/tienlen/learn")
    assert lan.cards() == sorted(lan.cards(), key=lambda card: ("3456789TJQKA2".index(card[0]), "SCDH".index(card[1])))
    lan.button("Menu").tap()
    lan.button("House rules").tap()
    expect(lan.page.locator("#in-force")).to_contain_text("Winner takes all")
    expect(lan.page.locator("#rule-form input, #from-next:visible")).to_have_count(0)
    expect(lan.link("How to play")).to_have_attribute("href", "/tienlen/rules")
    lan.open("/tienlen/rules")
    expect(lan.page.locator(".house")).to_contain_text("Northern")


def test_how_to_play_follows_the_rules_just_chosen(visit):
    lan = visit(tusac.dealt())
    lan.page.tap("#rules-line")
    lan.page.get_by_label("Strict rules").check()
    expect(lan.page.locator("#from-next")).to_be_visible()
    lan.link("How to play").tap()
    expect(lan.page.locator("main")).to_contain_text(
        re.compile("describes: Strict.*Traditional play.*No bỏ đôi.*plus 3")
    )


def test_an_open_rules_dialog_follows_a_change_from_another_tab(visit, host):
    lan = visit(dealt())
    lan.page.tap("#rules-line")
    with host.page(lan.key) as other_tab:
        other_tab.ask("settings", rules="northern")
    expect(lan.page.locator("#rule-form :checked").first).to_have_value("northern")


def test_a_reviews_rules_cannot_be_changed(visit):
    lan = visit(dealt(), path=f"/tienlen/review#{pack(dealt(rules='northern').record().text())}.0", size=DESKTOP)
    lan.button("Close").click()
    lan.button("Menu").click()
    lan.button("House rules").click()
    expect(lan.page.locator("#in-force")).to_contain_text("Northern")
    expect(lan.page.locator("#rule-form input")).to_have_count(0)


def test_an_instant_win_replaces_the_last_result_at_once_and_is_named(visit):
    won = dealt("2S 2C 2D 2H", rules="instant_wins=standard")
    assert won.over
    lan = visit(play(about_to_freeze(), "2S 2H"))
    with lan.host.page(lan.host.player(won)) as other:
        next_deal = json.dumps(other.state | {"deal": 2})
    sent = []

    def answer(socket):
        socket.connect_to_server()
        socket.on_message(lambda text: "new_deal" in text and (sent.append(text), socket.send(next_deal)))

    lan.page.route_web_socket(re.compile("/ws/"), answer)
    lan.reload().button("Next deal").tap()
    lan.page.wait_for_function("document.querySelector('#hand [data-card=\"2C\"]')")
    assert lan.page.evaluate("document.querySelector('#result').textContent.includes('210')") is False
    expect(lan.result).to_contain_text("You win at once: four 2s!")
    assert len(sent) == 1


@pytest.mark.parametrize("how", ["tap", "enter"])
def test_skipping_twice_does_not_skip_the_result(visit, how):
    lan = visit(already_out(), settings={"pace": "slow"})
    box = lan.button("Skip").bounding_box()
    # The second press comes just as the deal ends, however slow this machine is.
    second = "(document.activeElement.closest('#result') ? document.activeElement : document.body).click()"
    if how == "tap":
        second = f"document.elementFromPoint({box['x'] + box['width'] * 0.9}, {box['y'] + box['height'] / 2}).click()"
    lan.page.evaluate(f"""new MutationObserver((_, watch) => {{
        if (!document.querySelector('#status').textContent.includes('The deal is over')) return;
        watch.disconnect();
        setTimeout(() => {second}, 100);
    }}).observe(document.querySelector('#status'), {{childList: true}})""")
    lan.button("Skip").tap() if how == "tap" else lan.page.keyboard.press("Enter")
    expect(lan.result).to_be_visible()
    lan.page.wait_for_timeout(600)
    expect(lan.result).to_contain_text("You win")


def already_out():
    for seed in range(99):
        deal = TIENLEN.game.shuffle("", 0, Random(seed))
        while deal.winner is None:
            deal.apply(deal.due[0], TIENLEN.ranked(deal.view(deal.due[0]))[0])
        if deal.winner == 0 and sum(deal.view(0).counts) > 15:
            return deal
    raise AssertionError("no such deal")


def test_the_new_deal_question_stops_promising_a_void_once_someone_is_out(visit, host):
    deal = already_out()
    moves = deal.record().moves
    before = replay(TIENLEN.game, Record(deal.record().tags, moves[:-1]))
    lan = visit(before, settings={"pace": "slow"})
    lan.button("New deal").tap()
    expect(lan.page.locator("#confirm")).to_contain_text("won't count")
    with host.page(lan.key) as other_tab:
        other_tab.ask("move", move=moves[-1][1])
        expect(lan.page.locator("#confirm")).to_contain_text("the coins will be paid")
        other_tab.ask("skip")
        expect(lan.page.locator("#confirm")).to_be_hidden()


def test_settings_cannot_be_changed_offline_and_a_lost_change_is_put_back(visit, own_host):
    lan = visit(dealt(), at=own_host)
    lan.page.tap("#rules-line")
    own_host.process.send_signal(signal.SIGSTOP)
    lan.page.get_by_label("Northern").first.check()
    own_host.kill()
    expect(lan.page.locator("#rules")).to_contain_text("settings can't be changed", use_inner_text=True)
    expect(lan.page.locator("#rule-form :checked").first).to_have_value("standard")
    assert lan.page.evaluate("document.querySelector('#rule-form').inert")
    own_host.start_again()
    lan.page.get_by_label("Northern").first.check()
    expect(lan.page.locator("#from-next")).to_be_visible()


def offered_the_last_card(rules="", rival=""):
    return tusac.dealt(f"{EIGHTEEN} Rr Cr", rival, "", "Hr", dealer=3, rules=rules, moves="3: discard Hr")


def test_a_complete_hand_below_the_minimum_is_told_so(visit):
    lan = visit(offered_the_last_card("minimum=15"))
    lan.button("Go out").tap(force=True)
    expect(lan.status).to_contain_text("You need 15 lệnh")


def test_passing_up_a_win_asks_first(visit):
    lan = visit(offered_the_last_card())
    lan.button("Pass").tap()
    expect(lan.page.locator("#confirm")).to_contain_text("Give up the win?")
    lan.button("Cancel").tap()
    lan.button("Go out").tap()
    expect(lan.result).to_contain_text("You win")


def test_the_result_says_that_a_nearer_claim_won(visit):
    waiting = f"{EIGHTEEN} Rr Cr"
    lan = visit(tusac.dealt(waiting, "", "Hr", waiting, dealer=2, moves="2: discard Hr"))
    lan.button("Go out").tap()
    expect(lan.result).to_contain_text("You went out on that card too, but Sen is earlier in turn")


def test_a_drawn_traditional_deal_says_why_cards_are_left(visit):
    lan = visit(tusac.played_until(lambda deal: deal.over and deal.winner is None, "traditional minimum=99"))
    expect(lan.result).to_contain_text("The last 7 stock cards are never turned")


def test_a_forced_three_bars_pass_and_says_why(visit):
    hand = f"{tusac.TWELVE} Kw Aw Rw Cw Rr Rr Er Pg"
    lan = visit(tusac.dealt(hand, "", "", "Rr", dealer=3, rules="strict", moves="3: discard Rr"))
    expect(lan.status).to_contain_text("three alike, so you may not pass")
    expect(lan.button("Pass")).to_have_attribute("aria-disabled", "true")


def test_the_counter_asks_how_the_winning_card_came_and_keeps_rules_and_typing(visit):
    hand = "Kr Kg Ag Eg Ry Cy Hy Pg Py Pr Hg Hg Ew Ew Ew Ar Ar Cw Cw Cw Cw"
    lan = visit(dealt(), path="/tusac/counter")
    typed, verdict = lan.page.locator("#typed"), lan.page.locator(".verdict")
    for how, answer in (("taken", "13 lệnh"), ("drawn", "15 lệnh. Each other player pays 30.Standard rules")):
        typed.fill(hand)
        expect(lan.page.locator(".held [data-card][aria-pressed]")).to_have_count(21)
        lan.page.locator('.held [data-card="Cw"]').first.tap()
        lan.button(f"Winning card, {how}").tap()
        expect(verdict).to_contain_text(answer)
        expect(lan.page.locator("main")).to_contain_text(f"counts as {how}")
    typed.fill(hand[3:])
    expect(verdict).to_contain_text("All 20 cards are in groups")
    typed.fill("xe đỏ Tướng sĩ tượngg")
    expect(verdict).to_contain_text("“tượngg” can't be read")
    lan.page.tap('[data-add="Hw"]')
    expect(typed).to_have_value("xe đỏ Tướng sĩ tượngg\nHw")
    lan.page.get_by_label("Traditional rules").check()
    lan.open("/tusac/counter")
    expect(lan.page.get_by_label("Traditional rules")).to_be_checked()
    lan.link("How to play").tap()
    expect(lan.page.locator(".house")).to_contain_text("Traditional")


def test_practice_has_the_players_rules_and_no_coins(visit):
    lan = visit(dealt(), path="/tienlen/practice")
    lan.open("/tienlen").page.tap("#rules-line")
    lan.page.get_by_label("Northern").first.check()
    expect(lan.page.locator("#from-next")).to_be_visible()
    lan.open("/tienlen/practice")
    expect(lan.page.locator("#rules-line")).to_contain_text("Northern")
    expect(lan.page.get_by_text("practice, no coins")).to_be_in_viewport(ratio=1)
    lan.open("/").open(f"/tienlen/practice#{pack(play(about_to_freeze(), '2S 2H').record().text())}.1.99")
    expect(lan.result.locator(".own-coins")).to_have_text("Practice: no coins at stake. For real, it would be −80.")


def test_a_take_back_is_not_undone_by_passing_useless_offers(visit):
    deal = tusac.dealt(f"{EIGHTEEN} Pg Er", "", "", "Hg", dealer=3, moves="3: discard Hg")
    lan = visit(dealt(), path="/")
    lan.page.evaluate("localStorage.chieubai = JSON.stringify({skipUseless: true})")
    lan.open(f"/tusac/practice#{pack(deal.record().text())}.0.1")
    expect(lan.button("Take back")).to_have_attribute("aria-disabled", "false")
    lan.button("Take back").tap()
    expect(lan.status).to_contain_text("Sen throws the green horse")
    lan.page.wait_for_timeout(1500)
    expect(lan.status).to_contain_text("Sen throws the green horse")


def test_the_tutor_looks_at_every_hint_but_the_first(visit):
    lan = visit(dealt("3S 3C 4S 4C 5S 5C 2S"), size=DESKTOP)
    sent = []
    lan.page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(json.loads(text)["type"])))
    lan.page.evaluate("localStorage.chieubai = JSON.stringify({tutor: true})")
    lan.reload()
    for number in (1, 2):
        lan.button("Hint").click()
        expect(lan.status).to_contain_text(f"Hint {number} of")
    lan.button("Play").click()
    lan.page.wait_for_selector("#confirm[open], #side-log li .cards")
    assert "check" in sent


def test_settings_saved_by_the_first_release_still_hold(visit):
    lan = visit(dealt(), path="/join")
    lan.page.evaluate("saved => localStorage.chieubai = saved", (DATA / "settings-1.json").read_text())
    expect(lan.open("/tienlen/rules").page.locator("html.large-text .house")).to_contain_text("miền Bắc")
    lan.open("/tienlen").page.click("#open-menu")
    expect(lan.page.locator("[data-preference=autoPass] input")).to_be_checked()
