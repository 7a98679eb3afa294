from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct

from chieubai.game.refusal import Refusal
from chieubai.service.sheet_edits import SheetEdit
from chieubai.store.score_sheet import Key, ScoreSheet

Count = Annotated[int, Meta(ge=0, le=1_000_000)]
Id = Annotated[int, Meta(ge=0, lt=2**53)]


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
    name: Annotated[str, Meta(max_length=300)] = ""
    block: Id = 0
    sheet_id: Key | None = None
    sheet: ScoreSheet | None = None
    edit: SheetEdit | None = None
    version: Id = 0


@contextmanager
def unreadable_as_refusal() -> Iterator[None]:
    try:
        yield
    except (MsgspecError, RecursionError, UnicodeError) as error:
        raise Refusal("bad_message", f"unreadable question: {error}") from None
