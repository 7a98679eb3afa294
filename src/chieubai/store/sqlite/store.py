"""A server's store: one file, with a thread that writes and two that read."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins, PerGame
from chieubai.store.sqlite.connections import Reader, Writer, empty_log
from chieubai.store.sqlite.errors import SQLITE_ERRORS
from chieubai.store.store import Store

_LOG_TRIES, _BETWEEN_TRIES_S = 240, 0.5


class SqliteStore(Store):
    """The store of a server that runs alone."""

    def __init__(self, path: Path, plugins: GamePlugins, clock: Callable[[], float] = time.time) -> None:
        """Creates or upgrades the file, which may need old deals replayed. Raises StoreError."""
        self._path = path
        self._writer = Writer(path, PerGame(plugins, lambda plugin: plugin.game))
        self._readers = Reader(path), Reader(path)
        super().__init__(
            {"write": self._writer, "read": self._readers[0], "slow_read": self._readers[1]}, SQLITE_ERRORS, clock
        )

    def close(self) -> None:
        for thread in (*self._readers, self._writer):  # the last to close folds the log into the file
            thread.close()

    async def check(self) -> None:
        if not await self._writer.can_write():
            raise Refusal(RefusalCode.NOT_SAVED, "the server can't save")

    async def erase(self, player: str) -> None:
        """Erases the player, and then empties the write-ahead log, which has old copies of the erased rows."""
        await super().erase(player)
        for _ in range(_LOG_TRIES):
            with self._errors_as_refusals():
                if await asyncio.to_thread(empty_log, self._path):
                    return
            await asyncio.sleep(_BETWEEN_TRIES_S)
        raise Refusal(
            RefusalCode.NOT_SAVED, "the database's log is in use, perhaps by a backup, and still has the erased data"
        )
