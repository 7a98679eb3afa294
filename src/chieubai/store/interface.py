"""What every store does. `tests/store/test_contract.py` holds each to it.

A player is the hash of their key. Times are Unix times. Any call may be refused as `not_saved`, and then has changed
nothing; or as `damaged`, where what was kept can't be read.
"""

import logging
from collections.abc import Collection, Mapping
from typing import Protocol

from msgspec import Struct

from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Marks, Mistake
from chieubai.game.deal import Outcome
from chieubai.game.refusal import Refusal
from chieubai.table.company import Company
from chieubai.table.replies import DealScore
from chieubai.table.saved import Aid, Change, DealLevel, Mode, SavedTable, Settings

CODE_DIGITS = 9
DAY_S = 24 * 3600
IDLE_S = 60 * DAY_S
"""A shared table's code stops working when it has had no new deal for this long."""
UNPLAYED_S = 30 * DAY_S
SETTINGS_KEPT_S = 400 * DAY_S
"""As long as the cookie lasts, after which nobody could open the table."""

log = logging.getLogger(__name__)


class SharedTable(Struct, frozen=True):
    code: str
    game: str
    others: list[str]
    """Their names."""
    active_at: int


class PastDeal(Struct, frozen=True):
    """One that is over or void, at the player's own table, their daily one or a shared one."""

    id: int
    game: str
    mode: Mode
    dealt_at: int
    record: str
    level: DealLevel | None
    aids: tuple[Aid, ...] | None
    seat: int
    outcome: Outcome
    loss: float | None
    """None until it has been reviewed."""
    mistakes: list[Mistake] | None


def damaged(error: Exception) -> Refusal:
    """Logs the cause, and gives the refusal."""
    log.error("Saved data is damaged (%r). It was left as it is: restore the database from a backup.", error)
    return Refusal("damaged", "what was saved for this is damaged")


class Store(Protocol):
    async def check(self) -> None:
        """Refuses unless saves are working."""

    async def knows(self, player: str) -> bool:
        """Whether they have a table, or have been at one."""

    async def open_own(self, player: str, game: str, mode: Mode) -> SavedTable:
        """It is made on first use.

        A practice or guided table has the settings of the player's own table, unless its own were changed since.
        """

    async def own_tables(self, player: str) -> list[SavedTable]:
        """Those of mode `own` that exist, the one with the latest deal first. It makes none."""

    async def make_shared(self, settings: Settings, company: Company) -> str:
        """Returns its code."""

    async def open_shared(self, code: str) -> SavedTable | None: ...

    async def save(self, change: Change) -> None:
        """Returns once all of it would outlast a crash. No reading ever delays it."""

    async def scoreboard(self, table: int, before: int, most: int) -> list[DealScore]:
        """The latest deals before that number, oldest first."""

    async def shared_tables(self, player: str, most: int) -> list[SharedTable]:
        """Those that the player hasn't left and that can still be opened, latest first."""

    async def past_deals(self, player: str, before: int | None, most: int) -> list[PastDeal]:
        """Latest first, from before that id. The time it takes depends on `most` alone."""

    async def find_deal(self, player: str, record: str, seat: int) -> PastDeal | None:
        """If the record is one of the player's past deals, and that was their seat."""

    async def unmarked_deals(self, player: str, among: int) -> list[PastDeal]:
        """Of their latest so many, those that were played and have no marks. Latest first."""

    async def keep_marks(self, deal: int, seat: int, marks: Marks) -> None: ...

    async def deals_with_mistakes(self, player: str, most: int) -> list[PastDeal]:
        """Latest first."""

    async def results(self, player: str, game: str) -> list[Result]:
        """Of every past deal that was played, in order."""

    async def recent_marks(self, player: str, game: str, most: int) -> list[Marks]:
        """Of the latest deals with an unaided choice, in order."""

    async def daily_coins(self, player: str, game: str) -> dict[int, int]:
        """For each day whose deal they finished."""

    async def attempts(self, player: str) -> dict[str, Attempt]:
        """By the puzzle's name. The latest come last."""

    async def keep_attempts(self, player: str, attempts: Mapping[str, Attempt]) -> None: ...

    async def clear_unplayed(self, in_use: Collection[int]) -> None:
        """Drops what nobody played, once it is old enough. The tables with the ids `in_use` are kept.

        A deal that was replaced unplayed goes after UNPLAYED_S. A table with no played deal goes after UNPLAYED_S
        unopened, or SETTINGS_KEPT_S if it has settings of its own, or IDLE_S if it is shared. A player goes with their
        last table, unless they have tried a puzzle.
        """
