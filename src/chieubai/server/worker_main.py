"""The process in which a server's CPUs and its coach think, a thread each. It ends when its line to the server does.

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
from chieubai.kit import Kits
from chieubai.server.compiling import BackgroundCompiler

SIZE_BYTES = 4
"""Each message is its size, and then a pickle."""

_EFFORTS = [1, 0.3, 0.1, 0.03]
_AFFORDABLE = 8
"""Jobs a second at full effort. Search then takes about half of a core."""
_RATE_OVER_S = 5

log = logging.getLogger(__name__)


class Asked(NamedTuple):
    number: int
    game: str | None
    """None for the coach's jobs."""
    job: Callable[..., Any]
    busy: bool


class Answered(NamedTuple):
    number: int
    result: Any
    """A Refusal is to be raised."""
    effort: float | None


HEARTBEAT = Asked(-1, None, bool, False)
"""Is answered in its turn by the CPUs' thread, to show that it still works. Its job is not run."""


def framed(message: Asked | Answered) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(SIZE_BYTES) + data


def effort_for(behind: int, jobs_a_second: float) -> float:
    """The most that will neither keep the jobs behind this one waiting long, nor be too much to keep up."""
    return next((effort for effort in _EFFORTS[behind:] if effort * jobs_a_second <= _AFFORDABLE), 0)


class Thinker:
    def __init__(self, kits: Kits, answer: Callable[[Answered], None]) -> None:
        self._compilers = {name: BackgroundCompiler(kit) for name, kit in kits.items()}
        self._answer = answer
        self._cpus, self._coach = ThreadPoolExecutor(1, "cpus"), ThreadPoolExecutor(1, "coach")
        self._waiting: deque[Asked] = deque()
        self._lately: deque[float] = deque()

    def take(self, asked: Asked) -> None:
        if asked.number == HEARTBEAT.number:
            self._cpus.submit(self._answer, Answered(asked.number, None, None))
        elif asked.game:
            self._compilers[asked.game].start()
            self._waiting.append(asked)
            self._cpus.submit(self._think, self._compilers[asked.game])
        else:
            self._coach.submit(self._study, asked)

    def _think(self, compiler: BackgroundCompiler) -> None:
        asked, now = self._waiting.popleft(), time.monotonic()
        self._lately.append(now)
        while self._lately[0] < now - _RATE_OVER_S:
            self._lately.popleft()
        searches = compiler.ready and not asked.busy  # before the kit is read, since that may change
        effort = effort_for(len(self._waiting), len(self._lately) / _RATE_OVER_S) if searches else 0
        self._answer(Answered(asked.number, _result(asked, compiler.kit, effort), effort))

    def _study(self, asked: Asked) -> None:
        for compiler in self._compilers.values():
            compiler.start()
        kits = {name: compiler.kit for name, compiler in self._compilers.items()}
        self._answer(Answered(asked.number, _result(asked, kits), None))


def _result(asked: Asked, *given: object) -> Any:
    try:
        return asked.job(*given)
    except Refusal as refusal:
        return refusal
    except Exception:
        log.exception("A CPU or the coach met a fault")
        return Refusal(RefusalCode.FAULT, "the server met a fault; its log says more")


def main(line: socket.socket, kits: Kits, low_priority: bool) -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # they reach the server too, which still has jobs to wait for
        signal.signal(stop, signal.SIG_IGN)
    if low_priority:
        with suppress(AttributeError):  # Windows has none
            os.nice(10)
    sys.setswitchinterval(0.001)
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")
    sending = threading.Lock()

    def answer(answered: Answered) -> None:
        with sending, suppress(OSError):
            line.sendall(framed(answered))

    line.setblocking(True)
    thinker, stream = Thinker(kits, answer), line.makefile("rb")
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        while size := stream.read(SIZE_BYTES):
            thinker.take(pickle.loads(stream.read(int.from_bytes(size))))
    os._exit(0)  # without finishing the jobs that nobody is waiting for
