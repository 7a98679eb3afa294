"""The interface to the workers that do the service's slow work.

A server runs CPUs' and the coach's jobs in another process, so those jobs and their results must pickle.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from chieubai.plugin import GamePlugin, GamePlugins

T = TypeVar("T")


class Workers(Protocol):
    """Runs jobs away from the tables. A server and a phone each have their own kind."""

    @property
    def busy(self) -> bool:
        """Whether there is no time to spare for search."""

    def prepare(self, game: str) -> None:
        """Starts loading what a game's CPUs need, because someone is about to play it."""

    async def think(self, game: str, job: Callable[[GamePlugin, float], T], uses_hard: bool = True) -> T:
        """Runs a job for a deal in hand. The job is given the share of full effort to use: 0 if Hard can't search.

        A phone may still be downloading Hard, and only a job that `uses_hard` waits for that.
        """

    async def run_coach_job(self, job: Callable[[GamePlugins], T]) -> T:
        """Runs a job for a review or a puzzle, where no CPU waits for it. Hard can search if it is compiled."""

    async def run_long_job(self, job: Callable[[], T]) -> T:
        """Runs a long import or sum, where no review waits for it."""
