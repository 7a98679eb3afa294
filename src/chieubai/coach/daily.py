"""This module makes the daily deal: the same cards, and the same CPUs' replies, for everyone."""

from collections.abc import Collection
from itertools import count
from random import Random

from chieubai.core.deal import Deal, Game
from chieubai.core.events import net_coins
from chieubai.engine.evaluator import Evaluator

SEAT = 0
"""The player's seat in every daily deal."""

_DAY_S = 24 * 3600
_VIETNAM_OFFSET_S = 7 * 3600


def day_of(now: float) -> int:
    """Returns the day of a Unix time, counted from 1970. Each day begins at midnight in Vietnam."""
    return int((now + _VIETNAM_OFFSET_S) // _DAY_S)


def start_of(day: int) -> int:
    """Returns the Unix time at which the day begins."""
    return day * _DAY_S - _VIETNAM_OFFSET_S


def daily_deal(game: Game, day: int) -> Deal:
    """Returns the day's deal, which is never one that is won as it is dealt."""
    opener = day % game.rulebook.seats("standard")
    deals = (game.shuffle("standard", opener, Random(f"{game.name} {day} {attempt}")) for attempt in count())
    return next(deal for deal in deals if not deal.over)


def hards_coins(game: Game, hard: Evaluator, day: int) -> int:
    """Returns what Hard wins from the player's seat in the day's deal."""
    deal = daily_deal(game, day)
    while not deal.over:
        deal.apply(deal.due[0], hard(deal.view(deal.due[0]), Random(0), 0))
    return net_coins(deal.transfers, deal.seats)[SEAT]


def streak(days: Collection[int], today: int) -> int:
    """Returns how many of these days come in a row, up to today or yesterday."""
    last = today if today in days else today - 1
    return next(length for length in count() if last - length not in days)
