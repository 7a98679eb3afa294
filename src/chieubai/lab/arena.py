"""One player against a table of another. Each deal is played from every seat, which cancels most of the luck."""

import multiprocessing
import signal
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from random import Random

from chieubai.bots.kit import Kit
from chieubai.game.deal import Deal
from chieubai.game.events import net_coins
from chieubai.lab.players import Player, hire


@dataclass(frozen=True)
class Match:
    kit: Kit
    a: str
    b: str
    rules: str
    seed: int


@dataclass(frozen=True)
class Outcome:
    """A's mean over the seats of one deal."""

    coins: float
    first: float


@dataclass(frozen=True)
class Result:
    deals: int
    coins: float
    ci95: float | None
    first: float


def play_to_end(deal: Deal, players: Sequence[Player], chance: Random) -> None:
    while not deal.over:
        seat = deal.due[0]
        deal.apply(seat, players[seat](deal.view(seat), chance))


def run(match: Match, deals: int, workers: int) -> Iterator[Outcome]:
    """Each deal's outcome, in order. A seed gives the same ones with any number of workers."""
    if workers == 1:
        with hire(match.kit, match.a) as a, hire(match.kit, match.b) as b:
            yield from (_play(match, a, b, number) for number in range(deals))
        return
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_start_worker, initargs=(match,))
    try:
        yield from pool.map(_play_in_worker, range(deals), chunksize=max(1, deals // 2000))
    finally:
        pool.shutdown(cancel_futures=True)


def summarise(outcomes: Sequence[Outcome]) -> Result:
    coins = [outcome.coins for outcome in outcomes]
    ci95 = 1.96 * statistics.stdev(coins) / len(coins) ** 0.5 if len(coins) > 1 else None
    return Result(len(coins), statistics.fmean(coins), ci95, statistics.fmean(outcome.first for outcome in outcomes))


def _play(match: Match, a: Player, b: Player, number: int) -> Outcome:
    seats = match.kit.game.rulebook.read(match.rules).players
    coins = wins = 0
    for seat in range(seats):
        deal = match.kit.game.shuffle(match.rules, number % seats, Random(f"deal {match.seed} {number}"))
        players = [a if other == seat else b for other in range(seats)]
        play_to_end(deal, players, Random(f"play {match.seed} {number} {seat}"))
        coins += net_coins(deal.transfers, seats)[seat]
        wins += deal.winner == seat
    return Outcome(coins / seats, wins / seats)


# A worker keeps its players for the whole match. Outside bots see their input close when it exits.
_worker_matches: list[Match] = []
_worker_hires = ExitStack()


def _start_worker(match: Match) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    _worker_matches.append(match)


@cache
def _worker_player(name: str) -> Player:
    return _worker_hires.enter_context(hire(_worker_matches[0].kit, name))


def _play_in_worker(number: int) -> Outcome:
    match = _worker_matches[0]
    return _play(match, _worker_player(match.a), _worker_player(match.b), number)
