"""Whole deals in Firefox and in WebKit, with real clicks: of two games from a server, and of all five in the app."""

import socket
import time
from contextlib import ExitStack, closing
from threading import Event

import pytest

from chieubai.bench.browser import FileServer
from chieubai.registry import GAMES
from tests.browser.other_browsers import firefox, webkit, webkit_window
from tests.browser.phone import backup_of
from tests.browser.test_app_start import gc_modules_script
from tests.browser.visitor import FIT
from tests.maubinh import deals as maubinh
from tests.phom import deals as phom
from tests.samloc import deals as samloc
from tests.tienlen import deals as tienlen
from tests.tusac import deals as tusac

pytestmark = pytest.mark.full

MOVING = """document.getAnimations().some(
    (it) => it.playState === "running" && it.effect.getComputedTiming().endTime < 2500)"""
MIDDLE = """(() => {
    const box = [...document.querySelectorAll(%r)].find((it) => it.offsetParent)?.getBoundingClientRect();
    return box && [box.left + box.width / 2, box.top + box.height / 2];
})()"""

CHOOSE_FILE = """(() => {
    const [chosen, picker] = [new DataTransfer(), document.querySelector("input[type=file]")];
    chosen.items.add(new File([new Uint8Array(%r)], "deals.zip"));
    Object.assign(picker, { files: chosen.files }).dispatchEvent(new Event("change"));
})()"""


def wait_for(browser, selector):
    for _ in range(1200):
        if point := browser.run(MIDDLE % selector):
            return point
        time.sleep(0.05)
    pytest.fail(f"no {selector} in: {browser.run('document.body.innerText')}")


def press(browser, selector):
    browser.click(*wait_for(browser, selector))


def restore(browser, backup, tap):
    wait_for(browser, "[data-offline=ready] #app-status")
    browser.run(CHOOSE_FILE % list(backup))
    tap("#confirm [value=yes]")
    while "brought back" not in browser.run("document.querySelector('#backup-note').textContent"):
        wait_for(browser, "#backup-note:not(:has(.error))")


def play_from_home(browser, game):
    wait_for(browser, ".games")
    browser.run("(window.errors = [], addEventListener('error', (it) => errors.push(it.message)))")
    browser.run("addEventListener('unhandledrejection', (it) => errors.push(String(it.reason)))")
    browser.run("addEventListener('pagehide', () => sessionStorage.setItem('errors', errors))")
    browser.run(f"document.querySelector('.main[href$=\"/{game}\"]').scrollIntoView()")
    press(browser, f'.main[href$="/{game}"]')
    wait_for(browser, "#hand button")
    time.sleep(1.5)
    while browser.run(MOVING):  # the cards are being dealt
        time.sleep(0.1)
    for _ in range(20):  # the hand is laid out in a frame, which a busy WebKit may be slow to draw
        if not (faults := browser.run(f"({FIT.read_text('utf-8').rstrip().rstrip(';')})({{}})")):
            break
        time.sleep(0.5)
    assert faults == []
    moves = 0
    while wait_for(browser, "#result, #hint[aria-disabled=false]") and not browser.run(MIDDLE % "#result"):
        time.sleep(0.55)  # or it would be a double tap
        press(browser, "#hint")
        for _ in range(200):
            if browser.run("/Hint 1 of|Best to pass|only pass/.test(document.querySelector('#status').textContent)"):
                break
            time.sleep(0.05)
        press(browser, "#actions .advised, #actions:not(:has(.advised)) .main")
        if browser.run(MIDDLE % "#confirm [value=yes]"):  # a call of sâm is always questioned
            time.sleep(0.55)
            press(browser, "#confirm [value=yes]")
        moves += 1
    nets = browser.run("[...document.querySelectorAll('#result .net')].map((it) => it.textContent)")
    assert (moves > 0, len(nets), sum(int(net.replace("−", "-")) for net in nets)) == (True, 4, 0)
    replaced = "`the page was replaced, after: ${sessionStorage.errors}`"
    assert browser.run(f"window.errors ?? {replaced}") == []


@pytest.mark.parametrize("engine", [firefox, webkit])
@pytest.mark.parametrize(("game", "size"), [("tienlen", (844, 340)), ("tusac", (450, 640))])
def test_a_whole_deal(host, tmp_path, engine, game, size):
    key = host.player(tienlen.dealt() if game == "tienlen" else tusac.dealt())
    with engine(tmp_path, size) as browser:
        browser.open(f"{host.url}/link#{key}")
        play_from_home(browser, game)


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_the_app_with_no_server(site, tmp_path, engine):
    """WebKit's automation keeps nothing once it quits, so there a new page stands in for a restart."""
    one_of_each = [
        tienlen.dealt(),
        tusac.dealt(tusac.TWELVE),
        phom.dealt("AS 2C 4H 5H 7S 7C 7D 9C QS KD"),
        samloc.dealt("3S 5C 7D 9H JS KC 4D 4H QS 8C", asked=False),
        maubinh.dealt(maubinh.FAIR_HAND),
    ]
    deals = backup_of(tmp_path / "deals.zip", *one_of_each).read_bytes()
    with closing(FileServer(site.parent)) as server, ExitStack() as running:
        (browser := running.enter_context(engine(tmp_path, (450, 640)))).open(f"{server.url}/cards/device")
        restore(browser, deals, lambda selector: press(browser, selector))
        server.close()
        if engine is firefox:
            browser.quit()
            running.close()
            browser = running.enter_context(engine(tmp_path, (450, 640)))
        for game in GAMES:
            browser.open(f"{server.url}/cards/")
            play_from_home(browser, game)


def test_webkit_runs_python_without_wasm_gc(site, tmp_path):
    with closing(FileServer(site.parent)) as server, webkit(tmp_path, (450, 640)) as browser:
        browser.open(f"{server.url}/cards/python/licences.txt")
        assert browser.run(gc_modules_script(f"{server.url}/cards/")) == {"gc": [], "sum": 3, "ports": False}


def test_the_app_goes_on_after_webkits_network_process_dies(site, tmp_path):
    def tap(selector):
        wait_for(window, selector)
        window.run(f"document.querySelector({selector!r}).click()")

    deal = backup_of(tmp_path / "deal.zip", tienlen.about_to_freeze()).read_bytes()
    with closing(FileServer(site.parent)) as server, webkit_window(tmp_path, f"{server.url}/cards/device/") as window:
        restore(window, deal, tap)
        server.close()
        window.kill_network_process()
        tap("#home")  # a page from the first visit has to reload for this
        tap('.main[href$="/tienlen"]')
        for card in ("2S", "2H"):
            tap(f'#hand [data-card="{card}"]')
        wait_for(window, "html:not(:has(#starting)) #hand")
        window.kill_network_process()  # with the cards lifted
        tap("#actions .main")
        wait_for(window, "#result")
        window.run("location.assign('/cards/deals')")
        wait_for(window, ".rows li")
        assert "gained 210" in window.run("document.querySelector('.rows').textContent")


def test_a_first_download_goes_on_after_webkits_network_process_dies(site, tmp_path):
    class Stalling(FileServer):
        """Leaves the download hanging at NumPy."""

        def __init__(self, folder):
            self.stalled, self.released = Event(), Event()
            super().__init__(folder)

        def finish_request(self, request, address):
            if b"numpy.pack" in request.recv(200, socket.MSG_PEEK) and not self.stalled.is_set():
                self.stalled.set()
                self.released.wait(120)
            else:
                super().finish_request(request, address)

    with closing(Stalling(site.parent)) as server, webkit_window(tmp_path, f"{server.url}/cards/tienlen/") as window:
        assert server.stalled.wait(120)
        window.kill_network_process()
        server.released.set()
        wait_for(window, "[data-offline=ready] #hand button")


def test_webkit_does_not_take_a_slow_style_sheet_for_a_failed_one(site, tmp_path):
    class SlowStyles(FileServer):
        def finish_request(self, request, address):
            if b"app-shell.css" in request.recv(200, socket.MSG_PEEK):
                time.sleep(1)
            super().finish_request(request, address)

    with closing(SlowStyles(site.parent)) as server, webkit(tmp_path, (450, 640)) as browser:
        browser.open(f"{server.url}/cards/")
        wait_for(browser, ".games")
        assert browser.run("document.querySelector('#trouble')?.textContent") is None
