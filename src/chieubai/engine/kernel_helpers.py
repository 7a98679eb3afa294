"""These helpers and constants are shared by every game's kernel.

A kernel is a second copy of a game's rules, on arrays of integers, for search and self-play. It is ordinary Python,
which `compiler.py` can make fast. For both forms to give the same answers, its arrays are int16 or wider, sums are made
in float64, and two comparisons are never added together.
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
"""A state begins with the fields above (COINS has one for each seat). The game's own fields start here."""

NOT_YET_REGISTERED: list[Callable[..., Any]] = []
"""The functions marked `@compiled` that numba hasn't been told of yet."""


def compiled(function: F) -> F:
    """Marks a function as one that compiled code may call. It must not allocate."""
    NOT_YET_REGISTERED.append(function)
    return function


def bit_count(word: int) -> int:
    return int(word).bit_count()


def lowest_bit(word: int) -> int:
    """Returns the index of the lowest bit that is set, or 64 if none is."""
    return int(word & -word).bit_length() - 1 if word else 64


def highest_bit(word: int) -> int:
    """Returns the index of the highest bit that is set, or -1 if none is."""
    return int(word).bit_length() - 1


class FeatureSpan(NamedTuple):
    """The indexes that a group of features takes up in its row."""

    start: int
    end: int


def layout(**widths: int) -> Any:
    """Lays groups of features out in a row, in order. Each name becomes a Span, and `size` is the row's length."""
    ends = list(accumulate(widths.values(), initial=0))
    spans = dict(zip(widths, map(FeatureSpan, ends, ends[1:]), strict=True))
    return namedtuple("Layout", [*spans, "size"])(**spans, size=ends[-1])  # type: ignore[call-arg]


@compiled
def one_hot(row: Array, span: FeatureSpan, index: int) -> None:
    """Sets the span's feature at that index to 1, if the span has one. The row must start as zeros."""
    if 0 <= index < span.end - span.start:
        row[span.start + index] = 1


@compiled
def put(row: Array, span: FeatureSpan, values: tuple[float, ...]) -> None:
    """Writes the values into the span, which they must fill."""
    assert len(values) == span.end - span.start
    for index in range(len(values)):
        row[span.start + index] = values[index]


@compiled
def as_float(value: float) -> float:
    """Converts a number or a bool to a float. numba has no `float()` of a bool."""
    return value * 1.0


@compiled
def pay(state: Array, payer: int, payee: int, amount: int) -> None:
    state[COINS + payer] -= amount
    state[COINS + payee] += amount


@compiled
def next_of(seats: int, after: int) -> int:
    """Returns the first of these seats after that one, or -1. `seats` has a bit for each."""
    later = seats >> after + 1 << after + 1
    return lowest_bit(later) if later else lowest_bit(seats) if seats else -1
