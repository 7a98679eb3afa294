"""The app starts from any link, on an iPhone and inside a chat app, and an old browser is told why it can't."""

import json
import re
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import expect

from chieubai.bench.browser import FileServer
from chieubai.registry import GAMES
from chieubai.service.client_document import screens
from tests.browser.test_failed_requests import REVIEW
from tests.browser.visitor import HINTED

IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Mobile/15E148"
ANDROID = "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/130.0 Mobile Safari/537.36"
ZALO = f"{ANDROID} Zalo android/12100735 ZaloTheme/light"
MESSENGER = f"{IPHONE} [FBAN/MessengerForiOS;FBAV/480.0]"

WATCH_PYTHON_START = """
    const gc = [];
    const note = (module) => gc.push(...WebAssembly.Module.exports(module).map(({ name }) => name));
    const { instantiate, Instance } = WebAssembly;
    WebAssembly.instantiate = (it, ...rest) => (it instanceof WebAssembly.Module && note(it), instantiate(it, ...rest));
    WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => (note(args[0]), new Instance(...args)) });
    const pyodide = await (await import(SITE + "web/phone/pyodide-runtime.js")).startPython();
    postMessage({
        gc: gc.filter((name) => ["Jsv_GetError_import", "trampoline_call"].includes(name)),
        sum: await pyodide.runPythonAsync("import asyncio; await asyncio.sleep(0); 1 + 2"),
        ports: "MessageChannel" in self,
    });
"""
WATCH_TABLE = """async () => {
    const { prototype } = (await import(new URL("../web/table/table-connection.js", location))).TableConnection;
    const { get } = Object.getOwnPropertyDescriptor(prototype, "offline");
    Object.defineProperty(prototype, "offline", { get() { return get.call((window.table = this)); } });
    document.querySelector("#sort").click();
}"""


def gc_modules_script(site_url):
    """Starts Python in a worker, and gives the wasm-gc modules that it ran."""
    source = json.dumps(f"const SITE = {site_url!r};{WATCH_PYTHON_START}")
    return f"""new Promise((resolve, reject) => {{
        const script = URL.createObjectURL(new Blob([{source}], {{ type: "text/javascript" }}));
        const worker = new Worker(script, {{ type: "module" }});
        Object.assign(worker, {{ onmessage: (it) => resolve(it.data), onerror: reject }});
    }})"""


@pytest.fixture(scope="module")
def app_url(site):
    with closing(FileServer(site.parent)) as server:
        yield f"{server.url}/cards"


@pytest.fixture
def first_visit(visit, app_url):
    def arrive(path, **options):
        visitor = visit(path="/", **options)
        visitor.url = app_url
        visitor.page.goto(app_url + path)
        return visitor

    return arrive


@pytest.mark.slow
@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/tusac/counter?hand=xe đỏ", "1 of 21"),
        ("/tienlen/daily#name=Kevin&day=20001&coins=-20", "Kevin"),
        (REVIEW, "Next choice"),
        ("/tusac/puzzle#3", "Puzzle"),
    ],
)
def test_a_shared_link_works_as_a_first_visit(first_visit, path, words):
    expect(first_visit(path).page.locator("body")).to_contain_text(words, timeout=120_000)


def test_the_rules_can_be_read_before_python_has_come(visit, site, tmp_path):
    shutil.copytree(site, tmp_path / "cards", ignore=shutil.ignore_patterns("python"))
    with closing(FileServer(tmp_path)) as server:
        page = visit(path="/").page
        for name, plugin in GAMES.items():
            page.goto(f"{server.url}/cards/{name}/rules/")
            expect(page.locator("h1")).to_have_text(f"How to play {plugin.game.title}")
        page.close()


@pytest.mark.full
def test_every_screen_starts_the_download_on_a_first_visit(first_visit):
    for path in screens(GAMES, phone=True):
        visitor = first_visit(path)
        expect(visitor.page.locator("html"), path).to_have_attribute("data-offline", "ready", timeout=120_000)
        visitor.page.close()


@pytest.mark.parametrize(
    ("agent", "gc"),
    [(MESSENGER, []), pytest.param(ANDROID, ["Jsv_GetError_import", "trampoline_call"], marks=pytest.mark.slow)],
    ids=["iphone", "android"],
)
def test_only_webkit_is_kept_from_wasm_gc_and_message_ports(browser, app_url, agent, gc):
    with browser.new_context(user_agent=agent) as context:
        (page := context.new_page()).goto(f"{app_url}/python/licences.txt")
        assert page.evaluate(gc_modules_script(f"{app_url}/")) == {"gc": gc, "sum": 3, "ports": agent == ANDROID}


@pytest.mark.parametrize(
    ("lacking", "stops_a_server_page"),
    [
        ("CSS.supports = (style) => !style.includes(':has')", True),
        ("CSS.supports = (style) => !style.includes('container')", True),
        ("delete AbortSignal.timeout", True),
        ("delete window.WebAssembly", False),
        ("delete window.DecompressionStream", False),
    ],
)
def test_an_old_browser_is_told_so_and_nothing_starts(browser, host, app_url, lacking, stops_a_server_page):
    with browser.new_context() as context:
        context.add_init_script(lacking)
        for url, stopped in ((host.url, stops_a_server_page), (app_url, True)):
            asked, page = [], context.new_page()
            page.on("request", lambda request, asked=asked: asked.append(request.url))
            page.goto(f"{url}/")
            expect(page.locator("body")).to_contain_text("can't run Chiếu Bài" if stopped else "Play Tiến lên")
            assert any(it.endswith("/home.js") for it in asked) != stopped


@pytest.mark.slow
@pytest.mark.parametrize(
    ("agent", "app"),
    [(ZALO, "Zalo"), (MESSENGER, "Messenger")],
    ids=["zalo", "messenger"],
)
def test_a_chat_apps_browser_is_told_how_to_leave_it(first_visit, app_url, agent, app):
    visitor = first_visit("/", user_agent=agent)
    expect(visitor.page.locator("#app-note")).to_contain_text(f"{app} can't install", timeout=120_000)
    expect(visitor.page.get_by_role("link", name="Install", exact=True)).to_have_count(0)
    visitor.button("How$").tap()
    expect(visitor.page.locator("#open-in-browser")).to_contain_text("Open in browser")
    expect(visitor.page.locator("#app-link")).to_have_value(f"{app_url}/")


def test_a_chat_apps_browser_is_not_handed_a_download(visit):
    download = """async ([name, type]) => (await import("/web/shared/sharing.js"))
        .download(name, new Blob(["Lan,20"], { type }))"""
    page = visit(path="/", user_agent=ZALO).page
    assert page.evaluate(download, ["sheet.csv", "text/csv"]) is False
    expect(page.locator("#no-download #file-text")).to_have_value("Lan,20")
    page.evaluate(download, ["backup.zip", "application/zip"])
    expect(page.locator("#no-download")).to_contain_text(re.compile("Zalo can't save files.*No file was saved"))
    page.evaluate("() => { navigator.canShare = () => true; navigator.share = async (it) => (window.sent = it); }")
    page.evaluate(download, ["backup.zip", "application/zip"])
    page.get_by_role("button", name="Send the file").tap()
    assert page.evaluate("sent.files[0].name") == "backup.zip"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_play_begins_within_6_mb_and_only_hard_waits_for_the_rest(visit, site, tmp_path, game):
    other = next(name for name in GAMES if name != game)
    folder = shutil.copytree(site, tmp_path / "www/cards")
    for name in ("numpy", "extras", "puzzles", other, f"{other}-weights", f"{game}-weights"):
        (folder / f"python/{name}.pack").unlink()
    with closing(FileServer(folder.parent)) as server:
        phone = visit(path="/")
        phone.page.goto(f"{server.url}/cards/{game}/")
        expect(phone.page.locator("#hand button").first).to_be_visible(timeout=120_000)
        assert (
            sum(
                size
                for _, size in server.sent[: [path for path, _ in server.sent].index(f"/cards/python/{game}.pack") + 1]
            )
            < 6_000_000
        )
        phone.page.evaluate(WATCH_TABLE)
        while phone.page.evaluate("table.state.over"):  # won as it was dealt
            phone.button("Next deal").tap()
            expect(phone.result).to_be_hidden()
        state = phone.page.wait_for_function("() => window.table?.state.due && table.state").json_value()
        if game == "maubinh":  # its only move would end the deal, and leave nothing to hint at
            phone.page.wait_for_function("() => table.state.ready.length === 3")
        else:
            phone.page.evaluate(
                "(it) => table.send(it)",
                {"type": "move", "deal": state["deal"], "turn": state["turn"], "move": state["scene"]["legal"][0]},
            )
            phone.page.wait_for_function("(turn) => table.state.turn > turn", arg=state["turn"])
        phone.reload().page.wait_for_selector("body:not(.remembered) #hand button", timeout=120_000)
        phone.page.locator("#hint[aria-disabled=false]").tap(timeout=60_000)  # so Medium has answered
        expect(phone.page.locator("#starting")).to_contain_text(re.compile("Downloading Hard|download stopped"))
        assert phone.page.get_attribute("html", "data-offline") is None
        shutil.copytree(site / "python", folder / "python", dirs_exist_ok=True)
        expect(phone.status).to_contain_text(HINTED, timeout=120_000)
        expect(phone.page.locator("html")).to_have_attribute("data-offline", "ready", timeout=120_000)
        phone.page.close()
