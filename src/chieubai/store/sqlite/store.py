"""A server's store: one file, with a thread that writes and two that read."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.store.sqlite.calls import SqliteCalls
from chieubai.store.sqlite.database import Reader, Writer, empty_log

_LOG_TRIES, _BETWEEN_TRIES_S = 240, 0.5


class SqliteStore(SqliteCalls):
    def __init__(self, path: Path, kits: Kits, clock: Callable[[], float] = time.time) -> None:
        """Makes or upgrades the file, which may need old deals replayed. Raises StoreError."""
        self._path = path
        self._file = Writer(path, {name: kit.game for name, kit in kits.items()})
        self._readers = Reader(path), Reader(path)
        super().__init__(self._file, *self._readers, clock)

    def close(self) -> None:
        for thread in (*self._readers, self._file):  # the last to close folds the log into the file
            thread.close()

    async def check(self) -> None:
        if not await self._file.can_write():
            raise Refusal(RefusalCode.NOT_SAVED, "the server can't save")

    async def erase(self, player: str) -> None:
        """Also empties the write-ahead log, which has old copies of the erased rows."""
        await super().erase(player)
        for _ in range(_LOG_TRIES):
            with self._refusing():
                if await asyncio.to_thread(empty_log, self._path):
                    return
            await asyncio.sleep(_BETWEEN_TRIES_S)
        raise Refusal(
            RefusalCode.NOT_SAVED, "the database's log is in use, perhaps by a backup, and still has the erased data"
        )
