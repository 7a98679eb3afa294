"""Where slow work is done. A server uses threads; the service only waits for the results."""

from collections.abc import Callable
from typing import Protocol, TypeVar

from chieubai.kit import Kit

T = TypeVar("T")


class Workers(Protocol):
    def prepare(self, game: str) -> None:
        """Someone is about to play this game."""

    async def think(self, game: str, job: Callable[[Kit, float], T]) -> T:
        """For a deal in hand. The job is given the share of full effort to use: 0 if Hard can't search."""

    async def study(self, job: Callable[[], T]) -> T:
        """For reviews and puzzles. No CPU waits for these."""

    async def crunch(self, job: Callable[[], T]) -> T:
        """For long imports and sums. No review waits for these."""

    async def ready_kit(self, game: str) -> Kit:
        """The one that can judge moves now. Its Hard can search if it is compiled."""
