"""Runs the service's jobs in a browser, which has one thread and no compiler. So Hard never searches there."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from chieubai.plugin import GamePlugin, GamePlugins, PerGame

T = TypeVar("T")

_LOAD_HARD_AFTER_S = 0.5
"""Hard loads after this delay, so that the table first appears and answers what was tapped as it started."""


class InlineWorkers:
    """Runs each job at once, on the calling thread. `service/workers.py` says what each method is for."""

    busy = False

    def __init__(self, plugins: GamePlugins, numpy_unpacked: Callable[[], Awaitable[None]]) -> None:
        self._plugins = PerGame(plugins, GamePlugin.without_search)
        self._numpy_unpacked = numpy_unpacked
        self._loading: dict[str, asyncio.Task[None]] = {}

    def prepare(self, game: str) -> None:
        if game not in self._loading:
            self._loading[game] = asyncio.create_task(self._load_hard(game))

    async def think(self, game: str, job: Callable[[GamePlugin, float], T]) -> T:
        return await self.run_coach_job(lambda plugins: job(plugins[game], 0))

    async def run_coach_job(self, job: Callable[[GamePlugins], T]) -> T:
        await self._numpy_unpacked()
        return job(self._plugins)

    async def run_long_job(self, job: Callable[[], T]) -> T:
        return job()

    async def _load_hard(self, game: str) -> None:
        await asyncio.sleep(_LOAD_HARD_AFTER_S)
        await self.think(game, lambda plugin, effort: plugin.hard and plugin.hard.loaded())
