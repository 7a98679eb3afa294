"""What all of the coach's answers need: deals opened, work done in turn, and past deals marked."""

import time
from collections.abc import Callable
from contextlib import suppress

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

    async def mark(self, past: PastDeal, judged: Judged) -> None:
        aided = None if past.aids is None else {aid.move for aid in past.aids if aid.seat == past.seat}
        await self.store.keep_marks(past.id, past.seat, marks(self.kits[past.game].require_coach(), judged, aided))

    async def catch_up(self, player: str) -> int:
        """Marks some deals that ended with no page to ask for their review. Returns how many are left."""
        coached = {name for name, kit in self.kits.items() if kit.coach}
        waiting = [past for past in await self.store.unmarked_deals(player, CAUGHT_UP) if past.game in coached]
        marked = 0
        for past in waiting[:MARKED_AT_ONCE]:
            with suppress(Refusal):  # a damaged deal or a full disk shouldn't hide the rest
                await self._mark_afresh(player, past)
                marked += 1
        return len(waiting) - marked if marked else 0

    async def _mark_afresh(self, player: str, past: PastDeal) -> None:
        played = await self.study(player, lambda: open_deal(self.kits, past.record, past.seat))
        await self.mark(past, await self.review(player, played, past.seat))
