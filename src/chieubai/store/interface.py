"""What every store does. `tests/store/test_contract.py` holds each to it.

A player is the hash of their key. Times are Unix times. Any call may be refused as `damaged`, where what was kept can't
be read; or as `not_saved`, and then has changed nothing, unless the line to a database was cut just as it committed.
"""

import logging
from collections.abc import Collection, Mapping, Sequence
from typing import Protocol

from msgspec import Struct

from chieubai.coach.judgement import Judgement
from chieubai.coach.progress import Result
from chieubai.coach.puzzles import Attempt
from chieubai.coach.review import Mistake, ReviewTotals
from chieubai.core.deal import Json, Outcome
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.store.score_sheet import MergedSheet, ScoreSheet, StoredSheet
from chieubai.table.replies import DealScore, Rating
from chieubai.table.room import Room
from chieubai.table.saved import Aid, Change, DealLevel, Mode, Profile, SavedTable, Settings

CODE_DIGITS = 9
DAY_S = 24 * 3600
IDLE_S = 60 * DAY_S
"""A shared table where nobody has played is kept for this long. One where people have played is kept for good."""
UNPLAYED_S = 30 * DAY_S
SETTINGS_KEPT_S = 400 * DAY_S
"""As long as the cookie lasts, after which nobody could open the table."""
MAX_BLOCKS = 500
MAX_IMPORTS = 100_000
ANONYMOUS = "Ẩn danh (anonymous)"

log = logging.getLogger(__name__)


class StoreError(Exception):
    """A database or a backup can't be used. The message says what to do."""


class StaleTable(Exception):
    """The table has been changed from elsewhere, or has another owner now. The copy in memory must be dropped."""


class Peer(Struct, frozen=True):
    """Another server on the same database."""

    id: str
    address: str
    secret: str
    """Which it asks of the servers that pass pages on to it."""


class OwnedElsewhere(Exception):
    def __init__(self, owner: Peer) -> None:
        self.owner = owner


class PersonThere(Struct, frozen=True):
    name: str
    seated: bool
    rating: Rating | None


class OpenTable(Struct, frozen=True):
    code: str
    game: str
    rules: str
    public: bool
    free_seats: int
    people: list[PersonThere]


class Leader(Struct, frozen=True):
    rank: int
    """Equal ratings share one."""
    name: str
    rating: Rating


class BlockedPlayer(Struct, frozen=True):
    number: int
    name: str


class Rated(Struct, frozen=True):
    points: int
    change: int


class FoundTable(Struct, frozen=True):
    """A shared table, as a player finds it by a code."""

    id: int
    code: str
    """The one that it has now, which is the one to invite others with."""
    been_there: bool


class SharedTable(Struct, frozen=True):
    code: str
    game: str
    others: list[str]
    """Their names."""
    active_at: int


class PastDeal(Struct, frozen=True):
    """One that is over or void, at the player's own table, their daily one or a shared one.

    `find_deal` also finds those of their practice table.
    """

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
    rated: Rated | None = None

    def aided(self, *kinds: str) -> set[int]:
        """The seat's moves that had help, of any kind unless some are named."""
        return {aid.move for aid in self.aids or () if aid.seat == self.seat and (aid.kind in kinds or not kinds)}

    @property
    def not_by_player(self) -> set[int]:
        """The seat's moves that the player didn't choose."""
        return self.aided("cpu", "given")


class ImportedDeal(Struct, frozen=True):
    game: str
    record: str
    seats: list[tuple[str | None, int]]
    """Each one's name and coins."""
    id: int = 0
    imported_at: int = 0
    """This and `id` are given by the store."""


def damaged(error: Exception) -> Refusal:
    """Logs the cause, and gives the refusal."""
    log.error("Saved data is damaged (%r). It was left as it is: restore the database from a backup.", error)
    return Refusal(RefusalCode.DAMAGED, "what was saved for this is damaged")


class Store(Protocol):
    async def check(self) -> None:
        """Refuses unless saves are working."""

    async def knows(self, player: str) -> bool:
        """Whether they have a table, or have been at one."""

    async def open_own(self, player: str, game: str, mode: Mode) -> SavedTable:
        """It is made on first use.

        A practice or guided table has the settings of the player's own table, unless its own were changed since.
        A daily table has its latest deal up to today, so a clock that was once ahead does no lasting harm.
        """

    async def own_tables(self, player: str) -> list[SavedTable]:
        """Those of mode `own` that exist, the one with the latest deal first. It makes none."""

    async def make_shared(self, settings: Settings, company: Room) -> str:
        """Returns its code."""

    async def find_shared(self, code: str, player: str) -> FoundTable | None:
        """A table gets a new code when it leaves the list. An old one finds it only for those who sat there."""

    async def open_shared(self, code: str) -> SavedTable | None:
        """By any code that it has had."""

    async def hold(self, table: SavedTable) -> SavedTable:
        """Makes this server its owner, and gives it as it then is. Raises OwnedElsewhere if a living server owns it."""

    async def release(self, table: int) -> None: ...

    async def unheld_codes(self) -> dict[int, str]:
        """By id, for the tables with an opening that no other server is running."""

    async def take_notices(self) -> list[int]:
        """Gives, once, the ids of this server's tables at which someone has been renamed, banned or the like."""

    async def save(self, change: Change) -> None:
        """Returns once all of it would outlast a crash. No reading ever delays it.

        A public table's deal is rated in the change that ends it, and a table that leaves the list gets a new code.
        Raises StaleTable, unless the table is ours and its version is that of `before`.
        """

    async def scoreboard(self, table: int, before: int, most: int) -> list[DealScore]:
        """The latest deals before that number, oldest first."""

    async def shared_tables(self, player: str, most: int) -> list[SharedTable]:
        """Those that the player hasn't left, latest first."""

    async def past_deals(self, player: str, before: int | None, most: int) -> list[PastDeal]:
        """Latest first, from before that id. The time it takes depends on `most` alone."""

    async def find_deal(self, player: str, record: str, seat: int) -> PastDeal | None:
        """If the record is one of the player's past deals, and that was their seat."""

    async def unmarked_deals(self, player: str, among: int) -> list[PastDeal]:
        """Of their latest so many, those that were played and have no marks. Latest first."""

    async def keep_marks(self, deal: int, seat: int, marks: ReviewTotals) -> None:
        """Keeps the quick review's marks. A deal's share in skill is set once, and a deep review's grades stand."""

    async def keep_deep_review(
        self, deal: int, seat: int, judgements: Mapping[int, Judgement], marks: ReviewTotals
    ) -> None:
        """Keeps the first one only. Its loss and mistakes replace the quick review's; skill is left as it was."""

    async def deep_review(self, deal: int, seat: int) -> dict[int, Judgement] | None:
        """By how many moves came before each choice."""

    async def keep_imports(self, player: str, deals: Sequence[ImportedDeal]) -> int:
        """Keeps those that the player hasn't played or imported already, and says how many that was."""

    async def imports(self, player: str, before: int | None, most: int) -> list[ImportedDeal]:
        """Latest first, from before that id."""

    async def drop_imports(self, player: str, only: int | None) -> None:
        """Drops the one with that id, or with None all of them."""

    async def deals_with_mistakes(self, player: str, most: int) -> list[PastDeal]:
        """Latest first."""

    async def results(self, player: str, game: str) -> list[Result]:
        """Of every past deal that was played, void ones too, in order."""

    async def recent_marks(self, player: str, game: str, most: int) -> list[ReviewTotals]:
        """Of the latest deals with an unaided choice, in order."""

    async def daily_coins(self, player: str, game: str) -> dict[int, int]:
        """For each day whose deal they finished."""

    async def attempts(self, player: str) -> dict[str, Attempt]:
        """By the puzzle's name. The latest come last."""

    async def keep_attempts(self, player: str, attempts: Mapping[str, Attempt]) -> None: ...

    async def sheets(self, player: str) -> list[StoredSheet]:
        """Their score sheets, the latest begun first."""

    async def find_sheet(self, player: str, sheet_id: str) -> StoredSheet | None: ...

    async def sheets_size(self, player: str) -> tuple[int, int]:
        """How many score sheets they have, and how many characters those take."""

    async def save_sheet(self, player: str, sheet: ScoreSheet, version: int) -> bool:
        """Saves it only if the stored one has that version, or for version 0 if there is none. Says whether it did."""

    async def delete_sheet(self, player: str, sheet_id: str, version: int) -> None:
        """Deletes it only if it has that version."""

    async def merge_sheet(self, player: str, sheet: ScoreSheet, edit: str = "") -> MergedSheet:
        """Adds it, under a new id if its own is taken, unless a copy has the same content or came by the same edit."""

    async def profile(self, player: str, named: bool = False) -> Profile:
        """With `named`, they are given a public name if they have none."""

    async def profiles_at(self, table: int) -> dict[str, Profile]:
        """By player, for those who haven't left it."""

    async def rename(self, player: str, name: str) -> None:
        """No two public names read alike. Past deals keep the old one, and the player's tables get a notice."""

    async def find_seat(self, player: str, game: str, seats: int) -> str:
        """The code of a public table: one that they are at, or else the fullest that has a seat, or else a new one.

        The seat is kept for them for a few seconds. Nobody there has blocked them, or been blocked by them.
        """

    async def open_tables(self, player: str, most: int) -> list[OpenTable]:
        """That somebody is at, and that the player may come to. Those with free seats are first."""

    async def ratings(self, player: str) -> dict[str, Rating]:
        """By game."""

    async def ratings_at(self, table: int) -> dict[int, Rating]:
        """By person, if it is public."""

    async def leaders(self, game: str, most: int) -> list[Leader]:
        """Established players, best first. The time it takes depends on `most` alone."""

    async def block(self, player: str, other: str, name: str) -> None: ...

    async def unblock(self, player: str, number: int) -> None: ...

    async def blocks(self, player: str) -> list[BlockedPlayer]: ...

    async def kept_about(self, player: str) -> dict[str, list[Json]]:
        """Everything but their deals, played or imported."""

    async def kept_deals(self, player: str, after: int, most: int) -> list[Json]:
        """In order, from after that id. One in hand has no record."""

    async def erase(self, player: str) -> None:
        """At shared tables and in their deals, ANONYMOUS takes the player's place. A rated deal in hand stays rated."""

    async def find_player(self, name: str, code: str | None = None) -> str | None:
        """By their public name, or their name at that table."""

    async def replace_name(self, player: str, name: str) -> None:
        """Wherever strangers could see it, past deals included."""

    async def ban(self, player: str, banned: bool) -> None:
        """From tables that strangers can find, and from the leaderboard."""

    async def clear_unplayed(self, in_use: Collection[int]) -> None:
        """Drops what nobody played, once it is old enough. The tables with the ids `in_use` are kept.

        A deal that was replaced unplayed goes after UNPLAYED_S. A table with no played deal goes after UNPLAYED_S
        unopened, or SETTINGS_KEPT_S if it has settings of its own, or IDLE_S if it is shared. A player goes with their
        last table, unless they have a puzzle's result, a score sheet or an imported deal.
        """


class Cluster(Protocol):
    """What else a store does, if many servers share it."""

    async def join(self, address: str) -> Peer:
        """As a new server, which the others can reach there."""

    async def beat(self, me: Peer) -> tuple[bool, set[str]]:
        """Keeps this server alive. Says whether it still counted as that, and gives the ids of all that do."""

    async def resign(self) -> None:
        """Frees all of this server's tables at once."""

    async def may_guess(self, address: str, wrong: bool, burst: int, every_s: int) -> bool:
        """Whether the address has a guess at a code left. A wrong one uses it up."""
