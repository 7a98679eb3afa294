"""Starts, talks to and kills one worker process, which runs `worker_main.py`."""

import asyncio
import atexit
import multiprocessing
import pickle
import socket
import threading
from collections.abc import Callable
from contextlib import closing, suppress

from chieubai.plugin import GamePlugins
from chieubai.server import worker_main
from chieubai.server.worker_main import SIZE_BYTES, JobResult


class WorkerProcess:
    """Sends jobs to one worker process, and calls `on_result` with each result that comes back."""

    def __init__(self, plugins: GamePlugins, low_priority: bool, on_result: Callable[[JobResult], None]) -> None:
        """Starts the process. Raises OSError if the system won't."""
        self._socket, worker_end = socket.socketpair()
        with worker_end:
            self._process = multiprocessing.get_context("spawn").Process(
                target=worker_main.main, args=(worker_end, plugins, low_priority)
            )
            self._process.start()
        atexit.register(self._process.kill)  # otherwise Python would wait for it at exit
        self._writer: asyncio.StreamWriter | None = None
        self._unsent: list[bytes] = []
        self.reading = asyncio.create_task(self._read_results(on_result))
        """This task ends when the process dies."""

    @property
    def pid(self) -> int | None:
        return self._process.pid

    def send(self, message: bytes) -> None:
        """Sends an encoded message. It never waits, even if the process has stopped reading."""
        if not self._writer:
            self._unsent.append(message)
        elif not self._writer.is_closing():
            self._writer.write(message)

    def close(self) -> None:
        """Kills the process. A starved one takes a while even to die, so only a thread waits for that."""
        self.reading.cancel()
        if self._writer:
            self._writer.transport.abort()
        self._process.kill()
        atexit.unregister(self._process.kill)
        threading.Thread(target=self._process.join, daemon=True).start()

    async def _read_results(self, on_result: Callable[[JobResult], None]) -> None:
        reader, self._writer = await asyncio.open_connection(sock=self._socket)
        with closing(self._writer), suppress(OSError, EOFError):
            while self._unsent:
                self.send(self._unsent.pop(0))
            while size := int.from_bytes(await reader.readexactly(SIZE_BYTES)):
                on_result(pickle.loads(await reader.readexactly(size)))
