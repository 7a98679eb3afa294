"""The saved format of a score sheet for real cards. People hold this format: fields may be added, never changed."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from chieubai.core.deal import Json

Key = Annotated[str, Meta(pattern=r"\A[0-9a-z]{1,32}(-[0-9]{1,6})?\Z")]
"""An id that a page has made up. The second copy of the sheet `abc` is `abc-2`."""
Name = Annotated[str, Meta(min_length=1, max_length=200)]
RulesText = Annotated[str, Meta(max_length=2000)]
Milliseconds = Annotated[int, Meta(ge=0, lt=10**15)]


class SheetRow(Struct):
    """One deal on a score sheet."""

    id: Key
    rules: RulesText
    """The rules as they were when the deal was played."""
    entry: Json
    """What was entered, in the game's own form, so that it can be corrected."""
    points: list[Annotated[int, Meta(gt=-(10**9), lt=10**9)]]
    """Each seat's points."""


class LastChange(Struct):
    """What Undo needs to reverse the latest change to a deal."""

    id: Key
    """The id of the row that changed."""
    place: Annotated[int, Meta(ge=0)]
    key: Literal["sheet.saved", "sheet.deleted"]
    """The phrase that describes the change."""
    was: SheetRow | None = None
    undone: bool = False


class ScoreSheet(Struct):
    """The scores of some people who are playing with real cards."""

    format: Literal[1]
    id: Key
    game: Annotated[str, Meta(max_length=40)]
    rules: RulesText
    """The rules for the next deal."""
    names: Annotated[list[Name], Meta(min_length=2, max_length=4)]
    at: Milliseconds
    """When it was begun."""
    rows: list[SheetRow]
    last: LastChange | None = None
    edits: list[Key] = []
    """The ids of its latest edits, so that one which is sent twice is made once."""
    copied_at: Milliseconds | None = None
    """When it was added beside a different copy of itself."""

    def __post_init__(self) -> None:
        undoable = [self.last.was] if self.last and self.last.was else []
        if any(len(row.points) != len(self.names) for row in [*self.rows, *undoable]):
            raise ValueError("each deal needs points for each player")
        if len({row.id for row in self.rows}) < len(self.rows):
            raise ValueError("two deals have the same id")

    @property
    def original(self) -> str:
        """The id of the sheet that this is a copy of, or else its own."""
        return self.id.partition("-")[0]

    @property
    def content(self) -> tuple[object, ...]:
        """All that the sheet's players can see. Two copies with equal content count as the same."""
        return self.game, self.rules, self.names, self.at, self.rows


class StoredSheet(Struct):
    """A score sheet, with the version that the store has."""

    sheet: ScoreSheet
    version: int
    """Counts its saves, from 1."""


class AddSheetResult(Struct):
    """What happened to a score sheet that was added to the store."""

    id: str
    """The id that the store has it under."""
    kept_both: bool
    """Whether it was added beside a different copy."""
