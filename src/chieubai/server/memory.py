"""Keep collections short while tables are busy, and hand memory back when they have closed."""

import asyncio
import ctypes
import gc
import platform
import sys
from collections.abc import Sized
from contextlib import suppress

_LOOK_S = 2
_WORTH_TRIMMING = 20


def tune_process() -> None:
    gc.freeze()
    gc.set_threshold(20_000, 20, 200)  # a full collection of 2,000 connections takes longer than a move may
    sys.setswitchinterval(0.0005)  # the database's thread takes the GIL again after each statement
    raise_file_limit()


def raise_file_limit() -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, 10_000 if hard < 0 else min(hard, 10_000)), hard))


async def trim_when_quiet(tables: Sized) -> None:
    most = 0
    while True:
        await asyncio.sleep(_LOOK_S)
        most = max(most, len(tables))
        if most >= _WORTH_TRIMMING and len(tables) <= most // 4:
            most = len(tables)
            _forget_remembered_answers()
            gc.collect()
            if platform.libc_ver()[0] == "glibc":
                ctypes.CDLL(None).malloc_trim(0)


def _forget_remembered_answers() -> None:
    """The bounded caches. Their entries lie scattered through memory, and would pin most of it."""
    for name, module in list(sys.modules.items()):
        for value in vars(module).values() if name.startswith("chieubai.") else ():
            if hasattr(value, "cache_parameters") and value.cache_parameters()["maxsize"]:
                value.cache_clear()
