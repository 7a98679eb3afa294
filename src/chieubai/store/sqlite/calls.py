"""Turns each of the store's calls into a job for a connection. `store/interface.py` says what they do."""

import logging
import sqlite3
from collections.abc import Callable, Collection, Mapping
from typing import Concatenate, ParamSpec, Protocol, TypeVar

import msgspec

from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Marks
from chieubai.game.refusal import Refusal
from chieubai.store.interface import PastDeal, SharedTable, damaged
from chieubai.store.sqlite import clearing, history, learning, tables
from chieubai.table.company import Company
from chieubai.table.replies import DealScore
from chieubai.table.saved import Change, Mode, SavedTable, Settings

P = ParamSpec("P")
T = TypeVar("T")

_A_PAGE = 200
"""Reading more rows than this is slow enough to keep someone else waiting."""
_DROPPED_AT_ONCE = 20

log = logging.getLogger(__name__)


class Jobs(Protocol):
    async def run(self, job: Callable[[sqlite3.Connection], T]) -> T:
        """In a transaction. Returns once its writes would outlast a crash."""


class SqlCalls:
    def __init__(self, writer: Jobs, reader: Jobs, slow_reader: Jobs, clock: Callable[[], float]) -> None:
        self._writer, self._reader, self._slow_reader = writer, reader, slow_reader
        self._clock = clock

    async def knows(self, player: str) -> bool:
        return await _run(self._reader, tables.knows, player)

    async def open_own(self, player: str, game: str, mode: Mode) -> SavedTable:
        return await _run(self._writer, tables.open_own, player, game, mode, self._now())

    async def own_tables(self, player: str) -> list[SavedTable]:
        return await _run(self._reader, tables.own_tables, player)

    async def make_shared(self, settings: Settings, company: Company) -> str:
        return await _run(self._writer, tables.make_shared, settings, company, self._now())

    async def open_shared(self, code: str) -> SavedTable | None:
        return await _run(self._reader, tables.open_shared, code, self._now())

    async def save(self, change: Change) -> None:
        await _run(self._writer, tables.save, change, self._now())

    async def scoreboard(self, table: int, before: int, most: int) -> list[DealScore]:
        return await _run(self._reader, history.scoreboard, table, before, most)

    async def shared_tables(self, player: str, most: int) -> list[SharedTable]:
        return await _run(self._reader, history.shared_tables, player, most, self._now())

    async def past_deals(self, player: str, before: int | None, most: int) -> list[PastDeal]:
        reader = self._reader if most <= _A_PAGE else self._slow_reader
        return await _run(reader, history.past_deals, player, before, most)

    async def deals_with_mistakes(self, player: str, most: int) -> list[PastDeal]:
        return await _run(self._slow_reader, history.deals_with_mistakes, player, most)

    async def find_deal(self, player: str, record: str, seat: int) -> PastDeal | None:
        return await _run(self._reader, history.find_deal, player, record, seat)

    async def unmarked_deals(self, player: str, among: int) -> list[PastDeal]:
        return await _run(self._reader, history.unmarked_deals, player, among)

    async def keep_marks(self, deal: int, seat: int, marks: Marks) -> None:
        await _run(self._writer, learning.keep_marks, deal, seat, marks)

    async def results(self, player: str, game: str) -> list[Result]:
        return await _run(self._slow_reader, learning.results, player, game)

    async def recent_marks(self, player: str, game: str, most: int) -> list[Marks]:
        return await _run(self._slow_reader, learning.recent_marks, player, game, most)

    async def daily_coins(self, player: str, game: str) -> dict[int, int]:
        return await _run(self._reader, learning.daily_coins, player, game)

    async def attempts(self, player: str) -> dict[str, Attempt]:
        return await _run(self._reader, learning.attempts, player)

    async def keep_attempts(self, player: str, attempts: Mapping[str, Attempt]) -> None:
        await _run(self._writer, learning.keep_attempts, player, attempts)

    async def clear_unplayed(self, in_use: Collection[int]) -> None:
        now = self._now()
        deals = await _run(self._slow_reader, clearing.unplayed_deals, now)
        for at in range(0, len(deals), _DROPPED_AT_ONCE):
            await _run(self._writer, clearing.drop_deals, deals[at : at + _DROPPED_AT_ONCE], now)
        unused = [it for it in await _run(self._slow_reader, clearing.unplayed_tables, now) if it not in in_use]
        for at in range(0, len(unused), _DROPPED_AT_ONCE):
            await _run(self._writer, clearing.drop_tables, unused[at : at + _DROPPED_AT_ONCE], now)

    def _now(self) -> int:
        return int(self._clock())


async def _run(
    jobs: Jobs, job: Callable[Concatenate[sqlite3.Connection, P], T], *args: P.args, **kwargs: P.kwargs
) -> T:
    try:
        return await jobs.run(lambda db: job(db, *args, **kwargs))
    except sqlite3.OperationalError as error:
        log.error("The database failed: %s", error)
        raise Refusal("not_saved", f"the server could not save that: {error}") from None
    except (sqlite3.DatabaseError, msgspec.MsgspecError) as error:
        raise damaged(error) from None
