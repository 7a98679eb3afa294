"""Runs one table, carrying out the saves, messages, CPU jobs and timers that it asks for."""

import asyncio
import logging
import time
from collections.abc import Coroutine
from functools import partial
from math import inf
from random import SystemRandom
from typing import Any, Protocol

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.service.advice import advise
from chieubai.service.workers import Workers
from chieubai.store.errors import StaleTable
from chieubai.store.interface import Store
from chieubai.table.commands import (
    Answer,
    Arrive,
    Blocked,
    Command,
    Failed,
    Leave,
    Receive,
    Recheck,
    Refresh,
    Saved,
    Tick,
)
from chieubai.table.effects import Advise, Close, Effect, KeepBlock, Request, Save, ShowScores, Tell, Think, Wake
from chieubai.table.messages import Message, Ping
from chieubai.table.replies import Pong, Refused, Reply, Scoreboard
from chieubai.table.saved import SavedTable
from chieubai.table.table import Table

SCOREBOARD_DEALS = 200
_ADVICE_IN_ORDER_S = 0.5
"""Advice that takes longer is sent when it is ready, and the page's other messages are answered meanwhile."""

log = logging.getLogger(__name__)


class PageConnection(Protocol):
    """The connection to one browser page or bot. Neither method may wait."""

    def send(self, reply: Reply) -> None: ...

    def close(self) -> None: ...


class TableRunner:
    """Gives a `Table` its commands one at a time, and does all the waiting that the table itself can't."""

    def __init__(self, kits: Kits, saved: SavedTable, store: Store, workers: Workers) -> None:
        self.id = saved.id
        self.public = bool(saved.company and saved.company.public)
        self.closed = asyncio.Event()
        """Set once this copy is dropped. A page that was at it must arrive again, at a fresh copy."""
        self._store = store
        self._workers = workers
        self._loop = asyncio.get_running_loop()
        self._epoch = -inf
        self._table = Table(kits, saved, SystemRandom(), self._now())
        self._pages: dict[int, PageConnection] = {}
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._advising: set[asyncio.Task[None]] = set()
        """Hints and checks under way. They go on when the table closes, since the page is still waiting."""
        self._timer: asyncio.TimerHandle | None = None

    @property
    def open(self) -> bool:
        """Whether the table is listed in the lobby, and so runs even with no page."""
        return self._table.open and not self.closed.is_set()

    async def start(self) -> None:
        """Starts a table that runs with no page."""
        await self._submit(Tick())

    async def refresh(self) -> None:
        """Gives a shared table its people's profiles afresh."""
        await self._submit(Refresh(await self._store.profiles_at(self.id)))

    async def recheck(self) -> None:
        """Closes this copy of the table, if the store's has been changed from outside."""
        await self._submit(Recheck())

    async def arrive(self, page: PageConnection, arrival: Arrive) -> None:
        """Lets a page in, or tells it why not and closes it. `arrival.page` must be `id(page)`."""
        self._pages[arrival.page] = page
        self._workers.prepare(self._table.game)
        await self._submit(arrival)

    async def leave(self, page: PageConnection, silent_for: float) -> None:
        """Tells the table that a page has gone, and how long ago it was last heard from."""
        await self._submit(Leave(id(page), silent_for))
        self._pages.pop(id(page), None)

    async def receive(self, page: PageConnection, message: Message) -> None:
        """Handles a page's message, and returns once it has been answered. Slow advice is sent later."""
        if isinstance(message, Ping):
            page.send(Pong())
            return
        try:
            for request in await self._submit(Receive(id(page), message)):
                await self._answer(page, request)
        except Exception as error:
            page.send(Refused.of(self._as_refusal(error)))

    async def close(self) -> None:
        """Drops this copy of the table, once any change under way is saved."""
        async with self._lock:  # never in the middle of a change
            self._stop()

    def _stop(self) -> None:
        self.closed.set()
        self._wake_at(inf)
        for task in self._tasks:
            task.cancel()

    async def _submit(self, command: Command) -> list[Request]:
        return await asyncio.shield(self._run(command))  # a save, once begun, must be followed through

    async def _run(self, command: Command) -> list[Request]:
        """Handles a command, with any saves that follow. Returns the requests to answer outside the table's lock."""
        requests: list[Request] = []
        async with self._lock:
            while not self.closed.is_set():
                try:
                    *effects, last = self._table.handle(command, self._now())
                    requests += self._apply_effects(effects)
                except Exception as error:
                    if isinstance(command, Failed):
                        raise
                    command = Failed(self._as_refusal(error))
                    continue
                if isinstance(last, Wake):
                    self._wake_at(last.at)
                    break
                assert isinstance(last, Save)
                command = await self._save(last)
        return requests

    async def _save(self, request: Save) -> Saved | Failed:
        try:
            await self._store.save(request.change)
        except StaleTable:
            self._stop()
        except Exception as error:
            return Failed(self._as_refusal(error))
        return Saved()

    def _apply_effects(self, effects: list[Effect]) -> list[Request]:
        for effect in effects:
            match effect:
                case Tell(page, reply):
                    self._pages[page].send(reply)
                case Close(page):
                    self._pages[page].close()
                case Think():
                    self._spawn(self._think(effect))
        return [effect for effect in effects if isinstance(effect, Request)]

    async def _answer(self, page: PageConnection, request: Request) -> None:
        match request:
            case Advise():
                self._advising.add(task := self._loop.create_task(self._advise(page, request)))
                task.add_done_callback(self._advising.discard)
                await asyncio.wait([task], timeout=_ADVICE_IN_ORDER_S)
            case ShowScores(before=before):
                deals = await self._store.scoreboard(self.id, before, SCOREBOARD_DEALS)
                page.send(Scoreboard(deals, await self._store.table_ratings(self.id) if self.public else {}))
            case KeepBlock(player, other, name):
                await self._store.block(player, other, name)
                await self._submit(Blocked(player, other))

    async def _advise(self, page: PageConnection, request: Advise) -> None:
        try:
            page.send(await self._workers.think(request.game, partial(advise, request)))
        except Exception as error:
            page.send(Refused.of(self._as_refusal(error)))

    async def _think(self, request: Think) -> None:
        command: Command
        try:
            command = Answer(request.question, await self._workers.think(request.game, request.job))
        except Exception as error:
            command = Failed(self._as_refusal(error))
        await self._run(command)

    def _wake_at(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if at == inf else self._loop.call_later(max(0, at - self._now()), self._tick)

    def _tick(self) -> None:
        self._spawn(self._run(Tick()))

    def _spawn(self, work: Coroutine[Any, Any, Any]) -> None:
        self._tasks.add(task := self._loop.create_task(work))
        task.add_done_callback(self._tasks.discard)

    def _now(self) -> float:
        """Returns Unix time. It keeps up when the computer has slept, but doesn't go back when its clock does."""
        self._epoch = max(self._epoch, time.time() - time.monotonic())
        return self._epoch + time.monotonic()

    def _as_refusal(self, error: Exception) -> Refusal:
        if isinstance(error, Refusal):
            return error
        log.error("Table %d met a fault", self.id, exc_info=error)
        return Refusal(RefusalCode.FAULT, "the server met a fault; its log says more")
