"""Tunes the server's process: its garbage collection, its thread switching and its limit on open files."""

import asyncio
import ctypes
import gc
import platform
import sys
import time
from collections.abc import Sized
from contextlib import suppress

from chieubai.core.caches import clear_caches

_CHECK_S, _MIN_INTERVAL_S, _MAX_INTERVAL_S = 1, 3, 600
_MIN_TABLES_TO_TRIM = 20


def tune_process() -> None:
    """Prepares this process to serve. `collect_garbage` must then be run, since automatic collection is off."""
    gc.freeze()
    gc.disable()  # `collect_garbage` does it instead
    sys.setswitchinterval(0.0005)  # the database's thread takes the GIL again after each statement
    raise_file_limit()


def raise_file_limit() -> None:
    """Lets this process hold 20,000 open files, or as many as the system allows."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 20_000 if hard < 0 else min(hard, 20_000)), hard))


async def collect_garbage(tables: Sized) -> None:
    """Collects garbage and returns memory to the system: every ten minutes, and when most tables have closed.

    Play leaves almost no cycles behind, and Python's own schedule would look for them often enough to delay moves.
    """
    peak, collected_at = 0, time.monotonic()
    while True:
        await asyncio.sleep(_CHECK_S)
        peak, since = max(peak, len(tables)), time.monotonic() - collected_at
        emptied = peak >= _MIN_TABLES_TO_TRIM and len(tables) <= peak // 4 and since > _MIN_INTERVAL_S
        if not emptied and since < _MAX_INTERVAL_S:
            continue
        if emptied:
            await asyncio.sleep(_MIN_INTERVAL_S)  # for those that are still closing
            clear_caches()  # their entries lie scattered through memory, and would pin most of it
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
        peak, collected_at = len(tables), time.monotonic()
