"""The thread that writes. Jobs that arrive together share one commit, and so one wait for the disk."""

import asyncio
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

from chieubai.store.sql.db import Db

T = TypeVar("T")
Job = Callable[[Db], Any]

_GATHER_S, _BUSY_GATHER_S = 0.004, 0.012
_LARGE_BATCH, _MAX_BATCH = 5, 500
"""Numbers of jobs. After a large batch, the writer gathers the next one for longer."""

_Waiting = tuple[Job, asyncio.Future[Any]]
_Done = tuple[asyncio.Future[Any], Any, Exception | None]


class BatchWriter:
    """Runs jobs on one thread, committing together all those that are waiting."""

    def __init__(self, commit: Callable[[Sequence[Job]], list[Any]]) -> None:
        """`commit` runs the jobs in one transaction, and gives their results."""
        self._commit = commit
        self._jobs: SimpleQueue[_Waiting | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._work, name="writer", daemon=True)
        self._thread.start()

    async def run(self, job: Callable[[Db], T]) -> T:
        """Runs a job, and returns once its writes are on the disk. If it raises, none of them are."""
        future: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._jobs.put((job, future))
        return await future

    def close(self) -> None:
        """Finishes the jobs that are waiting, and stops the thread."""
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        done: list[_Done] = []
        while True:
            idle_from = time.monotonic()
            waiting = [self._jobs.get()]
            if time.monotonic() - idle_from < _GATHER_S:  # busy: fewer, larger commits leave more time for the tables
                time.sleep(_GATHER_S if len(done) < _LARGE_BATCH else _BUSY_GATHER_S)
            while not self._jobs.empty() and len(waiting) < _MAX_BATCH:
                waiting.append(self._jobs.get())
            done = self._attempt([job for job in waiting if job and not job[1].cancelled()])
            for loop in {future.get_loop() for future, _, _ in done}:  # waking it once a job would cost far more
                with suppress(RuntimeError):  # it has closed
                    loop.call_soon_threadsafe(_resolve_futures, [each for each in done if each[0].get_loop() is loop])
            if None in waiting:
                return

    def _attempt(self, jobs: list[_Waiting]) -> list[_Done]:
        try:
            results = self._commit([job for job, _ in jobs]) if jobs else []
        except Exception as error:
            if len(jobs) == 1:
                return [(jobs[0][1], None, error)]
            return [done for job in jobs for done in self._attempt([job])]  # so that only the one at fault fails
        return [(future, result, None) for (_, future), result in zip(jobs, results, strict=True)]


def _resolve_futures(done: list[_Done]) -> None:
    for future, result, error in done:
        if error and not future.cancelled():
            future.set_exception(error)
        elif not future.cancelled():
            future.set_result(result)
