"""The server's worker threads. The CPUs of all tables share one, and use less effort the busier the server is."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from chieubai.kit import Kit, Kits
from chieubai.server.compiling import BackgroundCompiler
from chieubai.server.metrics import EFFORT

T = TypeVar("T")

_EFFORT_BY_QUEUE = [1, 0.3, 0.1, 0.03]
_BUSY = 0.25
"""The share of a core that serving may take before CPUs stop searching."""
_WINDOW_S = 1


class _Thread:
    def __init__(self, name: str) -> None:
        self.jobs = 0
        """Waiting or running."""
        self._executor = ThreadPoolExecutor(1, name)

    async def run(self, job: Callable[[], T]) -> T:
        self.jobs += 1
        try:
            return await asyncio.wrap_future(self._executor.submit(job))
        finally:
            self.jobs -= 1


class ThreadWorkers:
    """`service/workers.py` says what each method is for."""

    def __init__(self, kits: Kits) -> None:
        self._compilers = {name: BackgroundCompiler(kit) for name, kit in kits.items()}
        self._cpus, self._coach, self._long_jobs = _Thread("cpus"), _Thread("coach"), _Thread("long jobs")
        self._measured = time.monotonic(), time.thread_time()
        self._serving = 0.0

    def prepare(self, game: str) -> None:
        self._compilers[game].start()

    async def ready_kit(self, game: str) -> Kit:
        self.prepare(game)
        return self._compilers[game].kit

    async def think(self, game: str, job: Callable[[Kit, float], T]) -> T:
        now, (then, used) = time.monotonic(), self._measured
        if now - then >= _WINDOW_S:
            self._measured, self._serving = (now, time.thread_time()), (time.thread_time() - used) / (now - then)
        compiler = self._compilers[game]
        compiler.start()

        def run() -> T:
            effort = self._effort() if compiler.ready else 0  # before the kit is read, since that may change
            EFFORT.observe(effort)
            return job(compiler.kit, effort)

        return await self._cpus.run(run)

    async def study(self, job: Callable[[], T]) -> T:
        return await self._coach.run(job)

    async def crunch(self, job: Callable[[], T]) -> T:
        return await self._long_jobs.run(job)

    def _effort(self) -> float:
        behind = max(0, self._cpus.jobs - 1)
        return 0 if behind >= len(_EFFORT_BY_QUEUE) or self._serving > _BUSY else _EFFORT_BY_QUEUE[behind]
