"""Runs inside the worker process, where the coach, and each game's CPUs, think on a thread of their own.

In the server's own process they would hold the GIL, and every table would wait for them.
"""

import logging
import os
import pickle
import signal
import socket
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, NamedTuple

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugin, GamePlugins, PerGame
from chieubai.server.background_compiler import BackgroundCompiler

SIZE_BYTES = 4
"""Each message is its size in this many bytes, and then a pickle."""

_EFFORTS = [1, 0.3, 0.1, 0.03]
_FULL_JOBS_PER_SECOND = 8
"""The worker can afford this many jobs a second at full effort. Search then takes about half of a core."""
_RATE_WINDOW_S = 5

log = logging.getLogger(__name__)


class JobRequest(NamedTuple):
    """Asks the worker process to run a job."""

    number: int
    game: str | None
    """It is None for the coach's jobs."""
    job: Callable[..., Any]
    busy: bool
    """Whether the server is too busy for search."""


class JobResult(NamedTuple):
    """Answers the `JobRequest` of the same number."""

    number: int
    value: Any
    """What the job returned, or a Refusal for the server to raise."""
    effort: float | None


HEARTBEAT = JobRequest(-1, None, bool, False)
"""The process answers this at once, to show that it still works. Its job is not run."""


def encode_message(message: JobRequest | JobResult) -> bytes:
    """Returns a message as it is sent between the server and the worker process."""
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(SIZE_BYTES) + data


def effort_for(behind: int, jobs_per_second: float) -> float:
    """Returns the highest search effort that keeps up with the rate of jobs, and won't delay those `behind`."""
    return next((effort for effort in _EFFORTS[behind:] if effort * jobs_per_second <= _FULL_JOBS_PER_SECOND), 0)


class JobRunner:
    """Gives the coach and each game a thread, so that no CPU waits for the coach or for another game's CPUs."""

    def __init__(self, plugins: GamePlugins, send: Callable[[JobResult], None]) -> None:
        self._plugins, self._compilers = plugins, PerGame(plugins, BackgroundCompiler)
        self._send = send
        self._cpus = {name: ThreadPoolExecutor(1, name) for name in plugins}
        self._coach = ThreadPoolExecutor(1, "coach")
        self._waiting = {name: deque[JobRequest]() for name in plugins}
        self._recent_jobs: deque[float] = deque()

    def submit(self, request: JobRequest) -> None:
        """Queues a job on its thread. Its result is sent when it is done."""
        if request.number == HEARTBEAT.number:
            self._send(JobResult(request.number, None, None))
        elif request.game:
            self._compilers[request.game].start()
            self._waiting[request.game].append(request)
            self._recent_jobs.append(now := time.monotonic())
            while self._recent_jobs[0] < now - _RATE_WINDOW_S:
                self._recent_jobs.popleft()
            self._cpus[request.game].submit(
                self._run_cpu_job, self._compilers[request.game], self._waiting[request.game]
            )
        else:
            self._coach.submit(self._run_coach_job, request)

    def _run_cpu_job(self, compiler: BackgroundCompiler, waiting: deque[JobRequest]) -> None:
        request = waiting.popleft()
        searches = compiler.ready and not request.busy  # before the plugin is read, since that may change
        effort = effort_for(len(waiting), len(self._recent_jobs) / _RATE_WINDOW_S) if searches else 0
        self._send(JobResult(request.number, _run(request, compiler.plugin, effort), effort))

    def _run_coach_job(self, request: JobRequest) -> None:
        plugins = PerGame(self._plugins, self._plugin_in_use)
        self._send(JobResult(request.number, _run(request, plugins), None))

    def _plugin_in_use(self, plugin: GamePlugin) -> GamePlugin:
        """Starts compiling a game that the coach has asked for, and returns the plugin that can play now."""
        (compiler := self._compilers[plugin.game.name]).start()
        return compiler.plugin


def _run(request: JobRequest, *args: object) -> Any:
    try:
        return request.job(*args)
    except Refusal as refusal:
        return refusal
    except Exception:
        log.exception("A CPU or the coach met a fault")
        return Refusal(RefusalCode.FAULT, "the server met a fault; its log says more")


def main(connection: socket.socket, plugins: GamePlugins, low_priority: bool) -> None:
    """Runs the jobs that arrive on the connection. The process exits when that closes, so it is never an orphan."""
    for stop in (signal.SIGINT, signal.SIGTERM):  # they reach the server too, which still has jobs to wait for
        signal.signal(stop, signal.SIG_IGN)
    if low_priority:
        with suppress(AttributeError):  # Windows has none
            os.nice(10)
    sys.setswitchinterval(0.001)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    send_lock = threading.Lock()

    def send(result: JobResult) -> None:
        with send_lock, suppress(OSError):
            connection.sendall(encode_message(result))

    connection.setblocking(True)
    runner, stream = JobRunner(plugins, send), connection.makefile("rb")
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while size := stream.read(SIZE_BYTES):
            runner.submit(pickle.loads(stream.read(int.from_bytes(size))))
    os._exit(0)  # without finishing the jobs that nobody is waiting for
