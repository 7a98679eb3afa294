"""The server's handle on one worker process, which runs `worker_main.py`."""

import asyncio
import atexit
import multiprocessing
import pickle
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from chieubai.kit import Kits
from chieubai.server import worker_main
from chieubai.server.worker_main import SIZE_BYTES, Answered


class WorkerProcess:
    def __init__(self, kits: Kits, low_priority: bool, on_answer: Callable[[Answered], None]) -> None:
        """Starts the process. Raises OSError if the system won't."""
        self._socket, theirs = socket.socketpair()
        with theirs:
            self._process = multiprocessing.get_context("spawn").Process(
                target=worker_main.main, args=(theirs, dict(kits), low_priority)
            )
            self._process.start()
        atexit.register(self._process.kill)  # or Python would wait for it
        self._writer: asyncio.StreamWriter | None = None
        self._unsent: list[bytes] = []
        self.connection = asyncio.create_task(self._read_answers(on_answer))
        """Done once the process has died."""

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def send(self, message: bytes) -> None:
        """Never waits, even if the process has stopped reading."""
        if not self._writer:
            self._unsent.append(message)
        elif not self._writer.is_closing():
            self._writer.write(message)

    def close(self) -> None:
        """Kills the process. A starved one takes a while even to die, so only a thread waits for that."""
        self.connection.cancel()
        if self._writer:
            self._writer.transport.abort()
        self._process.kill()
        atexit.unregister(self._process.kill)
        threading.Thread(target=self._process.join, daemon=True).start()

    async def _read_answers(self, on_answer: Callable[[Answered], None]) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._socket)
        with closing(self._writer), suppress(OSError, EOFError):
            while self._unsent:
                self.send(self._unsent.pop(0))
            while size := int.from_bytes(await reader.readexactly(SIZE_BYTES)):
                on_answer(pickle.loads(await reader.readexactly(size)))
