"""FairQueue each of the store's calls into a job for a connection. `store/interface.py` says what they do."""

import logging
import time
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from math import inf
from typing import Concatenate, ParamSpec, TypeVar

import msgspec

from chieubai.coach.judgement import Judgement
from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import ReviewTotals
from chieubai.core.deal import Json
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.interface import (
    BlockedPlayer,
    FoundTable,
    ImportedDeal,
    Leader,
    OpenTable,
    PastDeal,
    SharedTable,
    damaged,
)
from chieubai.store.score_sheet import MergedSheet, ScoreSheet, StoredSheet
from chieubai.store.sql import (
    clearing,
    codes,
    export,
    history,
    imports,
    learning,
    lobby,
    moderation,
    notices,
    players,
    ratings,
    sheets,
    tables,
)
from chieubai.store.sql.db import Db, Jobs
from chieubai.store.sql.saving import Saving
from chieubai.table.replies import DealScore, Rating
from chieubai.table.room import Room
from chieubai.table.saved import Change, Mode, Profile, SavedTable, Settings

P = ParamSpec("P")
T = TypeVar("T")

_A_PAGE = 200
"""Reading more rows than this is slow enough to keep someone else waiting."""
_DROPPED_AT_ONCE = 20
_LOGGED_EVERY_S = 5

log = logging.getLogger(__name__)


class SqlCalls:
    """As it stands, for a database that one server has to itself."""

    _unavailable: type[Exception]
    _broken: type[Exception]
    """The driver's errors: those that may pass, and the rest."""
    _rejected: tuple[type[Exception], ...] = ()
    """Those of the rest that blame the query, and say nothing of the data."""
    _server = ""

    def __init__(self, writer: Jobs, reader: Jobs, slow_reader: Jobs, clock: Callable[[], float]) -> None:
        self._writer, self._reader, self._slow_reader = writer, reader, slow_reader
        self._saver = writer
        self._in_turn = writer
        """No two of its jobs overlap, on any server."""
        self._clock = clock
        self._logged_at = -inf

    async def knows(self, player: str) -> bool:
        return await self._run(self._reader, players.knows, player)

    async def open_own(self, player: str, game: str, mode: Mode) -> SavedTable:
        return await self._run(self._writer, tables.open_own, player, game, mode, self._now())

    async def own_tables(self, player: str) -> list[SavedTable]:
        return await self._run(self._reader, tables.own_tables, player)

    async def make_shared(self, settings: Settings, company: Room) -> str:
        return await self._run(self._writer, tables.make_shared, settings, company, self._now())

    async def open_shared(self, code: str) -> SavedTable | None:
        return await self._run(self._reader, tables.open_shared, code)

    async def find_shared(self, code: str, player: str) -> FoundTable | None:
        return await self._run(self._reader, codes.find_shared, code, player)

    async def hold(self, table: SavedTable) -> SavedTable:
        return table

    async def release(self, table: int) -> None:
        pass

    async def unheld_codes(self) -> dict[int, str]:
        return await self._run(self._reader, lobby.open_codes)

    async def take_notices(self) -> list[int]:
        if not await self._run(self._reader, notices.any_posted):  # as is usual, and so nothing need be written
            return []
        return await self._run(self._writer, notices.take, self._server, self._now())

    async def save(self, change: Change) -> None:
        with self._refusing():
            await self._saver.run(Saving(change, self._now(), self._server))

    async def scoreboard(self, table: int, before: int, most: int) -> list[DealScore]:
        return await self._run(self._reader, history.scoreboard, table, before, most)

    async def shared_tables(self, player: str, most: int) -> list[SharedTable]:
        return await self._run(self._reader, history.shared_tables, player, most)

    async def past_deals(self, player: str, before: int | None, most: int) -> list[PastDeal]:
        reader = self._reader if most <= _A_PAGE else self._slow_reader
        return await self._run(reader, history.past_deals, player, before, most)

    async def deals_with_mistakes(self, player: str, most: int) -> list[PastDeal]:
        return await self._run(self._slow_reader, history.deals_with_mistakes, player, most)

    async def find_deal(self, player: str, record: str, seat: int) -> PastDeal | None:
        return await self._run(self._reader, history.find_deal, player, record, seat)

    async def unmarked_deals(self, player: str, among: int) -> list[PastDeal]:
        return await self._run(self._reader, history.unmarked_deals, player, among)

    async def keep_marks(self, deal: int, seat: int, marks: ReviewTotals) -> None:
        await self._run(self._writer, learning.keep_marks, deal, seat, marks)

    async def keep_deep_review(
        self, deal: int, seat: int, judgements: Mapping[int, Judgement], marks: ReviewTotals
    ) -> None:
        await self._run(self._writer, learning.keep_deep_review, deal, seat, judgements, marks)

    async def deep_review(self, deal: int, seat: int) -> dict[int, Judgement] | None:
        return await self._run(self._reader, learning.deep_review, deal, seat)

    async def keep_imports(self, player: str, deals: Sequence[ImportedDeal]) -> int:
        return await self._run(self._writer, imports.keep, player, deals, self._now())

    async def imports(self, player: str, before: int | None, most: int) -> list[ImportedDeal]:
        reader = self._reader if most <= _A_PAGE else self._slow_reader
        return await self._run(reader, imports.latest, player, before, most)

    async def drop_imports(self, player: str, only: int | None) -> None:
        while await self._run(self._writer, imports.drop_some, player, only):
            pass

    async def results(self, player: str, game: str) -> list[Result]:
        return await self._run(self._slow_reader, learning.results, player, game)

    async def recent_marks(self, player: str, game: str, most: int) -> list[ReviewTotals]:
        return await self._run(self._slow_reader, learning.recent_marks, player, game, most)

    async def daily_coins(self, player: str, game: str) -> dict[int, int]:
        return await self._run(self._reader, learning.daily_coins, player, game)

    async def attempts(self, player: str) -> dict[str, Attempt]:
        return await self._run(self._reader, learning.attempts, player)

    async def keep_attempts(self, player: str, attempts: Mapping[str, Attempt]) -> None:
        await self._run(self._writer, learning.keep_attempts, player, attempts)

    async def sheets(self, player: str) -> list[StoredSheet]:
        return await self._run(self._slow_reader, sheets.all_sheets, player)

    async def find_sheet(self, player: str, sheet_id: str) -> StoredSheet | None:
        return await self._run(self._reader, sheets.find_sheet, player, sheet_id)

    async def sheets_size(self, player: str) -> tuple[int, int]:
        return await self._run(self._reader, sheets.sheets_size, player)

    async def save_sheet(self, player: str, sheet: ScoreSheet, version: int) -> bool:
        return await self._run(self._writer, sheets.save_sheet, player, sheet, version)

    async def delete_sheet(self, player: str, sheet_id: str, version: int) -> None:
        await self._run(self._writer, sheets.delete_sheet, player, sheet_id, version)

    async def merge_sheet(self, player: str, sheet: ScoreSheet, edit: str = "") -> MergedSheet:
        return await self._run(self._writer, sheets.merge_sheet, player, sheet, edit, self._now())

    async def profile(self, player: str, named: bool = False) -> Profile:
        found = await self._run(self._reader, players.profile, player)
        return await self._run(self._in_turn, players.named_profile, player) if named and not found.name else found

    async def profiles_at(self, table: int) -> dict[str, Profile]:
        return await self._run(self._reader, players.profiles_at, table)

    async def rename(self, player: str, name: str) -> None:
        await self._change_profile(self._in_turn, players.rename, player, name)

    async def find_seat(self, player: str, game: str, seats: int) -> str:
        return await self._run(self._in_turn, lobby.find_seat, player, game, seats, self._now())

    async def open_tables(self, player: str, most: int) -> list[OpenTable]:
        return await self._run(self._slow_reader, lobby.open_tables, player, most, self._now())

    async def ratings(self, player: str) -> dict[str, Rating]:
        return await self._run(self._reader, ratings.of_player, player)

    async def ratings_at(self, table: int) -> dict[int, Rating]:
        return await self._run(self._reader, ratings.at_table, table)

    async def leaders(self, game: str, most: int) -> list[Leader]:
        return await self._run(self._reader, ratings.leaders, game, most)

    async def block(self, player: str, other: str, name: str) -> None:
        await self._change_profile(self._writer, players.block, player, other, name)

    async def unblock(self, player: str, number: int) -> None:
        await self._change_profile(self._writer, players.unblock, player, number)

    async def blocks(self, player: str) -> list[BlockedPlayer]:
        return await self._run(self._reader, players.blocks, player)

    async def kept_about(self, player: str) -> dict[str, list[Json]]:
        return await self._run(self._slow_reader, export.kept_about, player)

    async def kept_deals(self, player: str, after: int, most: int) -> list[Json]:
        return await self._run(self._slow_reader, export.kept_deals, player, after, most)

    async def erase(self, player: str) -> None:
        await self.drop_imports(player, None)
        while await self._run(self._in_turn, moderation.erase_some, player, self._now()):
            pass

    async def find_player(self, name: str, code: str | None = None) -> str | None:
        if code is None:
            return await self._run(self._reader, players.named, name)
        return await self._run(self._reader, moderation.at_table, code, name)

    async def replace_name(self, player: str, name: str) -> None:
        name = await self._change_profile(self._in_turn, moderation.replace_name, player, name)
        done: int | None = 0
        while done is not None:
            done = await self._run(self._in_turn, moderation.rename_in_deals, player, name, done)

    async def ban(self, player: str, banned: bool) -> None:
        await self._run(self._in_turn, moderation.ban, player, banned, self._now())

    async def clear_unplayed(self, in_use: Collection[int]) -> None:
        now = self._now()
        deals = await self._run(self._slow_reader, clearing.unplayed_deals, now)
        for at in range(0, len(deals), _DROPPED_AT_ONCE):
            await self._run(self._writer, clearing.drop_deals, deals[at : at + _DROPPED_AT_ONCE], now)
        unused = [it for it in await self._run(self._slow_reader, clearing.unplayed_tables, now) if it not in in_use]
        for at in range(0, len(unused), _DROPPED_AT_ONCE):
            await self._run(self._writer, clearing.drop_tables, unused[at : at + _DROPPED_AT_ONCE], now)

    def _now(self) -> int:
        return int(self._clock())

    async def _change_profile(
        self, jobs: Jobs, change: Callable[Concatenate[Db, str, P], T], player: str, *args: P.args, **kwargs: P.kwargs
    ) -> T:
        """Makes the change, and in the same transaction posts a notice of it to the player's tables."""

        def job(db: Db) -> T:
            result = change(db, player, *args, **kwargs)
            notices.post(db, player, self._now())
            return result

        return await self._run(jobs, job)

    async def _run(self, jobs: Jobs, job: Callable[Concatenate[Db, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        with self._refusing():
            return await jobs.run(lambda db: job(db, *args, **kwargs))

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except self._unavailable as error:
            if time.monotonic() - self._logged_at > _LOGGED_EVERY_S:
                self._logged_at = time.monotonic()
                log.error("The database failed: %s", error)
            raise Refusal(
                RefusalCode.NOT_SAVED, "the server could not save that: its database is down or its disk is full"
            ) from None
        except self._rejected as error:
            log.error("The database refused a query: %s", error)
            raise Refusal(RefusalCode.FAULT, "the server met a fault; its log says more") from None
        except (self._broken, msgspec.MsgspecError) as error:
            raise damaged(error) from None
