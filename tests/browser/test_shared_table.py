"""Several browsers at one table. The guest's is on plain http with a host name, as on a home network."""

import re
from contextlib import closing
from itertools import count

import pytest
from playwright.sync_api import expect

from chieubai.registry import GAMES
from tests.browser.visitor import DESKTOP, HOME_NETWORK
from tests.core.test_conformance import moments
from tests.hosting import Host
from tests.tienlen.deals import about_to_freeze, dealt, play
from tests.tusac.deals import played_until

BADGE = "seat => getComputedStyle(seat, '::before').content"
NAME = "<img/src=x>Bà"


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with closing(Host(tmp_path_factory.mktemp("host"), flags=["--public-url", f"http://{HOME_NETWORK}"])) as running:
        yield running


def play_together(visitors):
    """Plays the hinted move of whoever is due, until everyone sees the result."""
    while not all(visitor.result.is_visible() for visitor in visitors):
        for visitor in visitors:
            if visitor.page.locator('#hint[aria-disabled="false"]').is_visible() and not visitor.result.is_visible():
                visitor.page.keyboard.press("g")
                hinted_or_too_late = "#hand [aria-pressed=true], .advised, #hint[aria-disabled=true], #hint[hidden]"
                visitor.page.wait_for_selector(hinted_or_too_late, state="attached")  # an offer may lapse meanwhile
                visitor.page.keyboard.press("b" if visitor.page.locator("#pass.advised").count() else "Enter")
            visitor.page.wait_for_timeout(40)


def test_from_an_invitation_to_a_scoreboard(visit):
    host = visit(dealt(), size=DESKTOP)
    host.page.get_by_role("link", name="Invite", exact=True).click()
    host.page.get_by_label("Your name").fill("Lan")
    host.button("Make the table").click()
    code = host.page.locator("#table-code").text_content()
    guest = visit(dealt(), path="/join", origin=HOME_NETWORK, locale="vi")
    assert guest.page.evaluate("isSecureContext") is False
    guest.page.get_by_label("Tên bạn").fill(NAME)
    for typed in ("000", code):
        guest.page.get_by_label("Mã bàn").fill(typed)
        guest.button("Vào bàn").tap()
        expect(guest.page.locator("body")).to_contain_text("Không có bàn" if typed == "000" else "Chờ Lan chia bài")
    expect(host.page.locator(".people")).to_contain_text(NAME)
    host.page.click("#choose-rules")
    host.page.get_by_label("Winner takes all").check()
    host.page.click("#rules summary")
    host.page.get_by_label("Players").select_option("2")
    host.page.get_by_label("Instant wins").select_option("off")
    host.page.keyboard.press("Escape")
    expect(guest.page.locator("#choose-rules")).to_contain_text("Nhất ăn tất. Số người chơi: hai người. Tới trắng")
    assert host.accessibility_faults() == guest.accessibility_faults() == []
    host.button("Deal$").click()
    expect(host.seat(1)).to_contain_text(NAME)
    watcher = visit(dealt(), path=f"/join#{code.replace(' ', '')}")
    watcher.page.get_by_label("Your name").fill("Hoa")
    watcher.button("Sit down").tap()
    expect(watcher.status).to_contain_text("You are watching")
    host.button("Chat").click()
    host.button("Well played").click()
    expect(guest.page.locator("#announcer")).to_contain_text("Lan: Đánh hay quá!")
    guest.button("Ván mới").tap()
    host.button("Play on").click()
    play_together([host, guest, watcher])
    host.button("People").click()
    expect(host.page.locator("#scores td")).to_have_text(
        [re.compile(rf"^{sign}\d+$") for sign in (r"\+", r"\+", "−", "−")]
    )
    assert host.fit_faults() == []
    assert host.accessibility_faults() == watcher.accessibility_faults() == []
    host.page.get_by_label("Game, from the next deal").select_option("tusac")
    host.page.get_by_label(f"Remove {NAME}").click()
    host.button("Yes, remove").click()
    expect(guest.page.locator("body")).to_contain_text("Chủ bàn đã mời bạn ra")
    host.button("Close").click()
    host.button("Next deal").click()
    expect(watcher.page.locator("#hand .strip").first).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("turns_left", [9, pytest.param(999, marks=pytest.mark.full)])
def test_tu_sac_together(visit, host, turns_left):
    whole = played_until(lambda deal: deal.winner is not None)
    deal = played_until(lambda deal: deal.turn >= whole.turn - turns_left and not deal.offer)
    code, keys = host.shared_table(deal, ["Lan", "Minh"], offer=2)
    lan = visit(path=f"/tusac/table#{code}", key=keys[0], size=DESKTOP)
    minh = visit(path=f"/tusac/table#{code}", key=keys[1], origin=HOME_NETWORK)
    play_together([lan, minh])
    assert lan.result.locator(".net").all_text_contents() == minh.result.locator(".net").all_text_contents()


def test_wait_is_offered_to_a_seat_with_no_claim_and_the_title_says_whose_turn_it_is(visit, host):
    code, keys = host.shared_table(played_until(lambda deal: True), ["Lan", "Minh"], offer=10)
    lan = visit(path=f"/tusac/table#{code}", key=keys[0])
    expect(lan.page).to_have_title(re.compile("^Your turn"))
    lan.button("Hint").tap()
    expect(lan.status).to_contain_text("Hint 1")
    lan.button("Discard").tap()
    expect(lan.page.locator("#clock")).to_be_visible()
    lan.page.wait_for_timeout(600)
    lan.button("Wait").tap()
    expect(lan.button("Wait")).to_have_attribute("aria-disabled", "true")


def seated(visit, host, deal, *names):
    code, keys = host.shared_table(deal, names)
    return [visit(path=f"/{deal.record().tags['Game']}/table#{code}", key=key) for key in keys]


def test_the_rules_and_the_lesson_lead_back_to_the_shared_table(visit, host):
    (lan,) = seated(visit, host, dealt(), "Lan")
    for page, back in (("How to play", "To the table"), ("Lesson", "Skip the lesson")):
        lan.button("Menu").tap()
        with lan.context.expect_page() as opened:
            lan.page.get_by_role("link", name=page).tap()
        opened.value.get_by_role("link", name=back).first.tap()
        expect(opened.value).to_have_url(lan.page.url)
        opened.value.close()
        lan.button("Close").tap()
    expect(lan.status).to_contain_text("Your turn")


def test_a_vote_comes_before_an_open_dialog_whose_scoreboard_keeps_up(visit, host):
    lan, dao = seated(visit, host, dealt(), "Lan", "Đào")
    assert [lan.seat(seat).evaluate(BADGE) for seat in (1, 2)] == ["none", '"CPU"']
    lan.button("People").tap()
    dao.button("New deal").tap()
    lan.page.locator("#vote").get_by_role("button", name="Agree").tap()
    expect(lan.page.locator("#scores thead")).to_contain_text("Deal 1 void")
    expect(lan.page.locator("#vote")).to_have_count(0)
    expect(lan.page.locator("#scores tbody")).to_contain_text("Đào (CPU)")


def test_the_next_games_rules_can_be_set_before_it_is_dealt(visit, host):
    (lan,) = seated(visit, host, play(about_to_freeze(), "2S 2H"), "Lan")
    watcher = visit(dealt(), path=f"/join#{lan.page.url[-9:]}")
    watcher.page.get_by_label("Your name").fill("Hoa")
    watcher.button("Sit down").tap()
    expect(watcher.result).to_contain_text("The players will start the next deal")
    expect(watcher.button("Next deal")).to_have_count(0)
    lan.button("People").tap()
    lan.page.get_by_label("Game, from the next deal").select_option("tusac")
    expect(lan.page.get_by_label("Time for each offer")).to_be_visible()
    lan.page.tap("#choose-rules")
    lan.page.get_by_label("Strict rules").check()
    expect(lan.page.locator("#choose-rules")).to_have_text("Strict rules")
    with lan.context.expect_page() as opened:
        lan.page.get_by_role("link", name="How to play").tap()
    expect(opened.value.get_by_role("link", name="To the table").first).to_have_attribute("href", re.compile("/table#"))
    watcher.button("Menu").tap()
    watcher.button("House rules").tap()
    expect(watcher.page.locator("#next-game")).to_have_text("The next deal is Tứ Sắc: Strict rules.")
    lan.button("Deal again now").tap()
    expect(watcher.page.locator("#rules-line")).to_contain_text("Strict rules")


def test_home_lists_a_players_tables_on_any_device(visit, host):
    codes = []
    first, (key, _) = host.shared_table(dealt(), ["Lan", NAME])
    for names in (["Hoa"], ["Tâm", "Út", "Bảy", "Tám"]):
        codes.append(host.shared_table(dealt(), names)[0])
        with host.guest(codes[-1], key, "Lan"):
            pass
    lan = visit(path=f"/link#{key}")
    links = lan.page.locator("#tables a")
    expect(links).to_have_text([re.compile(text) for text in ("Tâm.*Bảy.*, and 1 more", "with .Hoa", NAME)])
    assert (links.last.is_visible(), lan.accessibility_faults()) == (False, [])
    lan.page.get_by_text("Older tables").tap()
    links.last.tap()
    expect(lan.page.locator("#hand button")).to_have_count(13)
    assert lan.page.url.endswith(f"/tienlen/table#{first}")
    lan.page.tap("#open-people")
    lan.page.tap("#leave")
    lan.page.tap("#confirm [value=yes]")
    expect(links).to_have_count(2)


@pytest.mark.parametrize("game", GAMES)
def test_a_result_and_its_log_tell_the_cpus_from_the_people(visit, host, game):
    deal = next(it for seed in count() for it in moments(game, seed) if it.over and it.seats == 4)
    code, keys = host.shared_table(deal, ["Lan", "Minh"])
    visitor = visit(path=f"/{game}/table#{code}", key=keys[0])
    expect(visitor.result).to_contain_text("Sen (CPU)")
    expect(visitor.page.locator("#side-log")).to_contain_text("The deal is over")
