"""The body of each request that a page can post to `/api`. `service.py` says which request takes which.

A field that a type doesn't have is ignored.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct

from chieubai.core.deal import Json
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.service.sheet_edits import SheetEdit
from chieubai.store.score_sheet import Key, ScoreSheet
from chieubai.table.messages import TypedName

MAX_ID = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""
Id = Annotated[int, Meta(ge=0, le=MAX_ID)]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class EmptyRequest(Struct):
    """A request whose answer depends only on who asks."""


class GameRequest(Struct):
    """A request about one game, such as for its leaderboard."""

    game: str


class DailyRequest(GameRequest):
    """A request about the player's daily deals in one game."""

    day: Count | None = None
    """The day whose result is wanted. Without it, that is the latest."""


class DealRequest(Struct):
    """A request about one deal, as one seat saw it."""

    deal: str
    """The deal's record, packed as it is in a link."""
    seat: Count = 0


class ForecastRequest(DealRequest, kw_only=True):
    """A request for what might follow one or two moves."""

    at: Count
    """How many of the deal's moves come before them."""
    moves: Annotated[list[str], Meta(max_length=2)]


class PuzzleRequest(Struct):
    """A request for one puzzle: a mined one if it names a game, or one of a deal's choices if it names a deal."""

    at: Count
    """The mined puzzle's number, or how many of the deal's moves come before the choice."""
    game: str = ""
    deal: str = ""
    seat: Count = 0
    tried: str = ""
    """A move to judge too, in a game whose moves are too many to list."""


class SolveRequest(GameRequest):
    """A request for the best moves with a hand of real cards, in a game that has a solver page."""

    position: Json
    """A request of the bot protocol."""


class NextPuzzleRequest(Struct):
    """A request for the puzzle that the player should try next."""

    game: str
    theme: str = ""
    """The code of a kind of mistake to practise, or "own" for the player's own mistakes."""


class AttemptRequest(Struct):
    """A report that the player has tried some puzzles."""

    puzzles: list[str]
    """Each is "GAME NUMBER", or the name of one of the player's own mistakes."""
    right: bool = False
    shown: bool = False
    """Whether the answer was shown."""


class DealPageRequest(Struct):
    """A request for one page of a list of deals, which has the latest first."""

    before: Id | None = None
    """The id of the last deal on the previous page."""


class RemoveImportsRequest(Struct):
    """A request to delete imported deals."""

    imported: Id | None = None
    """The id of the one to delete. None deletes them all."""


class PlayerExportRequest(Struct):
    """A request for one part of all that is saved about the player. With neither field, it asks for the first."""

    before: Id | None = None
    """The id of the last played deal in the parts so far."""
    imported: Id | None = None
    """The id of the last imported deal in the parts so far."""


class RenameRequest(Struct):
    """A request to change the player's public name."""

    name: TypedName


class UnblockRequest(Struct):
    """A request to lift one of the player's blocks."""

    block: Id
    """The `number` of a `BlockedPlayer`."""


class OpenSheetRequest(Struct):
    """A request for one score sheet."""

    sheet_id: Key


class AddSheetRequest(Struct):
    """A request to save a new score sheet, or one that a browser has held."""

    sheet: ScoreSheet


class EditSheetRequest(Struct):
    """A request to make one change to a score sheet."""

    sheet_id: Key
    edit: SheetEdit


class DeleteSheetRequest(Struct):
    """A request to delete a score sheet."""

    sheet_id: Key
    version: Id
    """The version that the page last saw. A sheet that has changed since is not deleted."""


@contextmanager
def unreadable_as_refusal() -> Iterator[None]:
    """Turns a failure to decode what a page sent into a `bad_message` refusal."""
    try:
        yield
    except (MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal(RefusalCode.BAD_MESSAGE, f"unreadable question: {error}") from None
