"""This module opens a pool of workers: in this process, on local cores, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, wait
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any, NamedTuple, TypeVar

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.lab.optional_packages import missing_extra

T = TypeVar("T")

_CONNECT_S = 15
_WATCH_S, _REMIND_S = 5, 60
_MOST_ON_WINDOWS = 61

log = logging.getLogger(__name__)


class WorkerPool(NamedTuple):
    """An executor, with how many jobs it can run at once."""

    executor: Executor
    workers: int
    while_waiting: Callable[[], object] = lambda: None
    """Is called every few seconds while a result is awaited. A cluster's pool checks that it still has workers."""

    def result(self, future: Future[T]) -> T:
        """Waits for a job, and returns its result."""
        while not wait([future], _WATCH_S).done:
            self.while_waiting()
        return future.result()


@contextmanager
def open_pool(workers: int, scheduler: str | None) -> Iterator[WorkerPool]:
    """Opens a pool on that Dask scheduler if one is given, and otherwise with so many workers on this computer."""
    if scheduler:
        with _cluster(scheduler) as pool:
            yield pool
    elif workers == 1:
        yield WorkerPool(_InlineExecutor(), 1)
    else:
        processes = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
        executor = ProcessPoolExecutor(processes, multiprocessing.get_context("spawn"), initializer=_start_worker)
        try:
            yield WorkerPool(executor, workers)
        finally:
            executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[WorkerPool]:
    try:
        from distributed import Client, KilledWorker
        from distributed.comm.core import CommClosedError
    except ImportError:
        raise missing_extra("--scheduler needs Dask", "cluster") from None
    try:
        client: Any = Client(address, timeout=_CONNECT_S)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise Refusal(RefusalCode.NO_CLUSTER, f"can't reach a Dask scheduler at {address}: {error}") from None
    threads = partial(_wait_for_threads, client, address)
    for name in ("distributed", "distributed.client", "tornado.application"):  # else a lost scheduler is a traceback
        logging.getLogger(name).setLevel(logging.CRITICAL)
    with client:
        try:
            # Dask runs a lost worker's tasks again. Without pure=False it would also merge calls that look alike.
            yield WorkerPool(client.get_executor(pure=False), threads(), threads)
        except Exception as error:
            if client.status != "running" or isinstance(error, CancelledError | CommClosedError):
                raise _scheduler_lost(address) from None
            if isinstance(error, KilledWorker):
                raise Refusal(RefusalCode.NO_CLUSTER, "workers keep dying on this job; their logs say why") from None
            raise


def _wait_for_threads(client: Any, address: str) -> int:
    """Returns how many threads the cluster has. It waits while there are none, since a cluster may be slow to start."""
    said_at = -inf
    while client.status == "running":
        if found := sum(client.nthreads().values()):
            return int(found)
        if time.monotonic() - said_at > _REMIND_S:
            log.warning("The Dask scheduler at %s has no workers. Waiting for one; Ctrl-C stops.", address)
            said_at = time.monotonic()
        time.sleep(1)
    raise _scheduler_lost(address)


def _scheduler_lost(address: str) -> Refusal:
    return Refusal(RefusalCode.NO_CLUSTER, f"the Dask scheduler at {address} has closed, or can't be reached any more")


class _InlineExecutor(Executor):
    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        future: Future[T] = Future()
        future.set_result(fn(*args, **kwargs))
        return future


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
