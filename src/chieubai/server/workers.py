"""A server's workers: a process for CPUs and the coach, and a thread for long jobs.

A process that dies or misses a deadline is replaced. Jobs change nothing, so its replacement is simply sent them again.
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
from chieubai.kit import Kit, Kits
from chieubai.server.load import LoadMonitor
from chieubai.server.metrics import EFFORT, WORKERS_REPLACED
from chieubai.server.worker_main import HEARTBEAT, Answered, Asked, framed
from chieubai.server.worker_process import WorkerProcess

T = TypeVar("T")

CPU_DEADLINE_S = 5
"""For a CPU's move, a hint or a heartbeat, with its time in the queue. None of them waits for the compiler."""
COACH_DEADLINE_S = 120
"""For one of the coach's jobs, from when its turn comes."""
START_DEADLINE_S = 20
"""For a new process to answer its first heartbeat."""
TICK_S = 0.5
"""Waits are counted in ticks, not read from a clock, so a pause of the whole server is not blamed on the worker."""
_TRIES = 2
"""A job is given up after this many processes have failed with it, since it may be the cause."""
_MAX_DEADLINE_FACTOR, _SETTLED_S = 4, 600
"""Deadlines double, up to this factor, each time that a replacement fails before it has run for so many seconds."""
_RESTART_S = 2

log = logging.getLogger(__name__)


@dataclass
class _Job:
    message: bytes
    for_coach: bool
    answer: asyncio.Future[Answered] = field(default_factory=asyncio.Future)
    waited_s: float = 0
    failures: int = 0


class ProcessWorkers:
    """`service/workers.py` says what each method is for."""

    def __init__(self, kits: Kits) -> None:
        self._kits = kits
        self._process: WorkerProcess | None = None
        self._supervisor: asyncio.Task[None] | None = None
        self._jobs: dict[int, _Job] = {}
        """Those not yet answered, oldest first."""
        self._started = False
        """Whether the present process has answered yet."""
        self._heartbeat_wait_s: float | None = None
        """None while no heartbeat is unanswered."""
        self._late = False
        self._replacing = False
        self._numbers = count()
        self._preparing: dict[str, asyncio.Task[None]] = {}
        self._long_jobs = ThreadPoolExecutor(1, "long jobs")
        self._pressure = LoadMonitor()
        self._stopping = False

    @property
    def busy(self) -> bool:
        return self._pressure.high

    @property
    def stalled(self) -> bool:
        """Whether CPUs can't move just now: the process is halfway to a deadline, or is being replaced."""
        return self._late or self._replacing

    def prepare(self, game: str) -> None:
        async def wake() -> None:
            with suppress(Refusal):
                await self.think(game, _nothing)

        if game not in self._preparing:
            self._preparing[game] = asyncio.create_task(wake())

    async def think(self, game: str, job: Callable[[Kit, float], T]) -> T:
        self._pressure.jobs += 1
        result: T = await self._ask(game, job)
        return result

    async def study(self, job: Callable[[Kits], T]) -> T:
        result: T = await self._ask(None, job)
        return result

    async def crunch(self, job: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._long_jobs.submit(job))

    async def close(self) -> None:
        """Jobs are refused from now on, in a way that makes a page ask again."""
        self._stopping = True
        if self._supervisor:
            self._supervisor.cancel()
            await asyncio.wait([self._supervisor])
        for number in [*self._jobs]:
            self._settle(Answered(number, _stopping(), None))

    async def _ask(self, game: str | None, work: Callable[..., Any]) -> Any:
        if self._stopping:
            raise _stopping()
        number = next(self._numbers)
        job = self._jobs[number] = _Job(framed(Asked(number, game, work, self.busy)), for_coach=game is None)
        if self._process:
            self._process.send(job.message)
        self._supervisor = self._supervisor or asyncio.create_task(self._supervise())
        _, result, effort = await job.answer
        if isinstance(result, Refusal):
            raise result
        if effort is not None:
            EFFORT.observe(effort)
        return result

    def _receive(self, answered: Answered) -> None:
        if answered.number == HEARTBEAT.number:
            self._started, self._replacing, self._heartbeat_wait_s = True, False, None
        else:
            self._settle(answered)

    def _settle(self, answered: Answered) -> None:
        if (job := self._jobs.pop(answered.number, None)) and not job.answer.cancelled():
            job.answer.set_result(answered)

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
            settled = low_priority or time.monotonic() - began > _SETTLED_S
            low_priority, deadline_factor = False, 1 if settled else min(2 * deadline_factor, _MAX_DEADLINE_FACTOR)
            if not self._started:
                await asyncio.sleep(_RESTART_S)

    async def _run_process(self, low_priority: bool, deadline_factor: int) -> str:
        """Starts a process, sends it the unanswered jobs, and watches it. Returns how it failed."""
        self._started, self._heartbeat_wait_s = False, 0
        try:
            with closing(WorkerProcess(self._kits, low_priority, self._receive)) as self._process:
                for message in [framed(HEARTBEAT), *(job.message for job in self._jobs.values())]:
                    self._process.send(message)
                return await self._watch(self._process, deadline_factor)
        except OSError as error:
            return f"could not be started ({error})"
        finally:
            self._process = None

    async def _watch(self, process: WorkerProcess, deadline_factor: int) -> str:
        while True:
            await asyncio.wait([process.connection], timeout=TICK_S)
            if process.connection.done():
                return "has died"
            if self._heartbeat_wait_s is None:
                process.send(framed(HEARTBEAT))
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
        for number, job in [*self._jobs.items()]:
            job.waited_s, job.failures = 0, job.failures + 1
            if job.failures >= _TRIES or job.answer.cancelled():
                self._settle(
                    Answered(number, Refusal(RefusalCode.FAULT, "the server met a fault; its log says more"), None)
                )


def _stopping() -> Refusal:
    return Refusal(RefusalCode.COACH_BUSY, "this server is stopping; ask again")


def _nothing(kit: Kit, effort: float) -> None:
    pass
