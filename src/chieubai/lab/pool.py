"""Where work runs: in this process, on local cores, or on a Dask cluster. All three are one Executor."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from chieubai.game.refusal import Refusal
from chieubai.lab.extras import missing_extra

T = TypeVar("T")

_CONNECT_S = 15


class Pool(NamedTuple):
    executor: Executor
    workers: int


@contextmanager
def open_pool(workers: int, scheduler: str | None) -> Iterator[Pool]:
    if scheduler:
        with _cluster(scheduler) as pool:
            yield pool
    elif workers == 1:
        yield Pool(_Here(), 1)
    else:
        executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), initializer=_start_worker)
        try:
            yield Pool(executor, workers)
        finally:
            executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client
    except ImportError:
        raise missing_extra("--scheduler needs Dask", "cluster") from None
    try:
        client: Any = Client(address, timeout=_CONNECT_S)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refusal("no_cluster", f"can't reach a Dask scheduler at {address}: {error}") from None
    with client:
        # Dask runs a lost worker's tasks again. Without pure=False it would also merge calls that look alike.
        yield Pool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())))


class _Here(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
