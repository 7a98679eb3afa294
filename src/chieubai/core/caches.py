"""Registers the rules' LRU caches, so that an idle server, or a phone between deals, can empty them all at once."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, TypeVar

if TYPE_CHECKING:
    from functools import _lru_cache_wrapper

T = TypeVar("T")

_caches: "list[_lru_cache_wrapper[Any]]" = []


def bounded_cache(size: int) -> "Callable[[Callable[..., T]], _lru_cache_wrapper[T]]":
    """Return a decorator like `lru_cache(size)`, whose cache `clear_caches` will empty."""

    def decorate(function: Callable[..., T]) -> "_lru_cache_wrapper[T]":
        _caches.append(cached := lru_cache(size)(function))
        return cached

    return decorate


def clear_caches() -> None:
    """Empty every cache that `bounded_cache` has made."""
    for cached in _caches:
        cached.cache_clear()
