"""A record: tags, then one move a line."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from typing import TypeVar, cast

from chieubai.game.refusal import Fault, Refusal, Unreadable, quoted
from chieubai.game.text import fold

T = TypeVar("T")

SHARED_TAG = re.compile(r"game|rules|hand\d|void", re.IGNORECASE)
"""The tags of every game's records."""

_OTHER_NAMES = {
    "Rules": ["luat", "luatchoi", "luatnha", "houserules", "variant"],
    "Void": ["huy", "abandoned"],
}


class BadRecord(Exception):
    """Like a Refusal, it has a code and details for the browser to put into the reader's language."""

    def __init__(self, code: StrEnum, message: str, line: int, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.line = line
        self.details = details

    @classmethod
    def of(cls, refusal: Refusal, line: int, opening: str = "") -> "BadRecord":
        return cls(cast(StrEnum, refusal.code), f"{opening}{refusal}", line, **refusal.details)


@dataclass(frozen=True)
class Doubt:
    """Something that was read, but looks mistyped."""

    code: StrEnum
    message: str
    line: int
    details: dict[str, str]

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass
class Record:
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)
    tag_lines: dict[str, int] = field(default_factory=dict, compare=False)
    move_lines: list[int] = field(default_factory=list, compare=False)
    warnings: list[Doubt] = field(default_factory=list, compare=False)
    repeats: dict[str, tuple[int, int]] = field(default_factory=dict, compare=False)
    """The first two lines of each tag that was given twice, by its name in lower case."""
    own_tags: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)

    def declare_tags(self, own_tags: Mapping[str, Sequence[str]]) -> None:
        """A game's own tags, each with other names that people try for it. They may be in any case, and come once."""
        self.own_tags = own_tags
        for name in own_tags:
            if lines := self.repeats.get(name.lower()):
                raise second_tag(name, *lines)
            if name not in self.tags:
                spelling = {typed: name for typed in self.tags if typed.lower() == name.lower()}
                self.tags = {spelling.get(typed, typed): value for typed, value in self.tags.items()}
                self.tag_lines = {spelling.get(typed, typed): line for typed, line in self.tag_lines.items()}

    @property
    def void(self) -> bool:
        return self.tags.get("Void", "").strip().lower() == "yes"

    def line_of(self, tag: str) -> int:
        return self.tag_lines.get(tag, self.tag_lines.get("Game", 1))

    def read_tag(self, name: str, read: Callable[[str], T]) -> T:
        """Read a tag's value, blaming its line for any refusal."""
        if name not in self.tags:
            near = f"; {quoted(typed)} isn't {name}" if (typed := self._near_miss(name)) else ""
            raise BadRecord(Fault.MISSING_TAG, f"the {name} tag is missing{near}", self.line_of(name), tag=name)
        try:
            return read(self.tags[name])
        except Refusal as refusal:
            raise BadRecord.of(refusal, self.line_of(name), f"{name}: ") from None

    def read_rules(self, read: Callable[[str], T]) -> T:
        if "Rules" in self.tags:
            return self.read_tag("Rules", read)
        self.warn_of_near_miss("Rules", "the deal was scored as standard")
        return read("")

    def warn_of_near_miss(self, missing: str, result: str) -> None:
        """If some unknown tag looks meant for the one that is missing."""
        if typed := self._near_miss(missing):
            message = f"the tag {quoted(typed)} isn't {missing}, so {result}"
            doubt = Doubt(Fault.NEAR_MISS, message, self.line_of(typed), {"text": typed[:40], "tag": missing})
            self.warnings += [] if doubt in self.warnings else [doubt]

    def hand_tags(self, seats: int) -> list[str]:
        names = [f"Hand{seat}" for seat in range(seats)]
        for name in self.tags:
            if re.fullmatch(r"Hand\d", name) and name not in names:
                message = f"there is a {name} tag, but these rules seat {seats} players"
                raise BadRecord(Fault.EXTRA_HAND, message, self.line_of(name), tag=name, count=seats)
        return names

    def wrong_size(self, tag: str, cards: int, wanted: int) -> BadRecord:
        message = f"{tag} has {cards} cards, not {wanted}"
        return BadRecord(Fault.WRONG_SIZE, message, self.line_of(tag), tag=tag, count=cards, wanted=wanted)

    def _near_miss(self, missing: str) -> str | None:
        names = (name for name in self.tags if name not in self.own_tags and not SHARED_TAG.fullmatch(name))
        unknown = {fold(name[:40]).replace("_", ""): name for name in names}
        close = get_close_matches(missing.lower(), unknown, 1, 0.75) if unknown else []
        others = self.own_tags.get(missing) or _OTHER_NAMES.get(missing, [])
        return next((unknown[name] for name in [*close, *others] if name in unknown), None)

    def text(self) -> str:
        tags = [f'[{name} "{_escape(value)}"]\n' for name, value in self.tags.items()]
        return "".join(tags + [f"{seat}: {move}\n" for seat, move in self.moves])


def second_tag(name: str, first_line: int, line: int) -> BadRecord:
    return BadRecord(Fault.SECOND_TAG, f"a second {name} tag; the first is on line {first_line}", line, tag=name)


def read_seat(text: str, seats: int) -> int:
    if text.strip() not in map(str, range(seats)):
        message = f"there is no seat {quoted(text)}: seats are 0 to {seats - 1}, as they are numbered from 0"
        raise Unreadable(Fault.NO_SEAT, message)
    return int(text)


def _escape(value: str) -> str:
    return " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')
