"""Where slow work is done. The service only waits for the results.

A server does it in another process, so a job for `think` or `study`, and its result, must be fit to pickle.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from chieubai.kit import Kit, Kits

T = TypeVar("T")


class Workers(Protocol):
    @property
    def busy(self) -> bool:
        """Whether there is no time to spare for search."""

    def prepare(self, game: str) -> None:
        """Someone is about to play this game."""

    async def think(self, game: str, job: Callable[[Kit, float], T]) -> T:
        """For a deal in hand. The job is given the share of full effort to use: 0 if Hard can't search."""

    async def study(self, job: Callable[[Kits], T]) -> T:
        """For reviews and puzzles, which no CPU waits for. A kit's Hard can search if it is compiled."""

    async def crunch(self, job: Callable[[], T]) -> T:
        """For long imports and sums, which no review waits for."""
