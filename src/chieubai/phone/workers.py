"""Runs the service's jobs in a browser, which has one thread and no compiler. So Hard never searches there."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from chieubai.plugin import GamePlugin, GamePlugins, PerGame

T = TypeVar("T")

_LOAD_HARD_AFTER_S = 0.5
"""Hard loads after this delay, so that the table first appears and answers what was tapped as it started."""

UnpackHard = Callable[[str, bool], Awaitable[None]]
"""Fetches and unpacks NumPy and one game's weights. It is given the game, and whether a player is waiting."""


class InlineWorkers:
    """Runs each job at once, on the calling thread. `service/workers.py` says what each method is for."""

    busy = False

    def __init__(self, plugins: GamePlugins, unpack_hard: UnpackHard) -> None:
        self._plugins = PerGame(plugins, GamePlugin.without_search)
        self._unpack_hard = unpack_hard
        self._loading: dict[str, asyncio.Task[None]] = {}

    def prepare(self, game: str) -> None:
        if game not in self._loading:
            self._loading[game] = asyncio.create_task(self._load_hard(game))

    async def think(self, game: str, job: Callable[[GamePlugin, float], T], uses_hard: bool = True) -> T:
        if uses_hard:
            await self._unpack_hard(game, True)
        return job(self._plugins[game], 0)

    async def run_coach_job(self, job: Callable[[GamePlugins], T]) -> T:
        for game in self._plugins:
            await self._unpack_hard(game, True)
        return job(self._plugins)

    async def run_long_job(self, job: Callable[[], T]) -> T:
        return job()

    async def _load_hard(self, game: str) -> None:
        await asyncio.sleep(_LOAD_HARD_AFTER_S)
        await self._unpack_hard(game, False)
        if hard := self._plugins[game].hard:
            hard.loaded()
