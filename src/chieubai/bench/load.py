"""Many tables of four people, playing real deals over real WebSockets on loopback. It stops by itself."""

import asyncio
import gc
import secrets
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import psutil
from websockets.asyncio.client import ClientConnection

from chieubai.bench.live_server import LiveServer
from chieubai.bench.simulated_player import Heard, open_socket, read_reply
from chieubai.bench.speed import Figure

_JOINING_AT_ONCE = 25
_QUIET_S = 6


class _Party:
    """One table's people. A move's time runs from sending it until the last of them has seen it."""

    def __init__(self, port: int, game: str, people: int) -> None:
        self._port, self._game, self._people = port, game, people
        self._sockets: list[ClientConnection] = []
        self._states: list[Heard] = []

    async def gather(self, level: str) -> None:
        code = ""
        for number in range(self._people):
            self._sockets.append(socket := await open_socket(self._port, "table", secrets.token_urlsafe(24)))
            greeting = {"type": "join", "code": code} if code else {"type": "host", "game": self._game}
            await _send(socket, greeting | {"name": f"Guest {number}"})
            heard = await _next(socket, "company" if code else "invitation")
            code = code or heard.code
        await _send(self._sockets[0], {"type": "settings", "level": level, "pace": "quick"})
        await _send(self._sockets[0], {"type": "new_deal", "deal": 0})
        await self._catch_up(1, 0)

    async def play(self, until: float, chance: Random, waits: list[float]) -> None:
        due = time.monotonic() + chance.random()
        while due < until:
            await asyncio.sleep(due - time.monotonic())
            deal, turn = self._states[0].deal, self._states[0].turn
            movers = [
                (s, state.scene.legal)
                for s, state in zip(self._sockets, self._states, strict=True)
                if state.scene and state.scene.legal
            ]
            if self._states[0].over:
                for socket in self._sockets:
                    await _send(socket, {"type": "new_deal", "deal": deal})
                await self._catch_up(deal + 1, 0)
                continue
            sent = time.monotonic()
            for socket, legal in movers:
                await _send(socket, {"type": "move", "deal": deal, "turn": turn, "move": chance.choice(legal)})
            await self._catch_up(deal, turn + 1)
            if movers:
                waits.append(time.monotonic() - sent)
                due = max(due + 1, time.monotonic())

    async def leave(self) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    async def _catch_up(self, deal: int, turn: int) -> None:
        self._states = []
        for socket in self._sockets:
            while ((state := await _next(socket, "state")).deal, state.turn) < (deal, turn):
                pass
            self._states.append(state)


async def _send(socket: ClientConnection, message: dict[str, Any]) -> None:
    await socket.send(msgspec.json.encode(message), text=True)


async def _next(socket: ClientConnection, kind: str) -> Heard:
    while (heard := read_reply(await socket.recv(decode=False))).type != kind:
        if heard.type == "refused":
            raise OSError(f"the server refused a message with {heard.code}")
    return heard


def measure(game: str, counts: list[int], seconds: float, hard: int) -> Iterator[Figure]:
    """`hard` more tables each have one person against three Hard CPUs."""
    for tables in counts:
        with TemporaryDirectory() as folder, closing(LiveServer(Path(folder))) as server:
            yield from asyncio.run(asyncio.wait_for(_load(server, game, tables, hard, seconds), 10 * seconds + 300))


async def _load(server: LiveServer, game: str, tables: int, hard: int, seconds: float) -> list[Figure]:
    process, door, waits = psutil.Process(server.process.pid), asyncio.Semaphore(_JOINING_AT_ONCE), list[float]()

    def memory() -> int:
        return sum(it.memory_info().rss for it in [process, *process.children()])

    def cpu() -> float:
        return sum(sum(it.cpu_times()[:2]) for it in [process, *process.children()])

    async def gathered(people: int) -> _Party:
        async with door:
            await (party := _Party(server.port, game, people)).gather("hard")
        return party

    await (await gathered(4)).leave()  # so that Hard is loaded, and counts toward the idle memory
    await asyncio.sleep(min(_QUIET_S, seconds))
    idle = memory()
    parties = await asyncio.gather(*(gathered(people) for people in [4] * tables + [1] * hard))
    gc.collect()
    gc.freeze()  # a pause here would be charged to the server
    began, busy = time.monotonic(), cpu()
    await asyncio.gather(*(party.play(began + seconds, Random(n), waits) for n, party in enumerate(parties)))
    spent, busy, playing = time.monotonic() - began, cpu() - busy, memory()
    await asyncio.gather(*(party.leave() for party in parties))
    gc.unfreeze()
    await asyncio.sleep(min(_QUIET_S, seconds))
    waits.sort()
    name = f"load{tables}"
    return [
        Figure(f"{name}.moves", len(waits) / spent, "moves/s"),
        Figure(f"{name}.move_p50", 1000 * waits[len(waits) // 2], "ms", samples=len(waits)),
        Figure(f"{name}.move_p99", 1000 * waits[len(waits) * 99 // 100], "ms", most=100, samples=len(waits)),
        Figure(f"{name}.server_cpu_a_move", 1000 * busy / len(waits), "ms"),
        Figure(f"{name}.memory_idle", idle / 1e6, "MB"),
        Figure(f"{name}.memory", playing / 1e6, "MB", most=500),
        Figure(f"{name}.memory_after", memory() / 1e6, "MB"),
    ]
