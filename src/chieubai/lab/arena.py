"""The arena measures one player against a table of another. Playing each deal from every seat cancels most luck."""

import secrets
import statistics
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from random import Random

from msgspec import Struct

from chieubai.core.deal import Deal
from chieubai.core.events import net_coins
from chieubai.lab.players import Player, close_players, match_player
from chieubai.lab.worker_pool import WorkerPool
from chieubai.plugin import GamePlugin


@dataclass(frozen=True)
class ArenaMatch:
    """The settings of a match, in which player `a` is measured against a table of `b`."""

    plugin: GamePlugin
    a: str
    b: str
    rules: str
    seed: int
    keep_records: bool = False
    token: int = field(default_factory=lambda: secrets.randbits(64))
    """Tells a worker that this is a new match, whose players it must load afresh."""


class DealScore(Struct, frozen=True, omit_defaults=True):
    """Player A's coins and share of wins in one deal, averaged over its seats."""

    number: int
    coins: float
    first: float
    records: str = ""


@dataclass(frozen=True)
class MatchResult:
    """Player A's mean coins a deal, half of their 95% interval, and its share of wins."""

    deals: int
    coins: float
    ci95: float | None
    first: float


def play_to_end(deal: Deal, players: Sequence[Player], chance: Random) -> None:
    """Has the players, one for each seat, finish the deal."""
    while not deal.over:
        seat = deal.due[0]
        deal.apply(seat, players[seat](deal.view(seat), chance))


def run(match: ArenaMatch, numbers: Sequence[int], pool: WorkerPool) -> Iterator[DealScore]:
    """Yields these deals' scores, in order. The seed and a deal's number fix it, whoever plays it and however often."""
    waiting: deque[Future[DealScore]] = deque()
    try:
        for number in numbers:
            waiting.append(pool.executor.submit(_play, match, number))
            while waiting and (waiting[0].done() or len(waiting) > 8 * pool.workers):
                yield pool.result(waiting.popleft())
        while waiting:
            yield pool.result(waiting.popleft())
    finally:
        close_players()


def summarise(scores: Sequence[DealScore]) -> MatchResult:
    """Averages the scores of a match's deals."""
    coins = [score.coins for score in scores]
    ci95 = interval(coins) if len(coins) > 1 else None
    return MatchResult(len(coins), statistics.fmean(coins), ci95, statistics.fmean(score.first for score in scores))


def interval(values: Sequence[float]) -> float:
    """Returns half the width of the 95% interval of the values' mean."""
    return float(_students_t(len(values) - 1) * statistics.stdev(values) / len(values) ** 0.5)


def _students_t(freedom: int) -> float:
    """Returns the standard errors in half a 95% interval. The series is within 0.3% from 4 degrees of freedom on."""
    series = 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.555 / freedom**3
    return {1: 12.706, 2: 4.303, 3: 3.182}.get(freedom, series)


def _play(match: ArenaMatch, number: int) -> DealScore:
    """Plays one deal with A in each seat."""
    seats = match.plugin.game.rulebook.seats(match.rules)
    a, b = match_player(match.plugin, match.a, match.token), match_player(match.plugin, match.b, match.token)
    coins, wins, records = 0, 0, ""
    for seat in range(seats):
        deal = match.plugin.game.shuffle(match.rules, number % seats, Random(f"deal {match.seed} {number}"))
        # Every seating gets the same chance, so that like players play alike until A does something else.
        play_to_end(deal, [a if other == seat else b for other in range(seats)], Random(f"play {match.seed} {number}"))
        coins += net_coins(deal.transfers, seats)[seat]
        wins += deal.winner == seat
        if match.keep_records:
            record = deal.record()
            record.tags |= {f"Player{other}": match.a if other == seat else match.b for other in range(seats)}
            records += record.text() + "\n"
    return DealScore(number, coins / seats, wins / seats, records)
