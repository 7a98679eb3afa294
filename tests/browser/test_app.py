"""The app for phones, from a folder of a plain file server."""

import json
import re
import shutil
from contextlib import closing
from random import Random

import pytest
from playwright.sync_api import expect

from chieubai.bench.browser import FileServer
from chieubai.site.python_bundle import write_files
from tests.browser.phone import Phone, backup_of, next_version
from tests.browser.test_score_sheet import start, tap
from tests.browser.visitor import HOME_NETWORK
from tests.core.test_sheets import SAMPLE
from tests.hosting import Host
from tests.lab.test_arena import wait_until
from tests.tienlen import deals as tienlen
from tests.tusac import deals as tusac

CUT = "3S 3C 4S 4C 5S 5C"
DISCONNECT_ONCE = """(committed) => {
    const { prototype } = IDBObjectStore;
    const original = prototype.delete;
    prototype.delete = function (range) {
        [prototype.delete, window.disconnected] = [original, true];
        const lost = new DOMException("Connection to Indexed Database server lost", "UnknownError");
        if (!committed) throw lost;
        this.transaction.oncomplete = this.transaction.onabort;
        Object.defineProperty(this.transaction, "error", { value: lost });
        return this.delete(range);
    };
}"""
HOLD_PYTHON = """{
    const allowed = new Promise((resolve) => (window.startPython = resolve));
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    Object.defineProperty(Worker.prototype, "onmessage", {
        set(listener) { set.call(this, (message) => allowed.then(() => listener(message))); },
    });
}"""
AN_HOUR_LATER = """() => {
    const now = Date.now;
    Date.now = () => now() + 3600_000;
    document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def server(site, tmp_path):
    with closing(FileServer(shutil.copytree(site, tmp_path / "www/cards").parent)) as running:
        yield running


@pytest.fixture
def phone(playwright, server, tmp_path):
    it = Phone(playwright, tmp_path / "profile", f"{server.url}/cards")
    yield it
    it.context.close()
    assert (it.errors, it.hosts - {"127.0.0.1"}) == ([], set())


@pytest.mark.slow
def test_a_deal_of_each_game_against_hard_with_no_server(phone, server, tmp_path):
    phone.install().restore(backup_of(tmp_path / "deals.zip", tienlen.dealt(), tusac.dealt(tusac.TWELVE)))
    server.close()
    workers = []
    phone.restart().page.on("worker", lambda worker: workers.append(worker))
    phone.open("/")
    for title in ("Tiến lên", "Tứ Sắc"):
        phone.link(f"Play {title}").tap()
        expect(phone.page.locator("#rules-line")).to_contain_text("Hard", timeout=60_000)
        phone.play_by_hints(lambda name: (phone.page.wait_for_timeout(50), phone.button(name).tap()))
        phone.page.go_back()
    phone.tab("Me").link("Past deals").tap()
    expect(phone.page.locator(".rows li")).to_have_count(2)
    with phone.page.expect_download() as records:
        phone.button("Download all").tap()
    phone.page.get_by_label("Or paste").fill(f"Ván của Bà\n{records.value.path().read_text()}")
    phone.button("Import").tap()
    phone.page.locator("#imported a").first.tap()
    expect(phone.page.locator("#summary")).to_contain_text(re.compile("Accuracy 100%.*with no search"))
    phone.button("Close").tap()
    phone.page.wait_for_timeout(410)
    phone.button("Next choice").tap()
    phone.button("Why").tap()
    expect(phone.page.locator("#why")).to_contain_text("A guess at what follows")
    phone.page.keyboard.press("Escape")
    phone.button("Retry").tap()
    expect(phone.page.locator("#rules-line")).to_contain_text("practice")
    phone.page.tap("#open-menu")
    expect(phone.page.locator("#menu")).not_to_contain_text("another device")
    phone.link("Lesson").tap()
    expect(phone.page.locator("#guide")).to_contain_text("Welcome")
    phone.go("Puzzles").link("Today's puzzle").tap()
    expect(phone.page.locator("#study")).to_contain_text("Puzzle")
    for place, words in (
        ("The odds of a deal", "%"),
        ("Your progress", "1 deal"),
        ("Install and back up", "Ready to play"),
    ):
        expect(phone.go(place).page.locator("main")).to_contain_text(words)
    assert (len(workers), phone.accessibility_faults()) == (1, [])
    expect(phone.open("/tusac/counter?hand=xe đỏ").page.locator(".verdict")).to_contain_text("1 of 21")


def test_a_move_outlasts_a_crash_and_two_tabs_take_turns(phone, tmp_path):
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.about_to_freeze())).go("Tiến lên").lift("2S 2H")
    first = phone.page
    phone.look_at(phone.context.new_page())
    phone.open("/tienlen").lift("2S 2H")
    phone.button("Play").tap()
    expect(phone.card("2S")).to_have_count(0, timeout=60_000)
    with phone.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ERR_ABORTED"):
        phone.page.goto("chrome://crash")
    phone.look_at(first)
    phone.button("Play here").tap()
    expect(phone.result).to_contain_text("+210")
    expect(phone.go("Past deals").page.locator(".rows li")).to_have_count(1)


@pytest.mark.slow
def test_reading_in_a_second_tab_leaves_the_deal_in_the_first(phone, tmp_path):
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.about_to_freeze())).go("Tiến lên").lift("2S 2H")
    first = phone.page
    phone.look_at(second := phone.context.new_page())
    expect(phone.open("/").go("Past deals").page.locator("main")).to_contain_text("No finished deal yet")
    phone.look_at(first)
    phone.button("Play$").tap()
    expect(phone.result).to_contain_text("+210")
    phone.look_at(second)
    expect(phone.go("Home").go("Past deals").page.locator(".rows li")).to_have_count(1)


@pytest.mark.slow
@pytest.mark.parametrize("committed", [False, True])
def test_a_move_is_saved_once_if_storage_disconnects_meanwhile(phone, tmp_path, committed):
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.about_to_freeze())).go("Tiến lên").lift("2S 2H")
    phone.page.evaluate(DISCONNECT_ONCE, committed)
    phone.button("Play").tap()
    expect(phone.result).to_contain_text("+210")
    assert phone.page.evaluate("window.disconnected")
    expect(phone.open("/deals").page.locator(".rows li")).to_have_count(1, timeout=60_000)


@pytest.mark.slow
def test_everything_goes_to_another_phone_in_a_file(phone, playwright, tmp_path):
    stored = {key: json.dumps(sheet) for key, sheet in SAMPLE.items()} | {"chieubai": '{"largeText": true}'}
    phone.install().restore(backup_of(tmp_path / "first.zip", tienlen.cut_coming(), browser=stored, level="easy"))
    phone.go("Tiến lên").lift(CUT)
    phone.button("Play").tap()
    expect(phone.card("3S")).to_have_count(0)
    with phone.go("Install and back up").page.expect_download() as file:
        phone.button("Save everything").tap()
    file.value.save_as(tmp_path / "saved.zip")
    other = Phone(playwright, tmp_path / "other", phone.url).open("/device")  # a link to a screen, on a first visit
    other.page.set_input_files("input[type=file]", {"name": "a.zip", "mimeType": "application/zip", "buffer": b"junk"})
    expect(other.page.locator("#backup-note")).to_contain_text("isn't a whole file", timeout=60_000)
    expect(other.restore(tmp_path / "saved.zip").go("Home").link("Resume")).to_contain_text("1,020 coins")
    expect(other.go("Score sheet for real cards").page.locator(".large-text .sheet-link")).to_have_count(2)
    other.context.close()


@pytest.mark.slow
def test_an_update_comes_whole_and_waits_for_the_deal(phone, server, site, tmp_path):
    version = "JSON.parse(document.querySelector('#app').textContent).version"
    update = """async () => {
        const { installing, waiting } = await (await navigator.serviceWorker.ready).update();
        if (!installing) return waiting?.state;
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
    }"""
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.about_to_freeze())).go("Tiến lên").lift("2S")
    old = phone.page.evaluate(version)
    new = next_version(site)
    write_files(tmp_path / "www/cards", new | {"python/licences.txt": b"the next"})
    assert phone.page.evaluate(update) == "redundant"
    expect(phone.reload().page.locator("#starting")).to_have_count(0, timeout=60_000)
    write_files(tmp_path / "www/cards", new)
    server.sent.clear()
    # The browser looks by itself soon after a reload, and may have begun before the files were whole.
    wait_until(lambda: phone.page.evaluate(update) == "installed")
    assert sum(size for _, size in server.sent) < 100_000
    server.close()
    phone.lift("2S 2H")
    phone.button("Play").tap()
    expect(phone.result).to_be_visible()
    assert phone.page.evaluate(version) == old
    with phone.page.expect_event("load"):
        phone.button("Next deal").tap()
    assert phone.page.evaluate(version) != old
    expect(phone.ready().go("Past deals").page.locator(".rows li").last).to_contain_text("gained 210", timeout=60_000)


@pytest.mark.slow
def test_an_update_that_fails_is_reported_until_one_works(phone, site, tmp_path):
    folder, note = tmp_path / "www/cards", phone.install().page.locator("#app-note")
    new = next_version(site)
    write_files(folder, new | {"sw.js": new["sw.js"][:1000]})
    phone.page.evaluate(AN_HOUR_LATER)
    expect(note).to_contain_text("An update couldn't be downloaded")
    phone.errors.clear()  # the browser logs that the script is broken
    write_files(folder, {"sw.js": new["sw.js"], "python/licences.txt": b"the next"})
    phone.page.evaluate(AN_HOUR_LATER)
    expect(note).to_contain_text("the site's files don't match. This version still works")
    write_files(folder, new)
    with phone.page.expect_event("load"):
        phone.page.evaluate(AN_HOUR_LATER)
    expect(note).to_contain_text("Ready to play")


@pytest.mark.slow
def test_an_update_with_no_room_is_reported_and_gives_back_the_room(phone, server, site, tmp_path):
    kept = "async () => (await (await caches.open('chieubai /cards/')).keys()).length"
    count = phone.install().page.evaluate(kept)
    write_files(tmp_path / "www/cards", next_version(site, Random(0).randbytes(5_000_000)))
    room = phone.page.evaluate("async () => (await navigator.storage.estimate()).usage") + 2_000_000
    limit = {"origin": server.url, "quotaSize": room}
    phone.context.new_cdp_session(phone.page).send("Storage.overrideQuotaForOrigin", limit)
    phone.page.evaluate(AN_HOUR_LATER)
    expect(phone.page.locator("#app-note")).to_contain_text("No room for an update")
    assert phone.page.evaluate(kept) == count


@pytest.mark.slow
def test_a_first_download_that_is_cut_short_goes_on(phone, tmp_path):
    (pack := tmp_path / "www/cards/python/numpy.pack").rename(tmp_path / "aside")
    expect(phone.open("/").page.locator("#app-note")).to_contain_text("The download stopped", timeout=60_000)
    assert phone.page.get_attribute("html", "data-offline") is None
    (tmp_path / "aside").rename(pack)
    expect(phone.page.locator("#app-note")).to_contain_text("Ready to play with no network", timeout=60_000)


@pytest.mark.slow
def test_files_that_were_cleared_away_come_back_before_it_says_ready(phone):
    kept = "async () => (await (await caches.open('chieubai /cards/')).keys())"
    count = phone.install().page.evaluate(f"{kept}.length")
    phone.page.evaluate("caches.delete('chieubai /cards/')")
    assert phone.restart().install().page.evaluate(f"{kept}.length") == count > 100


@pytest.mark.slow
def test_a_host_that_alters_a_file_is_named_and_the_game_plays_online(phone, tmp_path):
    (page := tmp_path / "www/cards/index.html").write_bytes(page.read_bytes() + b"<!-- a counter -->")
    expect(phone.open("/").page.locator("#app-note")).to_contain_text("don't match", timeout=60_000)
    phone.link("Play Tứ Sắc").tap()
    expect(phone.page.locator("#hand button").first).to_be_visible(timeout=60_000)


@pytest.mark.slow
def test_a_sheets_deal_outlasts_killing_the_browser(phone):
    tap(start(phone.install().open("/sheet"), "Tiến lên", "Lan", "Minh"), "Lan")
    phone.button("Save$").tap()
    expect(phone.page.locator("#sheet-note")).to_contain_text("is saved")
    expect(phone.kill().open("/sheet").page.locator(".sheet-link")).to_contain_text("Lan +20")


@pytest.mark.slow
def test_full_storage_refuses_a_move_until_there_is_room(phone, server, tmp_path):
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.cut_coming())).go("Tiến lên").lift(CUT)
    phone.page.evaluate("void (IDBObjectStore.prototype.delete = () => { throw new DOMException('', self.fault) })")
    for fault, words in (("QuotaExceededError", "device is full"), ("SecurityError", "blocks saving")):
        phone.page.evaluate("(name) => { self.fault = name }", fault)
        phone.page.wait_for_timeout(600)
        phone.button("Play").tap()
        expect(phone.status).to_contain_text(words)
    expect(phone.reload().page.locator("#starting")).to_have_count(0, timeout=60_000)
    expect(phone.page.locator("#hand button")).to_have_count(13)


@pytest.mark.slow
def test_over_plain_http_it_plays_but_does_not_claim_to_be_kept(visit, server):
    visitor = visit(path="/")
    visitor.url = f"http://{HOME_NETWORK}:{server.server_port}/cards"
    expect(visitor.open("/").page.locator("#app-note")).to_contain_text("needs the network")
    visitor.page.get_by_role("link", name="Play Tứ Sắc").tap()
    expect(visitor.page.locator("#hand button").first).to_be_visible(timeout=60_000)
    assert visitor.page.get_attribute("html", "data-offline") is None


@pytest.mark.slow
def test_a_server_offers_it(visit, site, tmp_path):
    with closing(Host(tmp_path, flags=["--app", str(site)])) as host:
        visitor = visit(path="/", at=host)
        visitor.tab("Me").link("Get the app").tap()
        visitor.page.wait_for_selector("html[data-offline=ready]", timeout=120_000)
    visitor.page.get_by_role("link", name="Play Tứ Sắc").tap()
    expect(visitor.page.locator("#hand button").first).to_be_visible(timeout=60_000)


@pytest.mark.slow
def test_a_remembered_table_does_not_look_live_and_takes_a_move_meanwhile(phone, tmp_path):
    phone.install().restore(backup_of(tmp_path / "deal.zip", tienlen.cut_coming())).go("Tiến lên")
    expect(phone.status).to_contain_text("To beat")
    phone.page.add_init_script(HOLD_PYTHON)
    expect(phone.reload().page.locator("body.remembered #status")).to_contain_text("Getting ready")
    assert "Your turn" not in phone.page.title()
    phone.lift(CUT)
    phone.button("Play").tap()
    phone.page.evaluate("startPython()")
    expect(phone.page.locator("body:not(.remembered) #hand button")).to_have_count(7, timeout=60_000)
