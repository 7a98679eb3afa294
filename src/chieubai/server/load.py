"""Whether a server is too busy for search, which would otherwise take all the time that there is."""

import time

import psutil

_WINDOW_S = 2
_FEW_JOBS_A_SECOND = 10
"""Below this it is a family's computer, and whatever else that is doing is no reason to weaken Hard."""
_SERVING, _MACHINE = 0.25, 0.6
"""Of a core, for the event loop; and of all the cores, since other servers and a database may share them."""


class LoadMonitor:
    """For the event loop's thread."""

    def __init__(self) -> None:
        self.jobs = 0
        self._began = time.monotonic(), time.thread_time()
        self._high = False

    @property
    def high(self) -> bool:
        if (passed := time.monotonic() - self._began[0]) >= _WINDOW_S:
            serving, machine = (time.thread_time() - self._began[1]) / passed, psutil.cpu_percent() / 100
            self._high = self.jobs / passed > _FEW_JOBS_A_SECOND and (serving > _SERVING or machine > _MACHINE)
            self.jobs, self._began = 0, (time.monotonic(), time.thread_time())
        return self._high
