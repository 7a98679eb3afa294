"""What is kept of a table: all that a store is given, and gives back."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct

from chieubai.core.deal import Outcome
from chieubai.core.events import Transfer
from chieubai.kit import Level
from chieubai.table.match import Match
from chieubai.table.room import Room

Mode = Literal["own", "shared", "practice", "guided", "daily"]
"""A daily table numbers each deal by its day."""
Pace = Literal["slow", "normal", "quick"]
DealLevel = Literal["easy", "medium", "hard", "mixed"]
"""Mixed, if the CPUs' level was changed in the middle of the deal."""

OWNER = 0
"""The account of the one person at any table but a shared one."""


class Settings(Struct, frozen=True):
    level: Level = "medium"
    pace: Pace = "normal"
    rules: str = "standard"
    """For the next deal. A deal's own rules are in its record."""


class Aid(Struct, frozen=True, array_like=True):
    """Help that a person had with one of their moves: advice, or a CPU that made it for them.

    A move is `given` if it had been made already in the position that a practice deal was set up from.
    """

    seat: int
    move: int
    """How many moves that seat had made."""
    kind: Literal["hint", "tutor", "cpu", "given"]


class SavedDeal(Struct, frozen=True):
    number: int
    record: str
    accounts: tuple[int, ...]
    """Whose purse each seat plays for."""
    transfers: Sequence[Transfer]
    """Between accounts."""
    refills: dict[int, int]
    """The coins given to each account whose purse this deal emptied."""
    played: bool
    """Whether a person has moved, coins have been paid, or it has been finished."""
    level: DealLevel | None
    """Of its CPUs. None for a guided deal, or one from before levels were kept."""
    aids: tuple[Aid, ...] | None
    """None for a deal from before these were kept."""
    outcomes: list[Outcome] | None = None
    """By seat, once it is over or void."""
    void: bool = False


class LobbyListing(Struct, frozen=True):
    """A table's place in the list of open tables."""

    free_seats: int
    """At the next deal."""
    here: tuple[int, ...]


class SavedTable(Struct, frozen=True):
    id: int
    mode: Mode
    game: str
    """Of the latest deal."""
    settings: Settings = Settings()
    company: Room | None = None
    seen: dict[int, float] = {}
    """About when each of the company last had a page open, in Unix time."""
    purses: dict[int, int] = {}
    deal: SavedDeal | None = None
    """The latest."""
    match: Match | None = None
    opening: LobbyListing | None = None
    """While it has one, the table goes on running with no page open."""
    version: int = 0
    """Counts its saves, and the changes that were made from outside."""


class Profile(Struct, frozen=True):
    """A player, as strangers meet them."""

    name: str = ""
    """Empty until they first need one."""
    banned: bool = False
    blocks: frozenset[str] = frozenset()
    """The players whom they have blocked."""
    blockers: frozenset[str] = frozenset()
    """The players who have blocked this one."""


class Change(Struct, frozen=True):
    """To be saved whole or not at all."""

    before: SavedTable
    after: SavedTable
    ended: SavedDeal | None = None
    """The last state of `before.deal`, where `after` has a new one."""
