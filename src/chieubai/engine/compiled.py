"""What the kernels share. A kernel is ordinary Python, which `compiler` can make fast; both give the same answers.

To keep it so, its arrays are int16 or wider, sums are made in float64, and two comparisons are never added together.
"""

from collections import namedtuple
from collections.abc import Callable
from itertools import accumulate
from typing import Any, NamedTuple, TypeVar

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


class Span(NamedTuple):
    """Where some features stand in their row."""

    start: int
    end: int


def layout(**widths: int) -> Any:
    """The features of a row, in order. Each name becomes its Span, and `size` is the row's length."""
    ends = list(accumulate(widths.values(), initial=0))
    spans = dict(zip(widths, map(Span, ends, ends[1:]), strict=True))
    return namedtuple("Layout", [*spans, "size"])(**spans, size=ends[-1])  # type: ignore[call-arg]


@compiled
def one_hot(row: Array, span: Span, index: int) -> None:
    """This and `put` write into a zeroed row."""
    if 0 <= index < span.end - span.start:
        row[span.start + index] = 1


@compiled
def put(row: Array, span: Span, values: tuple[float, ...]) -> None:
    assert len(values) == span.end - span.start
    for index in range(len(values)):
        row[span.start + index] = values[index]


@compiled
def real(value: float) -> float:
    """numba has no float() of a bool."""
    return value * 1.0
