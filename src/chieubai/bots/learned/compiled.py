"""What the kernels share: the compiler's settings, and the fields that every state begins with."""

from collections.abc import Callable
from inspect import getfile
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

from chieubai.bots.learned.cache import cache_folder

F = TypeVar("F", bound=Callable[..., Any])
Array = np.ndarray[Any, Any]

MOST_SEATS = 4
TURN, OVER, SEATS, COINS = range(4)
OWN_FIELDS = COINS + MOST_SEATS


def compiled(function: F) -> F:
    """Compiled functions never allocate, so they can do without reference counts, which would triple their time."""
    folder = cache_folder(Path(getfile(function)).parent)
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        return cast(F, numba.njit(cache=bool(folder), nogil=True, error_model="numpy", _nrt=False)(function))
    finally:
        numba.config.CACHE_DIR = before


def _instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(context: Any, word: Any) -> Any:
        return numba.int64(numba.int64), lambda context, builder, signature, args: emit(builder, args[0])

    return cast(Callable[[int], int], intrinsic(typed))


def _no(builder: Any) -> Any:
    return numba.core.cgutils.false_bit


bit_count = _instruction(lambda builder, word: builder.ctpop(word))
lowest_bit = _instruction(lambda builder, word: builder.cttz(word, _no(builder)))
highest_bit = _instruction(lambda builder, word: builder.sub(word.type(63), builder.ctlz(word, _no(builder))))


@compiled
def one_hot(row: Array, at: int, index: int, size: int) -> int:
    """The `put` functions write features into a zeroed row, and return where the next one goes."""
    if 0 <= index < size:
        row[at + index] = 1
    return at + size


@compiled
def put(row: Array, at: int, values: tuple[float, ...]) -> int:
    for index in range(len(values)):
        row[at + index] = values[index]
    return at + len(values)


@compiled
def real(value: float) -> float:
    """numba has no float() of a bool."""
    return value * 1.0
