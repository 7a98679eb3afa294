"""These structs are what is kept of a table: all that a store is given, and all that it gives back."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from chieubai.core.deal import SeatOutcome
from chieubai.core.events import Transfer
from chieubai.plugin import Level
from chieubai.table.match import Match
from chieubai.table.room import Room

Mode = Literal["own", "shared", "practice", "guided", "daily", "past_daily"]
"""The kinds of table. A daily table numbers each deal by its day. A friend's link may lead to a past day's deal."""
DAILY_MODES: tuple[Mode, ...] = ("daily", "past_daily")
Pace = Literal["slow", "normal", "quick"]
DealLevel = Literal[Level, "mixed"]
"""The level that a deal was played at. It is mixed if the CPUs' level was changed in the middle of the deal."""

OWNER = 0
"""The account of the one person at any table but a shared one."""


class Settings(Struct, frozen=True):
    """Settings are the choices that every table has, shared or not."""

    level: Level = "medium"
    pace: Pace = "normal"
    rules: str = "standard"
    """The rules for the next deal. A deal's own rules are in its record."""


class AssistedMove(Struct, frozen=True, array_like=True):
    """This marks a person's move that they didn't make unaided: they had advice, or a CPU made it for them.

    A move is `given` if it had been made already in the position that a practice deal was set up from.
    """

    seat: int
    move: int
    """How many moves that seat had made before this one."""
    kind: Literal["hint", "tutor", "cpu", "given"]


class SavedDeal(Struct, frozen=True):
    """A SavedDeal is one deal as the store keeps it, whether it is in progress or has ended."""

    number: int
    record: str
    accounts: tuple[int, ...]
    """Whose purse each seat plays for."""
    transfers: Sequence[Transfer]
    """The payments. Their payers and payees are accounts, not seats."""
    refills: dict[int, int]
    """The coins given to each account whose purse this deal emptied."""
    played: bool
    """Whether a person has moved, coins have been paid, or it has been finished."""
    level: DealLevel | None
    """The level of its CPUs. It is None for a guided deal, or one from before levels were kept."""
    aids: tuple[AssistedMove, ...] | None
    """The moves that had help. It is None for a deal from before these were kept."""
    outcomes: list[SeatOutcome] | None = None
    """How it went for each seat, once it is over or void."""
    void: bool = False


class LobbyListing(Struct, frozen=True):
    """A LobbyListing is a table's entry in the lobby's list of open tables."""

    free_seats: int
    """How many seats are free at the next deal."""
    here: tuple[int, ...]
    """The people who are present."""


class SavedTable(Struct, frozen=True):
    """A SavedTable is all that is needed to load a table and go on playing."""

    id: int
    mode: Mode
    game: str
    """The game of the latest deal."""
    settings: Settings = Settings()
    room: Room | None = None
    """Only a shared table has a room."""
    seen: dict[int, float] = {}
    """About when each person in the room last had a page open, in Unix time."""
    purses: dict[int, int] = {}
    deal: SavedDeal | None = None
    """The latest deal."""
    match: Match | None = None
    listing: LobbyListing | None = None
    """While it is listed, the table goes on running with no page open."""
    version: int = 0
    """It rises with each save, and with each change that is made from outside."""


class PublicNameAndBlocks(Struct, frozen=True):
    """A PublicNameAndBlocks is a player as strangers meet them: their public name, and any ban or blocks."""

    name: str = ""
    """Their public name. It is empty until they first need one."""
    banned: bool = False
    blocks: frozenset[str] = frozenset()
    """The players whom they have blocked."""
    blockers: frozenset[str] = frozenset()
    """The players who have blocked this one."""


class TableChange(Struct, frozen=True):
    """A TableChange is a table before and after a command. The store saves it whole or not at all."""

    before: SavedTable
    after: SavedTable
    ended: SavedDeal | None = None
    """The last state of `before.deal`, where `after` has a new one."""
    moved_to: SavedTable | None = None
    """A new table to create. `before.deal` has moved there unfinished, and is no longer this table's."""
