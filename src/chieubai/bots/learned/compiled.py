"""What the kernels share. A kernel is ordinary Python, which `compiler` can make fast; both give the same answers.

To keep it so, its arrays are int16 or wider, sums are made in float64, and two comparisons are never added together.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])
Array = np.ndarray[Any, Any]

MOST_SEATS = 4
TURN, OVER, SEATS, COINS = range(4)
OWN_FIELDS = COINS + MOST_SEATS

NOT_YET_REGISTERED: list[Callable[..., Any]] = []
"""The marked functions that numba hasn't been told of."""


def compiled(function: F) -> F:
    """Mark a function as one that compiled code may call. It must not allocate."""
    NOT_YET_REGISTERED.append(function)
    return function


def bit_count(word: int) -> int:
    return int(word).bit_count()


def lowest_bit(word: int) -> int:
    return int(word & -word).bit_length() - 1 if word else 64


def highest_bit(word: int) -> int:
    return int(word).bit_length() - 1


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
