"""Answers requests about the daily deal: which day it is, and how the player's daily deals have gone."""

import time
from math import ceil

from cachetools import LRUCache
from msgspec import Struct

from chieubai.coach.daily import hards_coins, start_of, streak
from chieubai.core.deal import by_game_name
from chieubai.plugin import GamePlugins
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.requests import DailyRequest, EmptyRequest

_DAYS_KEPT = 8


class DailyResult(Struct):
    """A player's coins from one daily deal, beside Hard's."""

    day: int
    coins: int
    hard: int
    """What Hard wins from the same seat."""


class DailyStanding(Struct):
    """A player's latest daily result and their streak."""

    today: int
    last: DailyResult | None
    streak: int
    next_at: int
    """The Unix time at which tomorrow's deal comes."""


class CurrentDay(Struct):
    """Today's number, and the time until tomorrow's deal."""

    day: int
    seconds_left: int


class DailyDealService:
    """Handles the requests about the daily deal."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs
        self._hard_coins = LRUCache[tuple[str, int], int](_DAYS_KEPT)

    async def today(self, player: str, request: EmptyRequest) -> CurrentDay:
        """Says when the day changes, so that a page knows when to ask again for the day's deal or puzzle."""
        day = self._jobs.today
        return CurrentDay(day, ceil(start_of(day + 1) - time.time()))

    async def standing(self, player: str, request: DailyRequest) -> DailyStanding:
        """Returns the player's streak in one game, and their latest result or that of the day asked for."""
        game, today, last = by_game_name(self._jobs.plugins, request.game).game, self._jobs.today, None
        finished = await self._jobs.store.daily_coins(player, game.name)
        coins = {day: won for day, won in finished.items() if day <= today}  # the clock may once have been ahead
        if (day := max(coins, default=None) if request.day is None else request.day) in coins:
            if (hard_coins := self._hard_coins.get((game.name, day))) is None:
                hard_coins = self._hard_coins[game.name, day] = await self._jobs.run(
                    player, _hard_coins, game.name, day
                )
            last = DailyResult(day, coins[day], hard_coins)
        return DailyStanding(today, last, streak(coins, today), start_of(today + 1))


def _hard_coins(plugins: GamePlugins, game: str, day: int) -> int:
    return hards_coins(plugins[game].game, plugins[game].require_hard(), day)
