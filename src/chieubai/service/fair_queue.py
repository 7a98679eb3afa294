"""Players take turns at the coach's workers, so that one with many questions keeps nobody else waiting for long."""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from chieubai.core.refusal import Refusal, RefusalCode

MAX_WAITING_FOR_A_PLAYER, MAX_WAITING = 100, 2000


class FairQueue:
    """A worker takes jobs in order, so it is given only one of each player's at a time."""

    def __init__(self) -> None:
        self._locks: dict[str, asyncio.Lock] = {}
        self._waiting = Counter[str]()

    @asynccontextmanager
    async def take(self, player: str) -> AsyncIterator[None]:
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
