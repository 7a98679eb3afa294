"""Keep collections rare while tables are busy, and hand memory back when they have closed."""

import asyncio
import ctypes
import gc
import platform
import sys
import time
from collections.abc import Sized
from contextlib import suppress

from chieubai.core.caches import clear_caches

_LOOK_S, _LEAST_BETWEEN_S, _WHOLE_S = 1, 3, 600
_WORTH_TRIMMING = 20


def tune_process() -> None:
    gc.freeze()
    gc.disable()  # `collect_garbage` does it instead
    sys.setswitchinterval(0.0005)  # the database's thread takes the GIL again after each statement
    raise_file_limit()


def raise_file_limit() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 20_000 if hard < 0 else min(hard, 20_000)), hard))


async def collect_garbage(tables: Sized) -> None:
    """Seldom, and when most tables have closed.

    Play leaves almost no cycles behind, and Python's own schedule would look for them often enough to delay moves.
    """
    most, whole_at = 0, time.monotonic()
    while True:
        await asyncio.sleep(_LOOK_S)
        most, since = max(most, len(tables)), time.monotonic() - whole_at
        emptied = most >= _WORTH_TRIMMING and len(tables) <= most // 4 and since > _LEAST_BETWEEN_S
        if not emptied and since < _WHOLE_S:
            continue
        if emptied:
            await asyncio.sleep(_LEAST_BETWEEN_S)  # for those that are still closing
            clear_caches()  # their entries lie scattered through memory, and would pin most of it
        gc.collect()
        if platform.libc_ver()[0] == "glibc":
            ctypes.CDLL(None).malloc_trim(0)
        most, whole_at = len(tables), time.monotonic()
