"""Measures what a long history costs, for `bench history`: reading its pages, and saving others' moves meanwhile."""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import json
from msgspec.structs import replace

from chieubai.bench.figure import Figure, percentile_ms
from chieubai.bench.sample_database import finished_deal
from chieubai.plugin import GamePlugin, GamePlugins
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.history import DEALS_A_PAGE, HistoryService
from chieubai.service.requests import DealPageRequest, GameRequest
from chieubai.service.workers import Workers
from chieubai.store.sqlite.store import SqliteStore
from chieubai.store.store import Store
from chieubai.table.room import Room
from chieubai.table.saved import SavedDeal, SavedTable, Settings, TableChange

_AT_ONCE = 2000
_TRIES = 200


def measure(plugins: GamePlugins, scale: float, workers: Callable[[GamePlugins], Workers]) -> Iterator[Figure]:
    """Yields the figures for a short history and a long one. `scale` multiplies the long one's length."""
    plugin, few, many = next(iter(plugins.values())), 1000, max(2000, round(100_000 * scale))
    with TemporaryDirectory() as folder:
        stores = {size: SqliteStore(Path(folder, str(size)), plugins) for size in (few, many)}
        with closing(stores[few]), closing(stores[many]):
            yield from asyncio.run(_measure(plugin, stores, workers(plugins)))


async def _measure(plugin: GamePlugin, stores: dict[int, SqliteStore], workers: Workers) -> list[Figure]:
    finished = finished_deal(plugin, (0, 1, 2, 3))
    for size, store in stores.items():
        await fill(store, "player", plugin.game.name, finished, size)
    pages: dict[tuple[int, str], list[float]] = {}
    for _ in range(_TRIES):  # by turns, so that a slow spell falls on both
        for size, store in stores.items():
            for name, before in (("first_page", None), ("last_page", DEALS_A_PAGE + 1)):
                seconds = await _timed(store.past_deals("player", before, DEALS_A_PAGE))
                pages.setdefault((size, name), []).append(seconds)
    medians = {key: 1000 * statistics.median(times) for key, times in pages.items()}
    figures = [Figure(f"history{size}.{name}", ms, "ms", samples=_TRIES) for (size, name), ms in medians.items()]
    few, many = stores
    growth = max(medians[many, name] / medians[few, name] for name in ("first_page", "last_page"))
    figures.append(Figure("history.page_growth", growth, "times", most=1.5))
    store, game = stores[many], plugin.game.name
    history = HistoryService(CoachJobs({game: plugin}, store, workers))

    async def read_it_all() -> None:
        """Reads the progress page and the whole export as the server does, from the question to the JSON."""
        await history.progress("player", GameRequest(game=game))
        question: DealPageRequest | None = DealPageRequest()
        while question:
            json.encode(part := await history.export("player", question))
            question = part.next

    for name, meanwhile in (("save", lambda: asyncio.sleep(1)), ("save_while_read", read_it_all)):
        waits = await _time_saves(store, game, finished, meanwhile)
        figures.append(Figure(f"history{many}.{name}_p95", percentile_ms(waits, 95), "ms", most=20, samples=len(waits)))
    return figures


async def fill(store: Store, player: str, game: str, finished: SavedDeal, size: int) -> None:
    """Saves `size` copies of the deal in the player's history, and makes as many shared tables of strangers."""
    table = await store.open_own_table(player, game, "own")
    for first in range(1, size + 1, _AT_ONCE):
        numbers = range(first, min(first + _AT_ONCE, size + 1))
        states = [table, *(_with_deal(table, finished, number) for number in numbers)]
        await asyncio.gather(*(store.save(TableChange(before, after)) for before, after in pairwise(states)))
        await asyncio.gather(*(store.create_shared_table(Settings(), _strangers(game, number)) for number in numbers))
        table = states[-1]


async def _time_saves(
    store: Store, game: str, deal: SavedDeal, meanwhile: Callable[[], Awaitable[None]]
) -> list[float]:
    """Times another player's saves, for as long as `meanwhile` runs."""
    table, waits, busy = await store.open_own_table("another", game, "own"), [], asyncio.ensure_future(meanwhile())
    while not busy.done():
        before, table = table, _with_deal(table, deal, table.deal.number + 1 if table.deal else 1)
        waits.append(await _timed(store.save(TableChange(before, table))))
        await asyncio.sleep(0.01)
    await busy
    return waits


def _with_deal(table: SavedTable, deal: SavedDeal, number: int) -> SavedTable:
    return replace(table, deal=replace(deal, number=number, record=f"{deal.record}# {number}\n"))


def _strangers(game: str, number: int) -> Room:
    room = Room(game)
    room.admit(f"stranger {number}", "Stranger", seats=1)
    return room


async def _timed(work: Awaitable[object]) -> float:
    began = time.perf_counter()
    await work
    return time.perf_counter() - began
