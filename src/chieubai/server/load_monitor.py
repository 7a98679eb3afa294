"""Decides whether a server is too busy for Hard's search, which would otherwise take all the time that there is."""

import time

import psutil

_WINDOW_S = 2
_FAMILY_JOBS_PER_SECOND = 10
"""Up to this rate the server is taken for a family's computer, whose other work is no reason to weaken Hard."""
_BUSY_LOOP_SHARE = 0.25
"""The server is busy if its event loop uses more than this share of a core."""
_BUSY_MACHINE_SHARE = 0.6
"""It is also busy if more than this share of all cores is in use, since other servers and a database may share them."""


class LoadMonitor:
    """Measures the server's load over short windows. Only the event loop's thread may use it."""

    def __init__(self) -> None:
        self.jobs = 0
        """The caller adds one for each CPU's job."""
        self._began = time.monotonic(), time.thread_time()
        self._high = False

    @property
    def high(self) -> bool:
        """Returns whether the load was high in the last complete window."""
        if (passed := time.monotonic() - self._began[0]) >= _WINDOW_S:
            loop_share, machine_share = (time.thread_time() - self._began[1]) / passed, psutil.cpu_percent() / 100
            cores_busy = loop_share > _BUSY_LOOP_SHARE or machine_share > _BUSY_MACHINE_SHARE
            self._high = cores_busy and self.jobs / passed > _FAMILY_JOBS_PER_SECOND
            self.jobs, self._began = 0, (time.monotonic(), time.thread_time())
        return self._high
