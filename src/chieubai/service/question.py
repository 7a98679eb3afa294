from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.service.sheet_edits import SheetEdit
from chieubai.store.score_sheet import Key, ScoreSheet
from chieubai.table.messages import TypedName

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
MAX_ID = 2**53 - 1
"""The largest whole number that JavaScript holds exactly."""
Id = Annotated[int, Meta(ge=0, le=MAX_ID)]


class Question(Struct):
    """What a page may say when it asks something. Each question reads the fields that it needs."""

    deal: str = ""
    """A record, as it goes in a link."""
    seat: Count = 0
    at: Count = 0
    game: str = ""
    before: Id | None = None
    """A past deal's id."""
    moves: Annotated[list[str], Meta(max_length=2)] = []
    theme: str = ""
    puzzles: list[str] = []
    right: bool = False
    shown: bool = False
    """Whether the puzzle's answer was shown."""
    name: TypedName = ""
    block: Id = 0
    imported: Id | None = None
    """An imported deal's id."""
    sheet_id: Key | None = None
    sheet: ScoreSheet | None = None
    edit: SheetEdit | None = None
    version: Id = 0


@contextmanager
def unreadable_as_refusal() -> Iterator[None]:
    try:
        yield
    except (MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal(RefusalCode.BAD_MESSAGE, f"unreadable question: {error}") from None
