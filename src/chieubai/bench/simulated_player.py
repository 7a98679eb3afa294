"""A person at a browser, for the load benchmark: they think, move, ask for hints and read their reviews."""

import asyncio
import gzip
import secrets
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from random import Random
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect

_THINKING_S, _CLAIMING_S, _FORCED_S, _RESULT_S = (1.5, 6), (1, 3), 0.7, (4, 10)
_HINTED, _REVIEWED = 0.2, 0.2
"""The shares of a lone player's choices, and of all results."""


class _Scene(msgspec.Struct):
    legal: list[str]


class Heard(msgspec.Struct):
    """As much of any reply as is needed."""

    type: str = ""
    code: str = ""
    deal: int = 0
    turn: int = 0
    seat: int = 0
    moved: int = 0
    over: bool = False
    sealed: bool = False
    token: str | None = None
    scene: _Scene | None = None
    moves: list[str] = []


class _Answer(msgspec.Struct):
    code: str = ""
    deepens: bool = False


read_reply = msgspec.json.Decoder(Heard).decode


async def open_socket(port: int, path: str, key: str) -> ClientConnection:
    address, cookie = f"ws://127.0.0.1:{port}/ws/{path}", {"Cookie": f"chieubai={key}"}
    return await connect(
        address, additional_headers=cookie, proxy=None, compression=None, ping_interval=None, max_queue=None
    )


@dataclass
class Tally:
    waits: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """In seconds, by what was waited for."""
    refusals: Counter[str] = field(default_factory=Counter)
    tables: defaultdict[str, list["Person"]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class _Move:
    """Its time runs until the last person who is to see it has."""

    after: Heard
    unseen: int
    sent: float = field(default_factory=time.monotonic)

    def shows_in(self, state: Heard) -> bool:
        after = self.after
        return (state.deal, state.turn) > (after.deal, after.turn) or (after.sealed and state.moved > after.moved)


class Person:
    def __init__(self, port: int, tally: Tally, chance: Random) -> None:
        self._port, self._tally, self._chance = port, tally, chance
        self._key = secrets.token_urlsafe(24)
        self._company = [self]
        self._awaited: list[_Move] = []
        self._state, self._hint_at, self._alone = Heard(), 0.0, False
        self._plan: asyncio.TimerHandle | None = None
        self._tasks: asyncio.TaskGroup

    async def sit_alone(self, tasks: asyncio.TaskGroup, game: str) -> None:
        self._tasks, self._alone, self._socket = tasks, True, await open_socket(self._port, game, self._key)
        await self.send(type="settings", level="hard")
        tasks.create_task(self._listen())

    async def sit(self, tasks: asyncio.TaskGroup, **greeting: str) -> str:
        """Returns the table's code."""
        self._tasks, self._socket, code = tasks, await open_socket(self._port, "table", self._key), greeting.get("code")
        await self.send(**greeting)
        while (heard := await self._hear()).type != ("company" if code else "invitation"):
            pass
        self._company = self._tally.tables[code := code or heard.code]
        self._company.append(self)
        tasks.create_task(self._listen())
        return code

    async def send(self, **message: object) -> None:
        await self._socket.send(msgspec.json.encode(message), text=True)

    async def _listen(self) -> None:
        try:
            while True:
                await self._hear()
        finally:
            self._socket.transport.abort()
            if self._plan:
                self._plan.cancel()

    async def _hear(self) -> Heard:
        heard = read_reply(await self._socket.recv(decode=False))
        if heard.type == "refused":
            self._tally.refusals[heard.code] += 1
        elif heard.type == "hints":
            self._tally.waits["hint"].append(time.monotonic() - self._hint_at)
            self._later(1, self._move, heard.moves[0])
        elif heard.type == "state":
            self._see(heard)
        return heard

    def _see(self, state: Heard) -> None:
        old, self._state = self._state, state
        for move in [it for it in self._awaited if it.shows_in(state)]:
            self._awaited.remove(move)
            move.unseen -= 1
            if not move.unseen:
                self._tally.waits["move"].append(time.monotonic() - move.sent)
        if (state.deal, state.turn, state.moved) == (old.deal, old.turn, old.moved):
            return
        if self._plan:
            self._plan.cancel()
        if state.over and state.seat >= 0:
            self._tasks.create_task(self._read_result(state))
            self._later(self._chance.uniform(*_RESULT_S), self._next_deal)
        elif legal := state.scene and state.scene.legal:
            thinking = self._chance.uniform(*(_CLAIMING_S if state.sealed else _THINKING_S))
            if len(legal) > 1 and self._alone and self._chance.random() < _HINTED:
                self._later(thinking, self._ask_for_hint)
            else:
                self._later(
                    thinking if len(legal) > 1 else _FORCED_S,
                    self._move,
                    "out" if "out" in legal else self._chance.choice(legal),
                )

    def _later(self, seconds: float, act: Any, *args: object) -> None:
        self._plan = asyncio.get_running_loop().call_later(seconds, lambda: self._tasks.create_task(act(*args)))

    async def _ask_for_hint(self) -> None:
        self._hint_at = time.monotonic()
        await self.send(type="hint", deal=self._state.deal, turn=self._state.turn)

    async def _move(self, move: str) -> None:
        watchers = [self] if self._state.sealed else self._company  # nobody else is told of a claim
        made = _Move(self._state, len(watchers))
        for person in watchers:
            person._awaited.append(made)
        await self.send(type="move", deal=self._state.deal, turn=self._state.turn, move=move)

    async def _next_deal(self) -> None:
        await self.send(type="new_deal", deal=self._state.deal)

    async def _read_result(self, state: Heard) -> None:
        question = {"deal": state.token, "seat": state.seat}
        await self._ask("verdict", question)
        if self._chance.random() < _REVIEWED:
            await asyncio.sleep(_RESULT_S[0])
            await self._ask("frames", question)
            if (await self._ask("review", question)).deepens:
                await self._ask("deepen", question)

    async def _ask(self, name: str, question: object) -> _Answer:
        return await ask(self._port, self._key, f"coach/{name}", question, self._tally)


async def ask(port: int, key: str, path: str, question: object, tally: Tally) -> _Answer:
    began, body = time.monotonic(), msgspec.json.encode(question)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = ["Host: localhost", f"Cookie: chieubai={key}", "Accept-Encoding: gzip", f"Content-Length: {len(body)}"]
    with closing(writer):
        writer.write("\r\n".join([f"POST /api/{path} HTTP/1.0", *headers, "", ""]).encode() + body)
        head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
    tally.waits[path.rpartition("/")[2]].append(time.monotonic() - began)
    found = msgspec.json.decode(gzip.decompress(answer) if b"gzip" in head else answer, type=_Answer)
    if found.code:
        tally.refusals[found.code] += 1
    return found
