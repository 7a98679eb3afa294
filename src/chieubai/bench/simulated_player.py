"""Simulates a person at a browser, who moves, asks for hints and reads reviews, and times the server's answers."""

import asyncio
import gzip
import time
from collections import Counter, defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from random import Random

import msgspec
from websockets.asyncio.client import ClientConnection, connect

from chieubai.core.deal import Game
from chieubai.plugin import GamePlugins
from chieubai.server.player_cookie import COOKIE, new_key

_THINKING_S, _CLAIMING_S, _FORCED_MOVE_S, _READING_RESULT_S = (1.5, 6), (1, 3), 0.7, (4, 10)
_READING_HINT_S = 1
_SETTING_A_HAND_S = 10, 40
_HINT_CHANCE, _REVIEW_CHANCE = 0.2, 0.2


class _Scene(msgspec.Struct):
    hand: str
    legal: list[str]


class _Reply(msgspec.Struct):
    """Holds the fields that a player reads, of any reply on the WebSocket."""

    type: str = ""
    code: str = ""
    game: str = ""
    deal: int = 0
    turn: int = 0
    seat: int = 0
    moved: int = 0
    over: bool = False
    sealed: bool = False
    token: str | None = None
    scene: _Scene | None = None
    moves: list[str] = []


class _ApiAnswer(msgspec.Struct):
    code: str = ""
    deepens: bool = False


_decode_reply = msgspec.json.Decoder(_Reply).decode


@dataclass
class ResponseLog:
    """Collects how long the server took to answer, and what it refused."""

    seconds: defaultdict[str, list[float]] = field(default_factory=lambda: defaultdict(list))
    """The response times, by the kind of request."""
    refusals: Counter[str] = field(default_factory=Counter)


class MoveTicker:
    """Paces one brisk table at a move a second, from when `started` is set."""

    def __init__(self, started: asyncio.Event, chance: Random) -> None:
        self._started, self._chance = started, chance
        self._due: float | None = None

    async def wait(self) -> None:
        """Waits until the table's next move is due."""
        await self._started.wait()
        due = self._due = self._due or time.monotonic() + self._chance.random()  # so that tables don't move together
        await asyncio.sleep(due - time.monotonic())
        self._due = max(due + 1, time.monotonic())


@dataclass
class _PendingMove:
    """Times a move from when it is sent until the last player who is to see it has seen it."""

    state_before: _Reply
    unseen_by: int
    sent: float = field(default_factory=time.monotonic)

    def shows_in(self, state: _Reply) -> bool:
        before = self.state_before
        return (state.deal, state.turn) > (before.deal, before.turn) or (before.sealed and state.moved > before.moved)


class SimulatedPlayer:
    """Plays random legal moves over a real WebSocket, until its task group is cancelled.

    With a `ticker` it moves when that says, and does nothing else. Without one it takes a person's time over each
    choice, opens some of its reviews and, if it plays alone, asks for some hints.
    """

    def __init__(
        self,
        plugins: GamePlugins,
        port: int,
        tasks: asyncio.TaskGroup,
        log: ResponseLog,
        chance: Random,
        ticker: MoveTicker | None = None,
    ) -> None:
        self.table_mates = [self]
        """The players at its table, itself included."""
        self.dealt = asyncio.Event()
        """This is set once it has seen its first deal."""
        self._port, self._tasks, self._log, self._chance, self._ticker = port, tasks, log, chance, ticker
        self._plugins = plugins
        self._key = new_key()
        self._socket: ClientConnection
        self._alone = False
        self._state = _Reply()
        self._pending_moves: list[_PendingMove] = []
        self._hint_asked_at = 0.0
        self._next_action: asyncio.Task[None] | None = None

    async def sit_alone(self, game: str) -> None:
        """Opens its own table, against Hard CPUs."""
        self._alone = True
        await self._connect(game)
        await self.send(type="settings", level="hard")
        self._tasks.create_task(self._listen())

    async def sit_with_others(self, **first_message: str) -> str:
        """Hosts, joins or finds a shared table, as the message says, and returns the table's code."""
        code = first_message.get("code")
        await self._connect("table")
        await self.send(**first_message)
        while (reply := await self._receive()).type != ("company" if code else "invitation"):
            if reply.type == "refused":
                raise OSError(f"the server refused a message with {reply.code}")
        self._tasks.create_task(self._listen())
        return code or reply.code

    async def send(self, **message: object) -> None:
        await self._socket.send(msgspec.json.encode(message), text=True)

    async def _connect(self, path: str) -> None:
        url, cookie = f"ws://127.0.0.1:{self._port}/ws/{path}", {"Cookie": f"{COOKIE}={self._key}"}
        self._socket = await connect(
            url, additional_headers=cookie, proxy=None, compression=None, ping_interval=None, max_queue=None
        )

    async def _listen(self) -> None:
        try:
            while True:
                await self._receive()
        finally:
            self._socket.transport.abort()

    async def _receive(self) -> _Reply:
        reply = _decode_reply(await self._socket.recv(decode=False))
        if reply.type == "refused":
            self._log.refusals[reply.code] += 1
        elif reply.type == "hints":
            self._log.seconds["hint"].append(time.monotonic() - self._hint_asked_at)
            self._next_action = self._tasks.create_task(self._follow_hint(reply.moves[0]))
        elif reply.type == "state":
            self._time_moves(reply)
            self._react(reply)
        return reply

    def _time_moves(self, state: _Reply) -> None:
        for move in [it for it in self._pending_moves if it.shows_in(state)]:
            self._pending_moves.remove(move)
            move.unseen_by -= 1
            if not move.unseen_by:
                self._log.seconds["move"].append(time.monotonic() - move.sent)

    def _react(self, state: _Reply) -> None:
        """Drops the action that it had planned and plans another, if the deal has moved on."""
        old, self._state = self._state, state
        if (state.deal, state.turn, state.moved) == (old.deal, old.turn, old.moved):
            return
        self.dealt.set()
        if self._next_action:
            self._next_action.cancel()
        if state.over and state.seat >= 0:
            self._next_action = self._tasks.create_task(self._deal_again(state))
        elif state.scene and state.scene.legal:
            self._next_action = self._tasks.create_task(self._take_turn(self._plugins[state.game].game, state.scene))

    async def _take_turn(self, game: Game, scene: _Scene) -> None:
        if self._ticker:
            await self._ticker.wait()
        elif game.lists_moves and len(scene.legal) == 1:
            await asyncio.sleep(_FORCED_MOVE_S)
        else:
            await asyncio.sleep(self._chance.uniform(*_thinking_s(game, self._state.sealed)))
            if self._alone and self._chance.random() < _HINT_CHANCE:
                self._hint_asked_at = time.monotonic()
                await self.send(type="hint", deal=self._state.deal, turn=self._state.turn)
                return
        # Nobody lets a win go by, and deals would run longer than real ones if these players did.
        await self._move("out" if "out" in scene.legal else game.random_move(scene.hand, scene.legal, self._chance))

    async def _follow_hint(self, move: str) -> None:
        await asyncio.sleep(_READING_HINT_S)
        await self._move(move)

    async def _move(self, move: str) -> None:
        watchers = [self] if self._state.sealed else self.table_mates  # nobody else is told of a secret claim
        pending = _PendingMove(self._state, len(watchers))
        for player in watchers:
            player._pending_moves.append(pending)
        await self.send(type="move", deal=self._state.deal, turn=self._state.turn, move=move)

    async def _deal_again(self, result: _Reply) -> None:
        if not self._ticker:
            self._tasks.create_task(self._read_result(result))
            await asyncio.sleep(self._chance.uniform(*_READING_RESULT_S))
        await self.send(type="new_deal", deal=result.deal)

    async def _read_result(self, result: _Reply) -> None:
        async def ask(name: str) -> _ApiAnswer:
            question = {"deal": result.token, "seat": result.seat}
            return await timed_post(self._port, self._key, f"coach/{name}", question, self._log)

        await ask("verdict")
        if self._chance.random() < _REVIEW_CHANCE:
            await asyncio.sleep(_READING_RESULT_S[0])
            await ask("frames")
            if (await ask("review")).deepens:
                await ask("deepen")


def _thinking_s(game: Game, is_sealed: bool) -> tuple[float, float]:
    """Returns the least and most seconds that a person takes over a choice."""
    if not is_sealed:
        return _THINKING_S
    return _SETTING_A_HAND_S if game.shows_ready else _CLAIMING_S


async def timed_post(port: int, key: str, path: str, question: object, log: ResponseLog) -> _ApiAnswer:
    """Posts a question to /api as the player with this key, and logs the response time and any refusal."""
    began, body = time.monotonic(), msgspec.json.encode(question)
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = ["Host: localhost", f"Cookie: {COOKIE}={key}", "Accept-Encoding: gzip", f"Content-Length: {len(body)}"]
    with closing(writer):
        writer.write("\r\n".join([f"POST /api/{path} HTTP/1.0", *headers, "", ""]).encode() + body)
        head, _, content = (await reader.read()).partition(b"\r\n\r\n")
    log.seconds[path.rpartition("/")[2]].append(time.monotonic() - began)
    answer = msgspec.json.decode(gzip.decompress(content) if b"gzip" in head else content, type=_ApiAnswer)
    if answer.code:
        log.refusals[answer.code] += 1
    return answer
