"""Runs the coach's jobs on the workers, fairly between players, and reviews the past deals that have no review."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from chieubai.coach.daily import day_of
from chieubai.coach.review import Judged, ReviewTotals, review, total_review
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins, summaries
from chieubai.record_loader import ReplayedRecord, open_deal
from chieubai.service.fair_queue import FairQueue
from chieubai.service.workers import Workers
from chieubai.store.models import PastDeal
from chieubai.store.store import Store

P = ParamSpec("P")
T = TypeVar("T")

CATCH_UP_DEALS, REVIEWED_AT_ONCE = 200, 10
"""How many of a player's latest deals `catch_up` looks through, and how many it reviews in one call."""


class CoachJobs:
    """The queues for the coach's work, with the games and the store that the coach's requests share."""

    def __init__(self, plugins: GamePlugins, store: Store, workers: Workers) -> None:
        self.plugins = plugins
        self.coached = [game.name for game in summaries(plugins) if game.has_coach]
        self.store = store
        self.workers = workers
        self._queue, self._long_queue = FairQueue(), FairQueue()

    @property
    def today(self) -> int:
        """Today's number, as the daily deal counts days."""
        return day_of(time.time())

    async def run(self, player: str, job: Callable[Concatenate[GamePlugins, P], T], *args: P.args, **_: P.kwargs) -> T:
        """Runs `job(plugins, *args)` in the player's turn. The job must be a module's function, so that it pickles."""
        async with self._queue.take(player):
            result: T = await self.workers.run_coach_job(partial(_with_plugins, job, args))
        return result

    async def run_long(self, player: str, job: Callable[[], T]) -> T:
        """Runs a long import or sum in the player's turn, where no review waits for it."""
        async with self._long_queue.take(player):
            return await self.workers.run_long_job(job)

    async def catch_up(self, player: str) -> int:
        """Reviews some of the deals that ended with no page open to ask. Returns how many are left."""
        waiting = [
            past for past in await self.store.unreviewed_deals(player, CATCH_UP_DEALS) if past.game in self.coached
        ]
        reviewed = 0
        while waiting and reviewed < REVIEWED_AT_ONCE:
            try:
                past = waiting.pop(0)
                await self.store.save_review_totals(
                    past.id, past.seat, await self.run(player, _quick_review_totals, past)
                )
                reviewed += 1
            except Refusal as refusal:  # the reviews so far are still worth showing
                if refusal.code != RefusalCode.BAD_LINK:  # a bad record spoils only its own deal
                    return 0
        return len(waiting)


def review_totals(past: PastDeal, played: ReplayedRecord, judged: Judged) -> ReviewTotals:
    """Adds up a past deal's review. An unfinished deal loses less than a whole one, so it doesn't count for skill."""
    aided = past.aided() if played.deal.over and past.aids is not None else None
    return total_review(played.plugin.require_coach(), judged, aided, past.not_by_player)


def _quick_review_totals(plugins: GamePlugins, past: PastDeal) -> ReviewTotals:
    plugin, _, deal = played = open_deal(plugins, past.record, past.seat)
    return review_totals(past, played, review(plugin.require_coach(), plugin.game, deal, past.seat, praise=False))


def _with_plugins(job: Callable[..., T], args: tuple[Any, ...], plugins: GamePlugins) -> T:
    return job(plugins, *args)
