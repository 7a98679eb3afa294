"""What all of the coach's answers need: deals opened, work done in turn, and past deals marked."""

import time
from collections.abc import Callable

from chieubai.coach.daily import day_of
from chieubai.coach.facts import Coach
from chieubai.coach.review import Judged, marks, review
from chieubai.game.deal import by_game_name
from chieubai.game.links import unpack
from chieubai.game.refusal import Refusal
from chieubai.kit import Kits
from chieubai.records import Replayed, open_deal
from chieubai.service.question import Question
from chieubai.service.turns import Turns
from chieubai.service.workers import Workers
from chieubai.store.interface import PastDeal, Store

CAUGHT_UP, MARKED_AT_ONCE = 200, 10
"""How far back deals that nobody saw end are marked, and how many of them for one question."""


class Desk:
    def __init__(self, kits: Kits, store: Store, workers: Workers, clock: Callable[[], float] = time.time) -> None:
        self.kits = kits
        self.store = store
        self._workers = workers
        self._clock = clock
        self.study = Turns(lambda job: workers.study(job)).run
        self.crunch = Turns(lambda job: workers.crunch(job)).run

    @property
    def today(self) -> int:
        return day_of(self._clock())

    async def coach(self, game: str) -> Coach:
        return (await self._workers.ready_kit(by_game_name(self.kits, game).game.name)).require_coach()

    async def open(self, player: str, question: Question) -> Replayed:
        return await self.study(player, lambda: open_deal(self.kits, unpack(question.deal), question.seat))

    async def review(self, player: str, played: Replayed, seat: int, praise: bool = False) -> Judged:
        coach = await self.coach(played.kit.game.name)
        return await self.study(player, lambda: review(coach, played.kit.game, played.deal, seat, 0, praise))

    async def mark(self, past: PastDeal, played: Replayed, judged: Judged) -> None:
        """Part of a deal loses less than a whole one, so it says nothing of skill."""
        aids = [aid for aid in past.aids or () if aid.seat == past.seat]
        aided = {aid.move for aid in aids} if played.deal.over and past.aids is not None else None
        found = marks(played.kit.require_coach(), judged, aided, {aid.move for aid in aids if aid.kind == "cpu"})
        await self.store.keep_marks(past.id, past.seat, found)

    async def catch_up(self, player: str) -> int:
        """Marks some deals that ended with no page to ask for their review. Returns how many are left."""
        coached = {name for name, kit in self.kits.items() if kit.coach}
        waiting = [past for past in await self.store.unmarked_deals(player, CAUGHT_UP) if past.game in coached]
        marked = 0
        while waiting and marked < MARKED_AT_ONCE:
            try:
                await self._mark_afresh(player, waiting.pop(0))
                marked += 1
            except Refusal as refusal:  # what has been marked is still worth showing
                if refusal.code != "bad_link":  # which is only this one's record
                    return 0
        return len(waiting)

    async def _mark_afresh(self, player: str, past: PastDeal) -> None:
        played = await self.study(player, lambda: open_deal(self.kits, past.record, past.seat))
        await self.mark(past, played, await self.review(player, played, past.seat))
