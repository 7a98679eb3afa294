"""Measures a table's speed, for `bench table`: starting, loading, saving a move, replaying records and Hard's moves."""

import gzip
import json
import re
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from chieubai.bench.figure import Figure, percentile_ms
from chieubai.bench.live_server import LiveServer
from chieubai.coach.review import is_choice
from chieubai.core.deal import Deal, Game, View
from chieubai.core.record import Record
from chieubai.core.record_parser import read_records
from chieubai.core.replay import replay
from chieubai.lab.arena import play_to_end
from chieubai.plugin import GamePlugin, GamePlugins

_TABLES = 10
_REFERENCE = re.compile(r'(?:href="|src="|from "|import "|url\(")([./\w-]+\.(?:js|css|svg|woff2))"')


def measure(games: GamePlugins, scale: float) -> Iterator[Figure]:
    """Yields the figures for each game. `scale` multiplies the number of samples."""

    def scaled(number: int) -> int:
        return max(1, round(number * scale))

    for plugin in games.values():
        if plugin.hard:
            plugin.hard.loaded()
    with TemporaryDirectory() as folder:
        starts = [_time_start(Path(folder, f"start{run}")) for run in range(scaled(5))]
        yield Figure("start", statistics.median(starts), "s", most=1.5, samples=len(starts))
        with closing(LiveServer(Path(folder, "play"))) as server:
            for name in games:
                sizes = first_load(server, games[name].game)
                yield Figure(f"{name}.first_load", sum(sizes.values()) / 1000, "KB", most=200, samples=len(sizes))
                waits = _time_saved_moves(server, name, scaled(20))
                yield Figure(f"{name}.move_saved_p95", percentile_ms(waits, 95), "ms", most=20, samples=len(waits))
    for name, plugin in games.items():
        targets = plugin.module("cpu.benchmarks")
        rate, least = _replay_rate(plugin, scaled(1000)), getattr(targets, "REPLAYS_A_SECOND", None)
        yield Figure(f"{name}.replay", rate, "records/s", least=least, samples=scaled(1000))
        if plugin.hard:
            move_times = _time_hard_moves(plugin, scaled(8))
            yield Figure(
                f"{name}.hard_move_p95", percentile_ms(move_times, 95), "ms", most=400, samples=len(move_times)
            )
        for what, timed in getattr(targets, "TIMED", {}).items():
            tries = [timed(Random(number)) for number in range(scaled(2000))]
            yield Figure(f"{name}.{what}_p95", percentile_ms(tries, 95), "ms", most=1, samples=len(tries))


def first_load(server: LiveServer, game: Game) -> dict[str, int]:
    """Returns the size of the table's page and of every file that it leads to, in bytes with headers, by path."""
    sizes: dict[str, int] = {}
    folders = list(filter(None, [game.family, game.name]))
    waiting = [
        f"/{game.name}",
        f"/web/{game.name}/table.js",
        f"/api/{game.name}/rulebook",
        f"/web/{folders[0]}/table.css",
    ]
    waiting += [f"/web/{folder}/{file}.json" for folder in folders for file in ("phrases", "reasons")]
    while waiting:
        path = waiting.pop()
        if path in sizes:
            continue
        headers, body = server.get(path)
        sizes[path] = len(body) + sum(len(name) + len(value) + 4 for name, value in headers.items())
        text = (gzip.decompress(body) if "content-encoding" in headers else body).decode(errors="replace")
        waiting += [urljoin(path, reference) for reference in _REFERENCE.findall(text)]
        if path.endswith(".js"):
            named = re.findall(r'"([\w./]+/[\w-]+\.(?:json|css|html))"', text)
            waiting += [f"/web/{file}" for file in named]
    return sizes


def _time_start(data: Path) -> float:
    began = time.perf_counter()
    with closing(LiveServer(data)) as server:
        server.get("/")
        return time.perf_counter() - began


def _time_saved_moves(server: LiveServer, game: str, moves: int) -> list[float]:
    """Plays at several tables at once, and times each move from sending it until the saved state returns."""

    def play(_: int) -> list[float]:
        waits: list[float] = []
        with server.sit(game, server.new_cookie()) as socket:
            socket.send(json.dumps({"type": "settings", "pace": "quick"}))
            while (state := json.loads(socket.recv(30)))["settings"]["pace"] != "quick":
                pass
            while len(waits) < moves:
                legal, sent = state["scene"]["legal"], time.perf_counter()
                if legal:
                    socket.send(
                        json.dumps({"type": "move", "deal": state["deal"], "turn": state["turn"], "move": legal[0]})
                    )
                elif not state["in_play"]:
                    socket.send(json.dumps({"type": "new_deal", "deal": state["deal"]}))
                state = json.loads(socket.recv(60))
                if legal:
                    waits.append(time.perf_counter() - sent)
        return waits

    with ThreadPoolExecutor(_TABLES) as pool:
        return [wait for waits in pool.map(play, range(_TABLES)) for wait in waits]


def _deals(plugin: GamePlugin, count: int) -> Iterator[Deal]:
    return (plugin.game.shuffle("", None, Random(f"bench {number}")) for number in range(count))


def _replay_rate(plugin: GamePlugin, count: int) -> float:
    """Returns how many records a second can be read and replayed."""
    text = ""
    for deal in _deals(plugin, count):
        play_to_end(deal, [lambda view, chance: plugin.levels["easy"](view, chance, 0)] * deal.seats, Random(0))
        text += deal.record().text()
    began = time.perf_counter()
    done = sum(isinstance(record, Record) and replay(plugin.game, record).over for record in read_records(text))
    return done / (time.perf_counter() - began)


def _time_hard_moves(plugin: GamePlugin, deals: int) -> list[float]:
    times: list[float] = []

    def timed(view: View, chance: Random) -> str:
        began = time.perf_counter()
        move = plugin.levels["hard"](view, chance, 1)
        if is_choice(plugin.game, view):
            times.append(time.perf_counter() - began)
        return move

    for deal in _deals(plugin, deals):
        play_to_end(deal, [timed] * deal.seats, Random(0))
    return times
