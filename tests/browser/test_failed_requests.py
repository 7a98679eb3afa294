"""When a request fails, every page says so and tries again."""

import re

import pytest
from playwright.sync_api import expect

from chieubai.core.record_links import pack
from chieubai.service.history import DEALS_A_PAGE
from tests.tienlen.deals import cut_coming, dealt, play

pytestmark = pytest.mark.slow

REVIEW = f"/tienlen/review#{pack(play(cut_coming(), 'pass').record().text())}.0"


@pytest.mark.parametrize(
    ("path", "failing", "then"),
    [
        ("/puzzles", "api/coach/puzzles", "Today's puzzle"),
        ("/progress", "api/coach/progress", "Your progress"),
        ("/deals", "api/coach/deals", "No finished deal yet"),
        (REVIEW, "api/coach/review", "What mattered most"),
        (REVIEW, "coach/review-mode.js", "What mattered most"),
        ("/odds", "api/tusac/odds", "odds"),
        ("/link#x", "api/link", "Bring your purse here"),
        ("/tusac/counter?hand=Rr", "api/tusac/score", "1 of 21 cards"),
        ("/", "pages/phrases.json", "Take a seat"),
        ("/", "pages/home.css", "Take a seat"),
        ("/tienlen", "shared/base.css", "Your turn"),
        ("/tienlen", "table/hand.js", "Your turn"),
    ],
    ids=lambda value: value[:20],
)
def test_a_page_says_that_a_request_failed_and_recovers(visit, path, failing, then):
    lan = visit(dealt(), path="/join")
    lan.page.route(re.compile(failing), lambda route: route.abort())
    lan.page.goto(lan.url + path)
    expect(lan.page.locator("#trouble")).to_contain_text("can't be reached. Trying again")
    lan.page.unroute_all()
    expect(lan.page.locator("#trouble")).to_have_count(0)
    expect(lan.page.locator("body")).to_contain_text(then, timeout=60_000)


def test_join_survives_a_mangled_link_and_a_socket_that_hangs(visit, host):
    code, _ = host.shared_table(dealt(), ["Lan"])
    minh, sockets = visit(dealt(), path="/"), []
    minh.page.route_web_socket(
        re.compile("/ws/"), lambda socket: (sockets.append(socket), len(sockets) > 1 and socket.connect_to_server())
    )
    minh.open("/join#100%")
    minh.page.get_by_label("The table's code").fill(code)
    minh.page.get_by_label("Your name").fill("Minh")
    minh.button("Sit down").tap()
    expect(minh.page.locator(".error")).to_contain_text("can't be reached")
    expect(minh.status).to_contain_text("You are watching")


def test_no_socket_is_tried_until_the_server_answers(visit, own_host):
    lan, sockets = visit(dealt(), at=own_host), []
    lan.page.on("websocket", lambda socket: sockets.append(socket))
    own_host.kill()
    for _ in range(3):
        lan.page.wait_for_event("requestfailed", lambda request: request.url.endswith("/health"))
    assert sockets == []
    own_host.start_again()
    expect(lan.page.locator("#offline")).to_be_empty()


def test_a_long_export_is_imported_and_is_still_there_after_back(visit):
    good = dealt("5S", "4H", moves="5S").record().text()
    named = [good.replace("[Rules", f'[Player0 "Lan {number}"]\n[Rules') for number in range(DEALS_A_PAGE + 2)]
    text = f"{good}1: 4 cơ\n" + good.replace("Rules", "Luật") + "".join(named)
    lan = visit(dealt(), path="/deals", locale="vi")
    lan.page.set_input_files("[type=file]", {"name": "x.txt", "mimeType": "text/plain", "buffer": text.encode()})
    rows = lan.page.locator("#imported li")
    expect(rows.first).to_have_text("Dòng 9: bộ này không lớn hơn 5S1: 4 cơ")
    expect(rows.nth(1)).to_contain_text("thẻ “Luật” không phải là Rules")
    kept = lan.page.locator("#imports li")
    expect(kept).to_have_count(DEALS_A_PAGE)
    lan.page.locator("#imports button", has_text="Mấy ván cũ hơn").tap()
    expect(kept).to_have_count(len(named) + 1)  # and the one with a doubtful tag
    rows.last.locator("a").first.tap()
    lan.page.wait_for_selector(".seat")
    lan.page.go_back()
    expect(rows.last).to_be_in_viewport()


def test_a_refused_import_is_said_where_it_can_be_seen(visit):
    lan = visit(dealt(), path="/deals")
    lan.page.route(re.compile("coach/import$"), lambda route: route.fulfill(status=413, body="<h1>nginx</h1>"))
    lan.page.get_by_label(re.compile("paste", re.I)).fill("x")
    lan.button("Import").tap()
    expect(lan.page.get_by_text("That is too large")).to_be_in_viewport()


def test_a_double_tap_imports_once(visit):
    lan = visit(dealt(), path="/deals")
    lan.page.get_by_label(re.compile("paste", re.I)).fill(f"https://cards.example{REVIEW}")
    lan.button("Import").dblclick()
    expect(lan.page.locator("#imports li")).to_have_count(1)
    expect(lan.page.get_by_text("1 deal imported.")).to_be_visible()
