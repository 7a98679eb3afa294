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
from chieubai.plugin import GamePlugins
from chieubai.service.hints import advise
from chieubai.service.workers import Workers
from chieubai.store.errors import StaleTable
from chieubai.store.store import Store
from chieubai.table.commands import (
    BlockSaved,
    CheckStoredVersion,
    Command,
    CpuAnswered,
    MessageReceived,
    OperationFailed,
    PageConnected,
    PageDisconnected,
    ProfilesChanged,
    SaveSucceeded,
    TimerFired,
)
from chieubai.table.effects import (
    ClosePage,
    Effect,
    PageRequest,
    RunCpuJob,
    SaveBlock,
    SaveChange,
    SendAdvice,
    SendReply,
    SendScoreboard,
    SetTimer,
)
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

    def __init__(self, plugins: GamePlugins, saved: SavedTable, store: Store, workers: Workers) -> None:
        self.id = saved.id
        self.public = bool(saved.room and saved.room.public)
        self.closed = asyncio.Event()
        """Set once this copy is dropped. A page that was at it must arrive again, at a fresh copy."""
        self._store = store
        self._workers = workers
        self._loop = asyncio.get_running_loop()
        self._epoch = -inf
        self._table = Table(plugins, saved, SystemRandom(), self._now())
        self._pages: dict[int, PageConnection] = {}
        self._lock = asyncio.Lock()
        self._tasks: set[asyncio.Task[None]] = set()
        self._advising: set[asyncio.Task[None]] = set()
        """Hints and checks under way. They go on when the table closes, since the page is still waiting."""
        self._timer: asyncio.TimerHandle | None = None
        self._lease_ends = inf

    @property
    def open(self) -> bool:
        """Whether the table is listed in the lobby, and so runs even with no page."""
        return self._table.is_listed and not self.closed.is_set()

    async def start(self) -> None:
        """Starts a table that runs with no page."""
        await self._submit(TimerFired())

    async def refresh(self) -> None:
        """Gives a shared table its people's profiles afresh."""
        await self._submit(ProfilesChanged(await self._store.profiles_at(self.id)))

    async def recheck(self) -> None:
        """Closes this copy of the table, if the store's has been changed from outside."""
        await self._submit(CheckStoredVersion())

    async def arrive(self, page: PageConnection, arrival: PageConnected) -> None:
        """Lets a page in, or tells it why not and closes it. `arrival.page` must be `id(page)`."""
        self._pages[arrival.page] = page
        self._workers.prepare(self._table.game)
        await self._submit(arrival)

    async def leave(self, page: PageConnection, silent_for: float) -> None:
        """Tells the table that a page has gone, and how long ago it was last heard from."""
        await self._submit(PageDisconnected(id(page), silent_for))
        self._pages.pop(id(page), None)

    async def receive(self, page: PageConnection, message: Message) -> None:
        """Handles a page's message, and returns once it has been answered. Slow advice is sent later."""
        if isinstance(message, Ping):
            page.send(Pong())
            return
        try:
            for request in await self._submit(MessageReceived(id(page), message)):
                await self._answer(page, request)
        except Exception as error:
            page.send(Refused.of(self._as_refusal(error)))

    async def close(self) -> None:
        """Drops this copy of the table, once any change under way is saved."""
        async with self._lock:  # never in the middle of a change
            self._stop()

    def renew_lease(self, seconds: float) -> None:
        """Lets this copy of the table run for so much longer. Once a lease has ended, it closes instead of acting.

        A phone uses this, so that no time limit runs out because the phone was asleep.
        """
        if self._may_run():
            self._lease_ends = self._now() + seconds

    def _may_run(self) -> bool:
        if self._now() > self._lease_ends:
            self._stop()
        return not self.closed.is_set()

    def _stop(self) -> None:
        self.closed.set()
        self._wake_at(inf)
        for task in self._tasks:
            task.cancel()

    async def _submit(self, command: Command) -> list[PageRequest]:
        return await asyncio.shield(self._run(command))  # a save, once begun, must be followed through

    async def _run(self, command: Command) -> list[PageRequest]:
        """Handles a command, with any saves that follow. Returns the requests to answer outside the table's lock."""
        requests: list[PageRequest] = []
        async with self._lock:
            while self._may_run():
                try:
                    *effects, last = self._table.handle(command, self._now())
                    requests += self._apply_effects(effects)
                except Exception as error:
                    if isinstance(command, OperationFailed):
                        raise
                    command = OperationFailed(self._as_refusal(error))
                    continue
                if isinstance(last, SetTimer):
                    self._wake_at(last.at)
                    break
                assert isinstance(last, SaveChange)
                command = await self._save(last)
        return requests

    async def _save(self, request: SaveChange) -> SaveSucceeded | OperationFailed:
        try:
            await self._store.save(request.change)
        except StaleTable:
            self._stop()
        except Exception as error:
            return OperationFailed(self._as_refusal(error))
        return SaveSucceeded()

    def _apply_effects(self, effects: list[Effect]) -> list[PageRequest]:
        for effect in effects:
            match effect:
                case SendReply(page, reply):
                    self._pages[page].send(reply)
                case ClosePage(page):
                    self._pages[page].close()
                case RunCpuJob():
                    self._spawn(self._think(effect))
        return [effect for effect in effects if isinstance(effect, PageRequest)]

    async def _answer(self, page: PageConnection, request: PageRequest) -> None:
        match request:
            case SendAdvice():
                self._advising.add(task := self._loop.create_task(self._advise(page, request)))
                task.add_done_callback(self._advising.discard)
                await asyncio.wait([task], timeout=_ADVICE_IN_ORDER_S)
            case SendScoreboard(before=before):
                deals = await self._store.scoreboard(self.id, before, SCOREBOARD_DEALS)
                page.send(Scoreboard(deals, await self._store.table_ratings(self.id) if self.public else {}))
            case SaveBlock(player, other, name):
                await self._store.block(player, other, name)
                await self._submit(BlockSaved(player, other))

    async def _advise(self, page: PageConnection, request: SendAdvice) -> None:
        try:
            page.send(await self._workers.think(request.game, partial(advise, request)))
        except Exception as error:
            page.send(Refused.of(self._as_refusal(error)))

    async def _think(self, request: RunCpuJob) -> None:
        command: Command
        try:
            answer = await self._workers.think(request.game, request.job, request.uses_hard)
            command = CpuAnswered(request.question, answer)
        except Exception as error:
            command = OperationFailed(self._as_refusal(error))
        await self._run(command)

    def _wake_at(self, at: float) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if at == inf else self._loop.call_later(max(0, at - self._now()), self._tick)

    def _tick(self) -> None:
        self._spawn(self._run(TimerFired()))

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
