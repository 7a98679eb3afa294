"""Measures the app for phones in Chromium, for `bench app`: its download, its start, its play and its memory."""

import json
import shutil
from collections.abc import Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from chieubai.bench import app_start
from chieubai.bench.browser import BrowserPython, FileServer, start_phone
from chieubai.bench.figure import Figure, percentile_ms
from chieubai.bench.live_broker import UNUSED_RELAY
from chieubai.lab.optional_packages import missing_extra
from chieubai.plugin import GamePlugins
from chieubai.site.build import write_site
from chieubai.site.downloads import cache_folder

if TYPE_CHECKING:
    from playwright.sync_api import Playwright

_TARGETS_MS = {"hard_move": 100, "hint": 100, "review": 1000}
# This plays the whole app without its pauses: every move is saved, and the player follows Hint and opens each review.
_PLAYER = """
import asyncio, json, time, browser
from chieubai.phone.app import PhoneApp
from chieubai.registry import GAMES
from chieubai.table import timers

timers.BEAT_S, timers.DEALING_S = dict.fromkeys(timers.BEAT_S, 0), 0
app, thoughts, hints, reviews = PhoneApp(GAMES, "/tmp/database", browser.shelf, browser.unpack_hard), [], [], []

def timed(choose):
    def choose_and_time(*args):
        began, move = time.perf_counter(), choose(*args)
        thoughts.append(time.perf_counter() - began)
        return move
    return choose_and_time

for evaluator in {type(plugin.hard) for plugin in GAMES.values() if plugin.hard}:
    evaluator.__call__ = timed(evaluator.__call__)

async def play(game, deals):
    replies, asked = asyncio.Queue(), None
    tell = app.visit(game, replies.put_nowait)
    send = lambda kind, **fields: tell(json.dumps({"type": kind, **fields}))
    send("settings", level="hard")
    while deals:
        it = json.loads(await replies.get())
        if it["type"] == "hints":
            hints.append(time.perf_counter() - began)
            send("move", deal=it["deal"], turn=it["turn"], move=it["moves"][0])
        elif it["type"] == "state" and asked != (now := (it["deal"], it["turn"], it["over"])):
            if it["over"]:
                asked, deals = now, deals - 1
                began = time.perf_counter()
                json.loads(await app.ask("coach/review", json.dumps({"deal": it["token"]})))["summary"]
                reviews.append(time.perf_counter() - began)
                send("new_deal", deal=it["deal"])
            elif it["scene"]["legal"]:
                asked, began = now, time.perf_counter()
                send("hint", deal=it["deal"], turn=it["turn"])
    tell("")
"""


def measure(games: GamePlugins, scale: float, before: Path | None = None) -> Iterator[Figure]:
    """Builds the app and yields its figures. `scale` multiplies the number of samples.

    `before` is the folder of an earlier build, whose download and start are measured by turns with this one's.
    """
    if not find_spec("playwright"):
        raise missing_extra("this benchmark needs Playwright", "bench")
    from playwright.sync_api import sync_playwright

    with TemporaryDirectory() as name, sync_playwright() as playwright, closing(FileServer(Path(name))) as server:
        folder = Path(name)
        write_site(games, folder / "app", cache_folder(), [UNUSED_RELAY], ".", lambda news: None)
        builds = ["app"]
        if before:
            builds.append(shutil.copytree(before, folder / "before").name)
        yield from app_start.measure(playwright, server, folder, builds, list(games), max(1, round(5 * scale)))
        yield from _playing(playwright, folder / "player", server, games, max(1, round(50 * scale)))


def _playing(
    playwright: "Playwright", profile: Path, server: FileServer, games: GamePlugins, deals: int
) -> Iterator[Figure]:
    """Times so many deals of each game and reads the heap. It then plays as many again, to show any growth."""
    with closing(start_phone(playwright, profile)) as phone:
        python = BrowserPython(phone.pages[0], f"{server.url}/app/")
        python.run(_PLAYER)
        for game in games:
            python.run(f"thoughts.clear(); hints.clear(); reviews.clear(); await play({game!r}, {deals})")
            timed = json.loads(python.run("json.dumps([thoughts, hints, reviews])"))
            for (what, most), times in zip(_TARGETS_MS.items(), timed, strict=True):
                yield Figure(f"app.{game}.{what}_p95", percentile_ms(times, 95), "ms", most=most, samples=len(times))
        yield Figure("app.heap", python.run("browser.heap()") / 1e6, "MB", most=100, samples=deals * len(games))
        for game in games:
            python.run(f"await play({game!r}, {deals})")
        yield Figure(
            "app.heap_later", python.run("browser.heap()") / 1e6, "MB", most=100, samples=2 * deals * len(games)
        )
