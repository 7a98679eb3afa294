"""Measures a table's speed, for `bench table`: starting, loading, saving a move, replaying records and Hard's moves."""

import gzip
import json
import re
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any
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

_State = dict[str, Any]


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
                waits = time_saved_moves(server, games[name].game, scaled(20))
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


def time_saved_moves(server: LiveServer, game: Game, moves: int) -> list[float]:
    """Plays so many random moves at each of several tables at once, and times each until its saved state returns."""
    with ThreadPoolExecutor(_TABLES) as pool:
        tables = [pool.submit(_play_at_one_table, server, game, moves, Random(number)) for number in range(_TABLES)]
        return [wait for table in tables for wait in table.result()]


def _play_at_one_table(server: LiveServer, game: Game, moves: int, chance: Random) -> list[float]:
    def send(**message: object) -> None:
        socket.send(json.dumps(message))

    def wait_for(wanted: Callable[[_State], object]) -> _State:
        while True:
            reply: _State = json.loads(socket.recv(60))
            if reply["type"] == "refused":
                raise OSError(f"the server refused a message with {reply['code']}")
            if wanted(reply):
                return reply

    waits: list[float] = []
    with server.sit(game.name, server.new_cookie()) as socket:
        send(type="settings", pace="quick")
        state = wait_for(lambda it: it["settings"]["pace"] == "quick")
        while len(waits) < moves:
            if not state["in_play"]:
                send(type="new_deal", deal=state["deal"])
                state = wait_for(partial(_has_moved_on, state))
            elif state["scene"]["legal"]:
                move = game.random_move(state["scene"]["hand"], state["scene"]["legal"], chance)
                sent = time.perf_counter()
                send(type="move", deal=state["deal"], turn=state["turn"], move=move)
                state = wait_for(partial(_has_moved_on, state))
                waits.append(time.perf_counter() - sent)
            else:
                state = wait_for(lambda it: it["scene"]["legal"] or not it["in_play"])
    return waits


def _has_moved_on(before: _State, after: _State) -> bool:
    """Says whether the deal has gone on for this seat. Another seat's sealed move leaves these fields as they were."""
    return any(after[field] != before[field] for field in ("deal", "turn", "moved"))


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
