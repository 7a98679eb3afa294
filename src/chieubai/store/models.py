"""The values that the store's calls take and return. A table's own are in `table/saved.py`."""

from msgspec import Struct

from chieubai.coach.review import Mistake
from chieubai.core.deal import SeatOutcome
from chieubai.table.replies import Rating
from chieubai.table.saved import AssistedMove, DealLevel, Mode

DAY_S = 24 * 3600


class PeerServer(Struct, frozen=True):
    """One of the servers that share a database."""

    id: str
    address: str
    secret: str
    """What another server must present when it passes a page on to this one."""


class LobbyPerson(Struct, frozen=True):
    """Someone at a table, as the lobby shows them."""

    name: str
    seated: bool
    rating: Rating | None


class LobbyTable(Struct, frozen=True):
    """A table, as the lobby lists it."""

    code: str
    game: str
    rules: str
    public: bool
    free_seats: int
    people: list[LobbyPerson]


class LeaderboardRow(Struct, frozen=True):
    """One player on a leaderboard."""

    rank: int
    """Players with equal ratings share a rank."""
    name: str
    rating: Rating


class BlockedPlayer(Struct, frozen=True):
    """Someone whom a player has blocked, under the name that the player knew them by."""

    number: int
    name: str


class RatingChange(Struct, frozen=True):
    """A player's rating after a deal, and how far the deal moved it."""

    points: int
    change: int


class FoundTable(Struct, frozen=True):
    """A shared table, as a player finds it by a code."""

    id: int
    code: str
    """The table's current code, which is the one to invite others with."""
    been_there: bool


class JoinedTable(Struct, frozen=True):
    """A shared table that the player has joined and not left."""

    code: str
    game: str
    others: list[str]
    """The names of the other people there."""
    active_at: int
    title: str
    in_hand: bool
    """Whether its latest deal is unfinished."""


class PastDeal(Struct, frozen=True):
    """A deal that is over or void, from one player's seat.

    It was played at their own table, their daily one or a shared one. `find_deal` also finds their practice deals.
    """

    id: int
    game: str
    mode: Mode
    dealt_at: int
    record: str
    level: DealLevel | None
    aids: tuple[AssistedMove, ...] | None
    seat: int
    outcome: SeatOutcome
    loss: float | None
    """The coins that the review says the seat's choices lost, or None until it has been reviewed."""
    mistakes: list[Mistake] | None
    rated: RatingChange | None = None

    def aided(self, *kinds: str) -> set[int]:
        """Returns the seat's moves that had help, of any kind unless some are named."""
        return {aid.move for aid in self.aids or () if aid.seat == self.seat and (aid.kind in kinds or not kinds)}

    @property
    def not_by_player(self) -> set[int]:
        """The seat's moves that the player didn't choose."""
        return self.aided("cpu", "given")


class ImportedDeal(Struct, frozen=True):
    """A deal that a player has imported from a file or a link."""

    game: str
    record: str
    seats: list[tuple[str | None, int]]
    """Each seat's name and coins."""
    id: int = 0
    imported_at: int = 0
    """This and `id` are given by the store."""
