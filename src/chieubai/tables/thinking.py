"""Where CPUs think: one thread for all tables, with less effort the busier the server is."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

_EFFORT_BY_QUEUE = [1, 0.3, 0.1, 0.03]
_BUSY = 0.25
"""The share of a core that serving may take before CPUs stop searching."""
_WINDOW_S = 1


class Thinking:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "thinking")
        self._waiting = 0
        self._measured = time.monotonic(), time.thread_time()
        self._serving = 0.0

    async def run(self, think: Callable[[float], T]) -> T:
        """`think` is given the share of its usual effort that can be afforded."""
        now, (then, used) = time.monotonic(), self._measured
        if now - then >= _WINDOW_S:
            self._measured, self._serving = (now, time.thread_time()), (time.thread_time() - used) / (now - then)
        self._waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(lambda: think(self._effort())))
        finally:
            self._waiting -= 1

    def _effort(self) -> float:
        behind = max(0, self._waiting - 1)
        return 0 if behind >= len(_EFFORT_BY_QUEUE) or self._serving > _BUSY else _EFFORT_BY_QUEUE[behind]
