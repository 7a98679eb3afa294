"""What all of the coach's answers need: work done in turn, and past deals marked."""

import time
from collections.abc import Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec, TypeVar

from chieubai.coach.daily import day_of
from chieubai.coach.review import Judged, ReviewTotals, marks, review
from chieubai.core.refusal import Refusal
from chieubai.kit import Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.fair_queue import FairQueue
from chieubai.service.workers import Workers
from chieubai.store.interface import PastDeal, Store

P = ParamSpec("P")
T = TypeVar("T")

CAUGHT_UP, MARKED_AT_ONCE = 200, 10
"""How far back deals that nobody saw end are marked, and how many of them for one question."""


class CoachJobs:
    def __init__(self, kits: Kits, store: Store, workers: Workers) -> None:
        self.kits = kits
        self.coached = [name for name, kit in kits.items() if kit.coach]
        self.store = store
        self.workers = workers
        self._studying, self._crunching = FairQueue(), FairQueue()

    @property
    def today(self) -> int:
        return day_of(time.time())

    async def study(self, player: str, job: Callable[Concatenate[Kits, P], T], *args: P.args, **_: P.kwargs) -> T:
        """The job is a module's function, which is given the kits and then these."""
        async with self._studying.take(player):
            result: T = await self.workers.study(partial(_with_kits, job, args))
        return result

    async def crunch(self, player: str, job: Callable[[], T]) -> T:
        async with self._crunching.take(player):
            return await self.workers.crunch(job)

    async def catch_up(self, player: str) -> int:
        """ReviewTotals some deals that ended with no page to ask for their review. Returns how many are left."""
        waiting = [past for past in await self.store.unmarked_deals(player, CAUGHT_UP) if past.game in self.coached]
        marked = 0
        while waiting and marked < MARKED_AT_ONCE:
            try:
                past = waiting.pop(0)
                await self.store.keep_marks(past.id, past.seat, await self.study(player, _marked_afresh, past))
                marked += 1
            except Refusal as refusal:  # what has been marked is still worth showing
                if refusal.code != "bad_link":  # which is only this one's record
                    return 0
        return len(waiting)


def marks_of(past: PastDeal, played: Replayed, judged: Judged) -> ReviewTotals:
    """Part of a deal loses less than a whole one, so it says nothing of skill."""
    aided = past.aided() if played.deal.over and past.aids is not None else None
    return marks(played.kit.require_coach(), judged, aided, past.not_by_player)


def _marked_afresh(kits: Kits, past: PastDeal) -> ReviewTotals:
    kit, _, deal = played = open_deal(kits, past.record, past.seat)
    return marks_of(past, played, review(kit.require_coach(), kit.game, deal, past.seat, praise=False))


def _with_kits(job: Callable[..., T], args: tuple[Any, ...], kits: Kits) -> T:
    return job(kits, *args)
