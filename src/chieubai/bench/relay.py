"""Measures a table that a phone hosts: four real browsers, a file server and one Mosquitto, all on loopback."""

import statistics
import time
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from chieubai.bench.browser import ONLY_LOOPBACK, QUIET, FileServer, find_chromium
from chieubai.bench.figure import Figure, percentile_ms
from chieubai.bench.live_broker import LiveBroker
from chieubai.lab.optional_packages import missing_extra
from chieubai.plugin import GamePlugins
from chieubai.site.build import write_site
from chieubai.site.downloads import cache_folder

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_WAIT_MS = 120_000
_DEAL_S = 900
_FRAME_BYTES = 6
"""About what WebSocket adds to each frame."""

PLAY_BY_HINTS = """() => {
    const usable = (selector) => [...document.querySelectorAll(selector)].find(
        (it) => it.offsetParent && it.ariaDisabled !== "true" && !it.closest("[inert]"));
    document.querySelector("#confirm.about-a-move [value=yes]")?.click(); // a hinted call is still confirmed
    if (document.querySelector("body.offline, dialog[open]")) return "";
    if (usable("#result")) return "result";
    if (!usable("#hint")) return "";
    if (/Hint 1 of|Best to pass|only pass/.test(document.querySelector("#status").textContent)) {
        window.askedAt = 0;
        window.pressedAt = Date.now();
        usable("#actions .advised, #actions:not(:has(.advised)) .main")?.click();
    } else if (!(Date.now() - window.askedAt < 2500)) {
        window.askedAt = Date.now();
        usable("#hint").click();
    }
    return "playing";
}"""
"""Takes one step of playing by hints. It never waits, so that one program can keep four pages going."""

_RECORD_TIMES = """async (root) => {
    const { TableConnection } = await import(`${root}/web/table/table-connection.js`);
    const { acceptState } = TableConnection.prototype;
    window.times = { drawn: {}, pressed: {} };
    TableConnection.prototype.acceptState = function (state) {
        const [before, step] = [this.state, `${state.deal} ${state.turn}`];
        // A sealed move is secret, so it is timed only if it is the last that everyone was waiting for.
        const isSeen = before?.ready ? state.turn > before.turn : !before?.sealed;
        if (before?.due && isSeen && before.deal === state.deal) times.pressed[step] = window.pressedAt;
        requestAnimationFrame(() => (times.drawn[step] ??= Date.now()));
        return acceptState.call(this, state);
    };
}"""


class _Player:
    """One browser, with a count of the bytes that it has exchanged with the broker."""

    def __init__(self, browser: "Browser") -> None:
        screen: dict[str, Any] = {"viewport": {"width": 360, "height": 560}, "has_touch": True, "is_mobile": True}
        self.page: Page = browser.new_context(reduced_motion="reduce", **screen).new_page()
        self.relayed = 0
        self.page.on("websocket", lambda socket: self._count_frames(socket))

    def submit_name(self, url: str, name: str) -> None:
        self.page.goto(url)
        self.page.fill("#name", name)
        self.page.press("#name", "Enter")
        self.page.wait_for_selector("#people[open]", timeout=_WAIT_MS)

    def _count_frames(self, socket: Any) -> None:
        def count(frame: bytes) -> None:
            self.relayed += len(frame) + _FRAME_BYTES

        socket.on("framesent", count)
        socket.on("framereceived", count)


def measure(games: GamePlugins, scale: float) -> Iterator[Figure]:
    """Builds the app, plays some deals of each game through a broker, and yields the figures."""
    if not find_spec("playwright"):
        raise missing_extra("this benchmark needs Playwright", "bench")
    from playwright.sync_api import sync_playwright

    with (
        TemporaryDirectory() as folder,
        sync_playwright() as playwright,
        closing(FileServer(Path(folder))) as server,
        closing(LiveBroker()) as broker,
    ):
        write_site(games, Path(folder, "app"), cache_folder(), [broker.url], ".", lambda news: None)
        flags = [*QUIET, f"--host-resolver-rules={ONLY_LOOPBACK}"]
        for game in games:
            with closing(playwright.chromium.launch(executable_path=find_chromium(), args=flags)) as browser:
                yield from _measure_game(browser, server, game, max(1, round(5 * scale)))


def guest_download(server: FileServer) -> int:
    """Returns the bytes that a guest has fetched since `server.sent` was cleared."""
    # A guest has no service worker. The host's browser checks its own for an update, at a moment that it chooses.
    return sum(size for path, size in server.sent if not path.endswith("/sw.js"))


def _measure_game(browser: "Browser", server: FileServer, game: str, deals: int) -> Iterator[Figure]:
    host, *guests = players = [_Player(browser) for _ in range(4)]
    host.submit_name(f"{server.url}/app/invite/#{game}", "Host")
    link = host.page.input_value("#invite-link")
    for number, guest in enumerate(guests):
        server.sent.clear()
        guest.submit_name(link, f"Guest {number}")
    for player in players:
        player.page.evaluate(_RECORD_TIMES, f"{server.url}/app")
    yield Figure(f"relay.{game}.guest_download", guest_download(server) / 1e3, "KB", most=350)

    costs: list[float] = []
    for deal in range(deals):
        before = [guest.relayed for guest in guests]
        for player in players if deal else [host]:
            player.page.click("#result footer button" if deal else "#start")
        host.page.wait_for_selector("#result", state="hidden")
        _play_to_result(players)
        costs += [(guest.relayed - was) / 1e3 for guest, was in zip(guests, before, strict=True)]
    times = [player.page.evaluate("times") for player in players]
    delays = [
        (max(screen["drawn"][step] for screen in times) - pressed_at) / 1e3
        for guest in times[1:]
        for step, pressed_at in guest["pressed"].items()
    ]
    yield Figure(f"relay.{game}.move_p50", percentile_ms(delays, 50), "ms", samples=len(delays))
    yield Figure(f"relay.{game}.move_p95", percentile_ms(delays, 95), "ms", most=150, samples=len(delays))
    yield Figure(f"relay.{game}.deal_mean", statistics.mean(costs), "KB", most=60, samples=len(costs))
    yield Figure(f"relay.{game}.deal_largest", max(costs), "KB", most=60, samples=len(costs))


def _play_to_result(players: list[_Player]) -> None:
    deadline = time.monotonic() + _DEAL_S
    while {player.page.evaluate(PLAY_BY_HINTS) for player in players} != {"result"}:
        if time.monotonic() > deadline:
            raise OSError("a deal through the relay didn't end")
        players[0].page.wait_for_timeout(400)
