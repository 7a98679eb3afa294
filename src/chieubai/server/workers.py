"""The server's end of its workers: the process in `thinker.py`, and a thread for long jobs."""

import asyncio
import atexit
import logging
import multiprocessing
import pickle
import socket
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count
from typing import Any, TypeVar

from chieubai.game.refusal import Refusal
from chieubai.kit import Kit, Kits
from chieubai.server import thinker
from chieubai.server.metrics import EFFORT
from chieubai.server.pressure import Pressure
from chieubai.server.thinker import SIZE_BYTES, Answered, Asked, framed

T = TypeVar("T")

log = logging.getLogger(__name__)


class _Line:
    """To one process."""

    def __init__(self, kits: Kits) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            self._process = multiprocessing.get_context("spawn").Process(target=thinker.main, args=(theirs, dict(kits)))
            self._process.start()
        atexit.register(self._process.kill)  # or Python would wait for it
        self._waiting: dict[int, asyncio.Future[Answered]] = {}
        self._opening = asyncio.ensure_future(asyncio.open_connection(sock=ours))
        self.listening = asyncio.create_task(self._listen())

    async def ask(self, asked: Asked) -> Answered:
        message = framed(asked)
        answer = self._waiting[asked.number] = asyncio.Future[Answered]()
        _, writer = await asyncio.shield(self._opening)
        if not writer.is_closing():
            writer.write(message)
        return await answer

    async def _listen(self) -> None:
        try:
            reader, writer = await asyncio.shield(self._opening)
            with closing(writer), suppress(OSError, EOFError):
                while size := int.from_bytes(await reader.readexactly(SIZE_BYTES)):
                    self._settle(pickle.loads(await reader.readexactly(size)))
            log.error("The process that CPUs think in has died. Another will be started.")
        finally:
            self._process.kill()
            self._process.join()
            for number in [*self._waiting]:
                self._settle(Answered(number, Refusal("fault", "the server met a fault; its log says more"), None))

    def _settle(self, answered: Answered) -> None:
        if not (answer := self._waiting.pop(answered.number)).cancelled():
            answer.set_result(answered)


class ProcessWorkers:
    """`service/workers.py` says what each method is for."""

    def __init__(self, kits: Kits) -> None:
        self._kits = kits
        self._line: _Line | None = None
        self._numbers = count()
        self._preparing: dict[str, asyncio.Task[None]] = {}
        self._long_jobs = ThreadPoolExecutor(1, "long jobs")
        self._pressure = Pressure()
        self._stopping = False

    @property
    def busy(self) -> bool:
        return self._pressure.high

    def prepare(self, game: str) -> None:
        async def wake() -> None:
            with suppress(Refusal):
                await self.think(game, _nothing)

        if game not in self._preparing:
            self._preparing[game] = asyncio.create_task(wake())

    async def think(self, game: str, job: Callable[[Kit, float], T]) -> T:
        self._pressure.jobs += 1
        result: T = await self._ask(game, job)
        return result

    async def study(self, job: Callable[[Kits], T]) -> T:
        result: T = await self._ask(None, job)
        return result

    async def crunch(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._long_jobs.submit(job))

    async def close(self) -> None:
        """Jobs are refused from now on, in a way that makes a page ask again."""
        self._stopping = True
        if self._line:
            await asyncio.sleep(0)  # a task that hasn't begun can't tidy up
            self._line.listening.cancel()
            await asyncio.wait([self._line.listening])

    async def _ask(self, game: str | None, job: Callable[..., Any]) -> Any:
        if not self._stopping:
            if not self._line or self._line.listening.done():
                self._line = _Line(self._kits)
            _, result, effort = await self._line.ask(Asked(next(self._numbers), game, job, self.busy))
        if self._stopping:
            raise Refusal("coach_busy", "this server is stopping; ask again")
        if isinstance(result, Refusal):
            raise result
        if effort is not None:
            EFFORT.observe(effort)
        return result


def _nothing(kit: Kit, effort: float) -> None:
    pass
