"""How a player's daily deals have gone."""

import time
from math import ceil

from cachetools import LRUCache
from msgspec import Struct

from chieubai.coach.daily import hards_coins, start_of, streak
from chieubai.core.deal import by_game_name
from chieubai.kit import Kits
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.question import Question

_DAYS_KEPT = 8


class DailyResult(Struct):
    day: int
    coins: int
    hard: int
    """What Hard wins from the same seat."""


class Standing(Struct):
    today: int
    last: DailyResult | None
    streak: int
    next_at: int
    """The Unix time at which tomorrow's deal comes."""


class Today(Struct):
    day: int
    seconds_left: int


class Daily:
    def __init__(self, desk: CoachJobs) -> None:
        self._desk = desk
        self._hards = LRUCache[tuple[str, int], int](_DAYS_KEPT)

    async def today(self, player: str, question: Question) -> Today:
        """For a page that shows something of the day's, to know when to look again."""
        day = self._desk.today
        return Today(day, ceil(start_of(day + 1) - time.time()))

    async def standing(self, player: str, question: Question) -> Standing:
        game, today, last = by_game_name(self._desk.kits, question.game).game, self._desk.today, None
        finished = await self._desk.store.daily_coins(player, game.name)
        coins = {day: won for day, won in finished.items() if day <= today}  # the clock may once have been ahead
        if coins:
            day = max(coins)
            if (par := self._hards.get((game.name, day))) is None:
                par = self._hards[game.name, day] = await self._desk.study(player, _par, game.name, day)
            last = DailyResult(day, coins[day], par)
        return Standing(today, last, streak(coins, today), start_of(today + 1))


def _par(kits: Kits, game: str, day: int) -> int:
    return hards_coins(kits[game].game, kits[game].require_hard(), day)
