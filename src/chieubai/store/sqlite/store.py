"""A server's store: one file, with a thread that writes and two that read."""

import time
from collections.abc import Callable
from pathlib import Path

from chieubai.game.refusal import Refusal
from chieubai.kit import Kits
from chieubai.store.sqlite.calls import SqliteCalls
from chieubai.store.sqlite.database import Reader, Writer


class SqliteStore(SqliteCalls):
    def __init__(self, path: Path, kits: Kits, clock: Callable[[], float] = time.time) -> None:
        """Makes or upgrades the file, which may need old deals replayed. Raises Unusable."""
        self._file = Writer(path, {name: kit.game for name, kit in kits.items()})
        self._readers = Reader(path), Reader(path)
        super().__init__(self._file, *self._readers, clock)

    def close(self) -> None:
        for thread in (*self._readers, self._file):  # the last to close folds the log into the file
            thread.close()

    async def check(self) -> None:
        if not await self._file.can_write():
            raise Refusal("not_saved", "the server can't save")
