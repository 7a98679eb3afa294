"""Puts the service together from the games, a store and workers, and routes each request to its handler."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import Any, BinaryIO, NamedTuple, get_type_hints

import msgspec
from msgspec import Struct

from chieubai.plugin import GamePlugins
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.community import CommunityService
from chieubai.service.daily_deals import DailyDealService
from chieubai.service.history import HistoryService
from chieubai.service.importing import ImportReport, ImportService
from chieubai.service.puzzles import PuzzleService
from chieubai.service.requests import unreadable_as_refusal
from chieubai.service.reviews import ReviewService
from chieubai.service.running_tables import RunningTables
from chieubai.service.sheets import ScoreSheetService
from chieubai.service.solver import SolverService
from chieubai.service.workers import Workers
from chieubai.store.store import Store

_Handler = Callable[[str, Any], Awaitable[Struct]]


class Endpoint(NamedTuple):
    """One request that a page can make. Its types are read from its handler's annotations."""

    handler: _Handler
    """Takes the player who asks, and the decoded request."""
    request_type: type[Struct]
    answer_type: type[Struct]

    @classmethod
    def of(cls, handler: _Handler) -> "Endpoint":
        hints = get_type_hints(handler)
        return cls(handler, hints["request"], hints["return"])


class Service:
    """All that a server or a phone does for its players, apart from carrying the messages."""

    def __init__(self, plugins: GamePlugins, store: Store, workers: Workers) -> None:
        self.plugins = plugins
        self.store = store
        self.tables = RunningTables(plugins, store, workers)
        jobs = CoachJobs(plugins, store, workers)
        reviews, puzzles, history = ReviewService(jobs), PuzzleService(jobs), HistoryService(jobs)
        self._imports, daily = ImportService(jobs), DailyDealService(jobs)
        community = CommunityService(plugins, store, self.tables)
        self.sheets = sheets = ScoreSheetService(plugins, store)
        handlers: dict[str, _Handler] = {
            "coach/frames": reviews.frames,
            "coach/verdict": reviews.highlights,
            "coach/review": reviews.review,
            "coach/deepen": reviews.deepen,
            "coach/sequels": reviews.forecasts,
            "coach/puzzles": puzzles.listing,
            "coach/daily_tasks": puzzles.daily_tasks,
            "coach/next_puzzle": puzzles.next,
            "coach/puzzle": puzzles.puzzle,
            "coach/attempt": puzzles.attempt,
            "coach/solve": SolverService(jobs).solve,
            "coach/daily": daily.standing,
            "coach/today": daily.today,
            "coach/deals": history.deals,
            "coach/export": history.export,
            "coach/imports": self._imports.listing,
            "coach/remove_imports": self._imports.remove,
            "coach/progress": history.progress,
            "tables": history.tables,
            "sheets/list": sheets.listing,
            "sheets/open": sheets.open,
            "sheets/add": sheets.add,
            "sheets/edit": sheets.edit,
            "sheets/delete": sheets.delete,
            "community/lobby": community.lobby,
            "community/leaderboard": community.leaderboard,
            "community/own": community.own,
            "community/rename": community.rename,
            "community/unblock": community.unblock,
            "community/deal_rating": community.deal_rating,
            "community/export": community.export,
        }
        self.endpoints = {name: Endpoint.of(handler) for name, handler in handlers.items()}
        """By their paths under `/api/`."""

    async def answer(self, name: str, player: str, body: bytes | str) -> Struct:
        """Decodes the JSON body of the request with that name, and answers it. Raises Refusal."""
        endpoint = self.endpoints[name]
        with unreadable_as_refusal():
            request = msgspec.json.decode(body, type=endpoint.request_type)
        return await endpoint.handler(player, request)

    async def import_records(self, player: str, file: BinaryIO) -> ImportReport:
        """Imports the deals in a file of records or links."""
        return await self._imports.add(player, file)

    async def clear_unplayed(self) -> None:
        """Deletes the old deals and tables that nobody played, except tables that are running."""
        await self.store.clear_unplayed(self.tables.ids)


def player_of(key: str) -> str:
    """Returns the hash of a player's key. Only the hash is saved, so a copy of the database lets nobody in."""
    return hashlib.sha256(key.encode()).hexdigest()
