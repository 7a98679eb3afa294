"""Measures how soon the app for phones can be played: on a first visit over a slow line, and later on a slow phone."""

import statistics
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from chieubai.bench.browser import FileServer, start_phone
from chieubai.bench.figure import Figure

if TYPE_CHECKING:
    from playwright.sync_api import Playwright

_SLOW_LINE = 4e6
"""Bits a second."""
_SLOWDOWN = 4
_RUNNING_S = 0.01
_WAIT_MS = 180_000
_MARK_HAND = """new MutationObserver((_, watcher) => {
    if (!document.querySelector("#hand button")) return;
    watcher.disconnect();
    requestAnimationFrame(() => performance.mark("hand shown"));
}).observe(document, { childList: true, subtree: true })"""


def measure(
    playwright: "Playwright", server: FileServer, folder: Path, builds: Sequence[str], games: Sequence[str], runs: int
) -> Iterator[Figure]:
    """Yields the figures of each build, which is a folder of the server's. Only the first build has targets."""
    for build in builds:
        yield from _first_visits(playwright, server, folder, build, games, has_targets=build == builds[0])
    times: defaultdict[str, list[list[float]]] = defaultdict(list)
    for run in range(runs + 1):
        for game in games:
            for build in builds:
                # The first run lets the browser cache its compiled code, as a returning player's has.
                marks = _return_visit(playwright, folder / f"{build}-profile", f"{server.url}/{build}/{game}/", run > 0)
                times[build] += [marks] * (run > 0)
    answers = []
    for build in builds:
        shown, live = (statistics.median(it) / 1e3 for it in zip(*times[build], strict=True))
        yield Figure(f"{build}.slowed.deal_on_screen", shown, "s", samples=len(times[build]))
        yield Figure(f"{build}.slowed.first_answer", live, "s", samples=len(times[build]))
        answers.append(live)
    if len(answers) > 1:
        yield Figure(f"{builds[0]}.slowed.sooner_by", 100 * (1 - answers[0] / answers[1]), "%", least=25)


def _first_visits(
    playwright: "Playwright", server: FileServer, folder: Path, build: str, games: Sequence[str], has_targets: bool
) -> Iterator[Figure]:
    for game in games:
        with closing(start_phone(playwright, folder / f"{build}-{game}")) as phone:
            server.bits_a_second, began, bytes_before = _SLOW_LINE, time.monotonic(), server.bytes_sent
            (page := phone.pages[0]).goto(f"{server.url}/{build}/{game}/")
            # This looks on every frame. A wait for a selector ends late, when the rest has begun to download.
            page.wait_for_function('() => document.querySelector("#hand button") !== null', timeout=_WAIT_MS)
            seconds, needed = time.monotonic() - began, (server.bytes_sent - bytes_before) / 1e6
            server.bits_a_second = 0
            yield Figure(f"{build}.{game}.first_hand", needed, "MB", most=6 if has_targets else None)
            yield Figure(f"{build}.{game}.first_hand_at_4_mbit", seconds, "s")
    with closing(start_phone(playwright, folder / f"{build}-profile")) as phone:
        server.sent.clear()
        (page := phone.pages[0]).goto(f"{server.url}/{build}/")
        page.wait_for_selector("html[data-offline=ready]", timeout=_WAIT_MS)
        home = server.sent[: [path for path, _ in server.sent].index(f"/{build}/sw.js")]
        yield Figure(f"{build}.home_page", sum(size for _, size in home) / 1e3, "KB", most=200 if has_targets else None)
        yield Figure(
            f"{build}.download", sum(size for _, size in server.sent) / 1e6, "MB", most=10 if has_targets else None
        )


def _return_visit(playwright: "Playwright", profile: Path, url: str, slowed: bool) -> list[float]:
    """Opens a table in a browser that has just started, and returns when its hand and Python's first answer came."""
    with closing(start_phone(playwright, profile)) as phone, _slowed_browser(_SLOWDOWN if slowed else 1):
        (page := phone.pages[0]).add_init_script(_MARK_HAND)
        page.goto(url)
        page.wait_for_function("() => performance.getEntriesByType('mark').length > 1", polling=500, timeout=_WAIT_MS)
        marks = "['hand shown', 'table live'].map((it) => performance.getEntriesByName(it)[0].startTime)"
        return list(page.evaluate(marks))


@contextmanager
def _slowed_browser(times: int) -> Iterator[None]:
    """Lets this program's browser run for only one moment in so many. Chromium's own throttle leaves workers out."""
    done = threading.Event()

    def stop_and_go() -> None:
        while times > 1 and not done.wait(_RUNNING_S):
            stopped_at, browser = time.monotonic(), []
            for process in known:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
                    browser.append(process)
            known[:] = _browser_processes()
            time.sleep(max(0, stopped_at + (times - 1) * _RUNNING_S - time.monotonic()))
            for process in browser:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    known = _browser_processes()
    thread = threading.Thread(target=stop_and_go)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _browser_processes() -> list[psutil.Process]:
    """Returns the processes that Playwright's driver, which is a child of this one, has started."""
    with suppress(psutil.NoSuchProcess):
        driver = psutil.Process().children()
        return [it for it in psutil.Process().children(recursive=True) if it not in driver]
    return []
