"""Runs a server's slow work: CPUs and the coach in a supervised worker process, and long jobs in a thread.

A process that dies or misses a deadline is replaced. Jobs change nothing, so its replacement is sent them again.

The pools of concurrent.futures, loky and Pebble don't fit. None of them replaces a stopped process, each can leave an
orphan after `kill -9`, and each runs one job at a time in a process, so the coach would need a second one.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, TypeVar

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugin, GamePlugins
from chieubai.server.load_monitor import LoadMonitor
from chieubai.server.metrics import EFFORT, WORKERS_REPLACED
from chieubai.server.worker_main import HEARTBEAT, JobRequest, JobResult, encode_message
from chieubai.server.worker_process import WorkerProcess

T = TypeVar("T")

CPU_DEADLINE_S = 5
"""A CPU's move, a hint or a heartbeat may take this long, queue included. None of them waits for the compiler."""
COACH_DEADLINE_S = 120
"""One of the coach's jobs may take this long, from when its turn comes."""
START_DEADLINE_S = 20
"""A new process has this long to answer its first heartbeat."""
TICK_S = 0.5
"""Waits are counted in ticks, not read from a clock, so a pause of the whole server is not blamed on the worker."""
_MAX_TRIES = 2
"""A job is given up after this many processes have failed with it, since it may be the cause."""
_MAX_DEADLINE_FACTOR, _STABLE_S = 4, 600
"""Deadlines double, up to this factor, each time that a replacement fails before it has run for so many seconds."""
RESTART_S = 2
"""After a process fails to start, the next is started this much later."""

log = logging.getLogger(__name__)


@dataclass
class _Job:
    message: bytes
    for_coach: bool
    answer: asyncio.Future[JobResult] = field(default_factory=asyncio.Future)
    waited_s: float = 0
    failures: int = 0


class ProcessWorkers:
    """Implements `Workers` for a server. `service/workers.py` says what each method is for."""

    def __init__(self, plugins: GamePlugins) -> None:
        self._plugins = plugins
        self._process: WorkerProcess | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._jobs: dict[int, _Job] = {}
        """The unanswered jobs by number, oldest first."""
        self._started = False
        """Whether the present process has answered yet."""
        self._heartbeat_wait_s: float | None = None
        """How long the last heartbeat has waited, or None once it is answered."""
        self._late = False
        self._replacing = False
        self._numbers = count()
        self._preparing: dict[str, asyncio.Task[None]] = {}
        self._long_jobs = ThreadPoolExecutor(1, "long jobs")
        self._load = LoadMonitor()
        self._stopping = False

    @property
    def pid(self) -> int | None:
        """Returns the worker process's id, or None while there is no process."""
        return self._process.pid if self._process else None

    @property
    def busy(self) -> bool:
        return self._load.high

    @property
    def stalled(self) -> bool:
        """Returns whether CPUs can't move just now: the process is halfway to a deadline, or is being replaced."""
        return self._late or self._replacing

    def prepare(self, game: str) -> None:
        async def warm_up() -> None:
            with suppress(Refusal):
                await self.think(game, _do_nothing)

        if game not in self._preparing:
            self._preparing[game] = asyncio.create_task(warm_up())

    async def think(self, game: str, job: Callable[[GamePlugin, float], T], uses_hard: bool = True) -> T:
        self._load.jobs += 1
        result: T = await self._run_job(game, job)
        return result

    async def run_coach_job(self, job: Callable[[GamePlugins], T]) -> T:
        result: T = await self._run_job(None, job)
        return result

    async def run_long_job(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._long_jobs.submit(job))

    async def close(self) -> None:
        """Kills the process. Waiting and later jobs are refused, in a way that makes a page ask again."""
        self._stopping = True
        if self._supervisor:
            self._supervisor.cancel()
            await asyncio.wait([self._supervisor])
        for number in [*self._jobs]:
            self._finish(JobResult(number, _stopping_refusal(), None))

    async def _run_job(self, game: str | None, work: Callable[..., Any]) -> Any:
        if self._stopping:
            raise _stopping_refusal()
        number = next(self._numbers)
        job = self._jobs[number] = _Job(
            encode_message(JobRequest(number, game, work, self.busy)), for_coach=game is None
        )
        if self._process:
            self._process.send(job.message)
        self._supervisor = self._supervisor or asyncio.create_task(self._supervise())
        _, result, effort = await job.answer
        if isinstance(result, Refusal):
            raise result
        if effort is not None:
            EFFORT.observe(effort)
        return result

    def _receive(self, result: JobResult) -> None:
        if result.number == HEARTBEAT.number:
            self._started, self._replacing, self._heartbeat_wait_s = True, False, None
        else:
            self._finish(result)

    def _finish(self, result: JobResult) -> None:
        if (job := self._jobs.pop(result.number, None)) and not job.answer.cancelled():
            job.answer.set_result(result)

    async def _supervise(self) -> None:
        """Keeps a process running until the server stops.

        The first has a low priority, so that no person's move waits for a core while Hard searches. That may be what
        starves it, so its replacements don't. If they fail too the machine is slow, and deadlines are stretched.
        """
        low_priority, deadline_factor = True, 1
        while True:
            began = time.monotonic()
            cause = await self._run_process(low_priority, deadline_factor)
            log.error("The process that CPUs think in %s. Another will be started.", cause)
            WORKERS_REPLACED.inc()
            self._replacing, self._late = True, False
            self._count_failures()
            stable = low_priority or time.monotonic() - began > _STABLE_S
            low_priority, deadline_factor = False, 1 if stable else min(2 * deadline_factor, _MAX_DEADLINE_FACTOR)
            if not self._started:
                await asyncio.sleep(RESTART_S)

    async def _run_process(self, low_priority: bool, deadline_factor: int) -> str:
        """Starts a process, sends it the unanswered jobs, and watches it. Returns how it failed."""
        self._started, self._heartbeat_wait_s = False, 0
        try:
            with closing(WorkerProcess(self._plugins, low_priority, self._receive)) as self._process:
                for message in [encode_message(HEARTBEAT), *(job.message for job in self._jobs.values())]:
                    self._process.send(message)
                return await self._watch(self._process, deadline_factor)
        except OSError as error:
            return f"could not be started ({error})"
        finally:
            self._process = None

    async def _watch(self, process: WorkerProcess, deadline_factor: int) -> str:
        """Sends heartbeats until the process dies or misses a deadline, and returns which happened."""
        while True:
            await asyncio.wait([process.reading], timeout=TICK_S)
            if process.reading.done():
                return "has died"
            if self._heartbeat_wait_s is None:
                process.send(encode_message(HEARTBEAT))
                self._heartbeat_wait_s = 0
            else:
                self._heartbeat_wait_s += TICK_S
            cpu_wait_s, coach_wait_s = self._count_waits() if self._started else (0, 0)
            cpu_wait_s = max(cpu_wait_s, self._heartbeat_wait_s)
            deadline_s = CPU_DEADLINE_S if self._started else START_DEADLINE_S
            self._late = cpu_wait_s > deadline_s / 2
            if cpu_wait_s > deadline_s * deadline_factor:
                return f"gave no answer in {deadline_s * deadline_factor} s"
            if coach_wait_s > COACH_DEADLINE_S * deadline_factor:
                return f"spent over {COACH_DEADLINE_S * deadline_factor} s on one of the coach's jobs"

    def _count_waits(self) -> tuple[float, float]:
        """Adds a tick to the waits that count, and returns the longest for a CPU and for the coach."""
        cpus = [job for job in self._jobs.values() if not job.for_coach]
        coach = [job for job in self._jobs.values() if job.for_coach][:1]  # the rest are waiting for their turn
        for job in cpus + coach:
            job.waited_s += TICK_S
        return cpus[0].waited_s if cpus else 0, coach[0].waited_s if coach else 0

    def _count_failures(self) -> None:
        """Charges a failure to each unanswered job, and refuses those that have had their last try."""
        for number, job in [*self._jobs.items()]:
            job.waited_s, job.failures = 0, job.failures + 1
            if job.failures >= _MAX_TRIES or job.answer.cancelled():
                self._finish(
                    JobResult(number, Refusal(RefusalCode.FAULT, "the server met a fault; its log says more"), None)
                )


def _stopping_refusal() -> Refusal:
    return Refusal(RefusalCode.COACH_BUSY, "this server is stopping; ask again")


def _do_nothing(plugin: GamePlugin, effort: float) -> None:
    pass
