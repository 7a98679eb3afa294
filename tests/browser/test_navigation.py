"""One document: moving between screens, Back, any folder of a site, and a home page that knows its player."""

import re
import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from chieubai.bench.response_times import first_load
from chieubai.registry import GAMES
from tests.browser.visitor import DESKTOP
from tests.tienlen.deals import cut_coming, dealt
from tests.tusac import deals as tusac


def test_screens_change_without_a_load_and_leave_nothing_behind(visit):
    desktop, sockets = visit(cut_coming(), path="/", size=DESKTOP), []
    desktop.page.on("websocket", lambda socket: sockets.append(socket))
    desktop.page.evaluate("window.sameDocument = true")
    desktop.link("Play Tiến lên").click()
    expect(desktop.card("AS")).to_be_visible()
    desktop.button("Menu").click()
    desktop.link("How to play").click()
    expect(desktop.page.locator("h1")).to_be_focused()
    desktop.page.keyboard.press("b")  # Pass, at a table
    desktop.page.mouse.wheel(0, 900)
    desktop.page.wait_for_function("() => scrollY === 900")
    desktop.page.evaluate("document.querySelector('#home').click()")
    desktop.link("Play Tứ Sắc").click()
    expect(desktop.page.locator(".stock")).to_be_visible()
    for _ in range(2):
        desktop.page.go_back()
    desktop.page.wait_for_function("() => scrollY === 900")
    desktop.page.go_back()
    expect(desktop.status).to_contain_text("To beat: 2 of hearts")
    expect(desktop.page.locator("dialog, .strip, link[href*=tusac]")).to_have_count(0)
    assert ([socket.is_closed() for socket in sockets], desktop.page.evaluate("sameDocument")) == (
        [True, True, False],
        True,
    )


def test_a_slow_screen_does_not_replace_a_later_one(visit):
    phone, held = visit(dealt(), path="/"), []
    phone.page.route(re.compile("api/coach/puzzles"), lambda route: held.append(route))
    with phone.page.expect_request(re.compile("api/coach/puzzles")):
        phone.tab("Learn").link("Puzzles").tap()
    phone.page.evaluate("history.go(-2)")
    phone.link("Play Tiến lên").tap()
    expect(phone.seat(0)).to_be_visible()
    with phone.page.expect_response(re.compile("api/coach/puzzles")):
        held[0].continue_()
    phone.page.wait_for_timeout(300)
    expect(phone.seat(0)).to_be_visible()


@pytest.fixture
def folder(host):
    """The port of a proxy that has the app in /cards, and nothing elsewhere."""

    def pipe(source, sink, change):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(change(data))
            sink.shutdown(socket.SHUT_WR)

    def strip(data):
        return re.sub(rb"^(GET|POST) /(cards/)?", lambda it: it[1] + (b" /" if it[2] else b" /outside/"), data)

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with socket.create_connection(("127.0.0.1", host.port)) as server:
                threading.Thread(target=pipe, args=(self.request, server, strip), daemon=True).start()
                pipe(server, self.request, bytes)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Relay) as proxy:
        proxy.daemon_threads = True
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield proxy.server_address[1]
        proxy.shutdown()


@pytest.mark.slow
def test_it_works_from_a_folder(visit, folder):
    phone, failures = visit(cut_coming()), []
    phone.url = f"http://127.0.0.1:{folder}/cards"
    phone.page.on("response", lambda response: response.status >= 400 and failures.append(response.url))
    phone.open("/").link("Play Tiến lên").tap()
    expect(phone.card("AS")).to_be_visible()
    phone.button("Menu").tap()
    phone.link("How to play").tap()
    expect(phone.page).to_have_url(re.compile("/cards/tienlen/rules"))
    expect(phone.reload().page.locator(".house")).to_contain_text("Standard")
    expect(phone.open("/tusac/counter?hand=Rr").page.locator(".verdict")).to_contain_text("1 of 21")
    phone.link("How to play").tap()
    phone.link("Learn by playing").tap()
    expect(phone.page.locator("#guide")).to_contain_text("Welcome")
    phone.open("/invite").page.get_by_label("Your name").fill("Lan")
    phone.button("Make the table").tap()
    expect(phone.page.locator("#table-code")).to_be_visible()
    assert (failures, "/cards/tienlen/table#" in phone.page.url) == ([], True)


def test_home_puts_the_deal_in_hand_first(visit):
    phone = visit(cut_coming(), path="/", settings={"pace": "slow"})
    expect(phone.page.locator("#tables")).to_have_count(0)
    phone.link("Play Tiến lên").tap()
    phone.lift("3S 3C 4S 4C 5S 5C")
    phone.button("Play").tap()
    expect(phone.card("3S")).to_have_count(0)
    phone.page.tap("#home")
    expect(phone.page.locator("main a").first).to_have_text("Resume Tiến lênYour deal is waiting · 1,020 coins")
    assert phone.accessibility_faults() == []
    phone.link("Resume").tap()
    expect(phone.page.locator("#hand button")).to_have_count(7)


def test_one_tap_chooses_the_variant_but_never_throws_a_deal_away(visit):
    phone = visit(tusac.dealt("Pr"), path="/")
    expect(phone.page.get_by_label("Standard")).to_be_checked()
    phone.page.get_by_label("Traditional").check()
    phone.link("Play Tứ Sắc").tap()
    expect(phone.page.locator("#rules-line")).to_contain_text("Traditional rules")
    phone.page.go_back()
    expect(phone.page.get_by_label("Traditional")).to_be_checked()

    phone = visit(tusac.dealt("Pr Er", moves="0: discard Er"), path="/")
    phone.page.get_by_label("Traditional").check()
    phone.link("Play Tứ Sắc").tap()
    expect(phone.page.locator(".banner")).to_contain_text("starts with the next")
    expect(phone.page.locator("#rules-line")).to_contain_text("Standard rules")
    expect(phone.card("Pr")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_the_benchmark_weighs_every_file_that_a_table_loads(visit, host, name):
    page = visit(path=f"/{name}").page
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((it) => new URL(it.name).pathname)")
    assert len(loaded) > 40
    assert set(loaded) - set(first_load(host, GAMES[name].game)) == set()


def test_a_screen_that_fails_does_not_leave_the_last_one_frozen(visit):
    phone = visit(path="/")
    broken = {"content_type": "text/javascript", "body": "export function open() { throw new Error('stale'); }"}
    phone.page.route("**/pages/odds.js", lambda route: route.fulfill(**broken), times=1)
    phone.tab("Learn").link("The odds").tap()
    expect(phone.page.locator("h1")).to_have_text("The odds of a deal")
    phone.errors.clear()


def test_a_long_name_keeps_the_words_that_its_owner_is_called_by(visit, host):
    names = ["Lan", "Nguyễn Thị Ngọc Hương", "Bà Ngoại Nguyễn Thị Tư", "Kevin Quoc Nguyen"]
    code, keys = host.shared_table(tusac.dealt(), names)
    phone = visit(path=f"/tusac/table#{code}", key=keys[0])
    for seat, shown in enumerate(["Hương", "Bà Ngoại", "Kevin"], 1):
        expect(phone.seat(seat).locator(".name")).to_have_text(shown)
