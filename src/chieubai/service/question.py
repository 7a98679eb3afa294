from typing import Annotated

from msgspec import Meta, Struct

Count = Annotated[int, Meta(ge=0, le=1_000_000)]


class Question(Struct):
    """What a page may say when it asks about deals. Each question reads the fields that it needs."""

    deal: str = ""
    """A record, as it goes in a link."""
    seat: Count = 0
    at: Count = 0
    game: str = ""
    before: Annotated[int, Meta(ge=0, lt=2**53)] | None = None
    """A past deal's id."""
