"""This module compiles a kernel with numba, or loads it from the cache."""

import threading
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any, cast

import numba
import numpy as np
from cachetools import cached
from filelock import FileLock
from numba.core.cgutils import false_bit
from numba.extending import intrinsic, overload, register_jitable

from chieubai.core.deal import Game
from chieubai.engine import kernel_helpers
from chieubai.engine.batch_engine import BatchEngine
from chieubai.engine.kernel import Kernel
from chieubai.engine.kernel_cache import cache_folder, clear, is_intact, write_checksum
from chieubai.engine.kernel_helpers import F

_OPTIONS = {"error_model": "numpy", "_nrt": False}
"""Kernels never allocate, so they can do without reference counts, which would triple their time."""

_one_at_a_time = threading.Lock()


@cached({}, key=lambda package, game: package)
def compile_kernel(package: str, game: Game) -> Kernel:
    """Returns the kernel in that package, fully compiled. A cache that is damaged or unfinished is rebuilt."""
    module = import_module(f"{package}.kernel")
    folder = cache_folder(Path(str(module.__file__)).parent)
    with _one_at_a_time:
        while kernel_helpers.NOT_YET_REGISTERED:
            register_jitable(**_OPTIONS)(kernel_helpers.NOT_YET_REGISTERED.pop())
    if folder is None:
        return _with_all_compiled(module.make_kernel(lambda entry: _jit(entry, None)), game)
    with FileLock(f"{folder}.lock"):
        if not is_intact(folder):
            clear(folder)
        kernel = _with_all_compiled(module.make_kernel(lambda entry: _jit(entry, folder)), game)
        write_checksum(folder)  # even if it was whole: numba adds to it for another kind of CPU
    return kernel


def _jit(entry: F, folder: Path | None) -> F:
    """Wraps one of a kernel's entry points, to be cached in that folder. numba's setting for the folder is global."""
    with _one_at_a_time:
        before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
        try:
            return cast(F, numba.njit(cache=bool(folder), nogil=True, **_OPTIONS)(entry))
        finally:
            numba.config.CACHE_DIR = before


def _with_all_compiled(kernel: Kernel, game: Game) -> Kernel:
    """Calls each of the kernel's functions once, because numba compiles a function when it is first called."""
    deal = game.shuffle("", 0, Random(0))
    kernel.from_view(deal.view(0))
    engine, chance = BatchEngine(kernel, {}), np.random.default_rng(0)
    states = kernel.deal([""], chance)
    engine.critic_features(states)
    engine.guess(states, np.zeros(len(engine.belief_features(states)[1])), chance.random)
    kernel.step(states, engine.observe(states).moves[:1])
    kernel.play_at_random(states, 0)
    engine.outcomes(states)
    return kernel


def _as_instruction(function: Callable[[int], int], emit: Callable[[Any, Any], Any]) -> None:
    """Makes compiled code use one CPU instruction in place of this Python function."""

    def typed(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    instruction = intrinsic(typed)
    overload(function, jit_options=_OPTIONS)(lambda word: lambda word: instruction(word))


_as_instruction(kernel_helpers.bit_count, lambda builder, word: builder.ctpop(word))
_as_instruction(kernel_helpers.lowest_bit, lambda builder, word: builder.cttz(word, false_bit))
_as_instruction(
    kernel_helpers.highest_bit, lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, false_bit))
)
