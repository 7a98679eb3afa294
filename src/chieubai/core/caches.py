"""Bounded caches of the rules' answers, which a server empties when it falls quiet, and a phone between deals."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_caches: "list[_lru_cache_wrapper[Any]]" = []


def bounded_cache(size: int) -> "Callable[[Callable[..., T]], _lru_cache_wrapper[T]]":
    """`lru_cache`, known to `clear_caches`."""

    def decorate(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        _caches.append(cached := lru_cache(size)(function))
        return cached

    return decorate


def clear_caches() -> None:
    for cached in _caches:
        cached.cache_clear()
