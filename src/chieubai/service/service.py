"""The service, put together from the games, a store and workers."""

import hashlib
from collections.abc import Awaitable, Callable
from typing import BinaryIO

from msgspec import Struct

from chieubai.kit import Kits
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.community import Community
from chieubai.service.daily import Daily
from chieubai.service.history import History
from chieubai.service.importing import Imported, Imports
from chieubai.service.open_tables import OpenTables
from chieubai.service.puzzles import Puzzles
from chieubai.service.question import Question
from chieubai.service.reviews import Reviews
from chieubai.service.sheets import Sheets
from chieubai.service.workers import Workers
from chieubai.store.interface import Store

Answerer = Callable[[str, Question], Awaitable[Struct]]
"""It is given the player who asks."""


class Service:
    def __init__(self, kits: Kits, store: Store, workers: Workers) -> None:
        self.kits = kits
        self.store = store
        self.tables = OpenTables(kits, store, workers)
        desk = CoachJobs(kits, store, workers)
        reviews, puzzles, history = Reviews(desk), Puzzles(desk), History(desk)
        self._imports, daily = Imports(desk), Daily(desk)
        community = Community(kits, store, self.tables)
        self.sheets = sheets = Sheets(kits, store)
        self.questions: dict[str, Answerer] = {
            "coach/frames": reviews.frames,
            "coach/verdict": reviews.verdict,
            "coach/review": reviews.review,
            "coach/deepen": reviews.deepen,
            "coach/sequels": reviews.sequels,
            "coach/puzzles": puzzles.listing,
            "coach/next_puzzle": puzzles.next,
            "coach/puzzle": puzzles.puzzle,
            "coach/attempt": puzzles.attempt,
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

    async def import_records(self, player: str, file: BinaryIO) -> Imported:
        return await self._imports.add(player, file)

    async def clear_unplayed(self) -> None:
        await self.store.clear_unplayed(self.tables.ids)


def player_of(key: str) -> str:
    """Only this is kept, so that a copy of the database lets nobody play as anyone."""
    return hashlib.sha256(key.encode()).hexdigest()
