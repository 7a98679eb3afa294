"""Makes players take turns at a worker, so that one with many requests keeps nobody else waiting for long."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chieubai.core.refusal import Refusal, RefusalCode

MAX_WAITING_FOR_A_PLAYER, MAX_WAITING = 100, 2000


class FairQueue:
    """Lets one job of each player's through at a time, since a worker takes its jobs in order."""

    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting = Counter[str]()

    @asynccontextmanager
    async def take(self, player: str) -> AsyncIterator[None]:
        """Waits for the player's turn, and holds it. Refuses if too many jobs are waiting."""
        if self._waiting[player] >= MAX_WAITING_FOR_A_PLAYER or self._waiting.total() >= MAX_WAITING:
            raise Refusal(RefusalCode.COACH_BUSY, "the coach has too many questions just now; try again shortly")
        self._waiting[player] += 1
        try:
            async with self._locks.setdefault(player, asyncio.Lock()):
                yield
        finally:
            self._waiting[player] -= 1
            if not self._waiting[player]:
                del self._waiting[player], self._locks[player]
