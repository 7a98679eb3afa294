"""Defines the Record, a deal written as tags and then one move a line, and the errors and warnings about one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from enum import StrEnum
from typing import TypeVar

from chieubai.core.refusal import InputErrorCode, Refusal, Unreadable, quoted
from chieubai.core.text import fold

T = TypeVar("T")

SHARED_TAG = re.compile(r"game|rules|hand\d|void", re.IGNORECASE)
"""Matches the names of the tags that all games' records share."""

YES, NO = ("yes", "y", "true", "1", "co"), ("", "no", "n", "false", "0", "khong")
"""The Void tag's values, without their accents."""

LEADER_TAG = {"Leader": ["first", "opener", "starter", "ditruoc", "nguoiditruoc", "cai"]}
"""The tag for the seat that moves first, with the other names that people try for it. It is for `declare_tags`."""

_PLAYER_TAG = re.compile(r"player\d", re.IGNORECASE)
_MOST_NAMED = 5
_OTHER_NAMES = {
    "Game": ["trochoi", "tro", "loaibai"],
    "Rules": ["luat", "luatchoi", "luatnha", "houserules", "variant"],
    "Void": ["huy", "abandoned"],
}


class BadRecord(Exception):
    """An error at one line of a record. As with a Refusal, the browser translates it from its code and details."""

    def __init__(self, code: StrEnum, message: str, line: int, **details: str | int) -> None:
        super().__init__(message)
        self.code = code
        self.line = line
        self.details = details

    @classmethod
    def of(cls, refusal: Refusal, line: int, opening: str = "") -> "BadRecord":
        """Turn a refusal into an error at this line, with `opening` before its message."""
        return cls(refusal.code, f"{opening}{refusal}", line, **refusal.details)


@dataclass(frozen=True)
class RecordWarning:
    """A warning about something in a record that was read, but looks mistyped."""

    code: StrEnum
    message: str
    line: int
    details: dict[str, str]

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


@dataclass
class Record:
    """One deal as it is written: its tags and its moves. The other fields serve only to explain errors and warnings."""

    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)
    tag_lines: dict[str, int] = field(default_factory=dict, compare=False)
    move_lines: list[int] = field(default_factory=list, compare=False)
    warnings: list[RecordWarning] = field(default_factory=list, compare=False)
    repeats: dict[str, tuple[int, int]] = field(default_factory=dict, compare=False)
    """The first two lines of each tag that was given twice, by its name in lower case."""
    own_tags: Mapping[str, Sequence[str]] = field(default_factory=dict, compare=False)
    """The game's own tags, as given to `declare_tags`."""
    tags_below: dict[str, int] = field(default_factory=dict, compare=False)
    """The line of each tag that follows this record but was read as part of the next one."""

    def declare_tags(self, own_tags: Mapping[str, Sequence[str]]) -> None:
        """Register a game's own tags, each with the other names that people try for it.

        A declared tag is recognised in upper or lower case. Raises BadRecord if one was given twice.
        """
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
        """Whether the Void tag marks the deal as abandoned."""
        return fold(self.tags.get("Void", "")).strip() in YES

    def line_of(self, tag: str) -> int:
        """Return the tag's line number, or the Game tag's if this one is missing."""
        return self.tag_lines.get(tag, self.tag_lines.get("Game", 1))

    def read_tag(self, name: str, read: Callable[[str], T]) -> T:
        """Return `read` of the tag's value. Raise BadRecord if the tag is missing or `read` refuses its value."""
        if name not in self.tags:
            raise self.missing(name)
        try:
            return read(self.tags[name])
        except Refusal as refusal:
            raise BadRecord.of(refusal, self.line_of(name), f"{name}: ") from None

    def missing(self, tag: str) -> BadRecord:
        """Build the error for a missing tag. It names, and points at, any tag that may have been meant for it."""
        opening = f"the {tag} tag is missing"
        if typed := self.near_miss(tag):
            return mistyped_tag(typed, tag, self.line_of(typed))
        if typed := self._most_like(tag, self.tags_below):
            message = f"{opening}; {quoted(typed)} stands just above the next Game tag, so it is that record's"
            return BadRecord(InputErrorCode.TAG_LEFT_BELOW, message, self.tags_below[typed], tag=tag, text=typed[:40])
        if unknown := self._unknown_tags():
            names = ", ".join(name[:40] for name in unknown[-_MOST_NAMED:])
            message = f"{opening}; these tags aren't known: {names}"
            return BadRecord(InputErrorCode.UNKNOWN_TAGS, message, self.line_of(tag), tag=tag, text=names)
        return BadRecord(InputErrorCode.MISSING_TAG, opening, self.line_of(tag), tag=tag)

    def blame_mistyped_tag(self, error: BadRecord) -> BadRecord:
        """Return the error with a note of any tag that looks mistyped, since wrong rules make good moves fail."""
        misses = [
            warning
            for warning in self.warnings
            if warning.code == InputErrorCode.NEAR_MISS and warning.details["tag"] != "Void"
        ]
        has_its_own_cause = "text" in error.details or error.code == InputErrorCode.WRONG_SIZE
        if not misses or has_its_own_cause:
            return error
        warning = misses[0]
        message = f"{error}; on line {warning.line}, {warning.message}"
        return BadRecord(
            InputErrorCode.AFTER_NEAR_MISS, message, error.line, tag_line=str(warning.line), **warning.details
        )

    def read_rules(self, read: Callable[[str], T]) -> T:
        """Return `read` of the Rules tag, or of "" if there is none."""
        if "Rules" in self.tags:
            return self.read_tag("Rules", read)
        self.warn_of_near_miss("Rules", "the deal was scored as standard")
        return read("")

    def warn_of_near_miss(self, missing: str, result: str) -> None:
        """Add a warning if an unknown tag looks like the missing one. `result` says what was done without it."""
        below = {name: line for name, line in self.tags_below.items() if name.lower() != missing.lower()}
        if typed := self.near_miss(missing) or self._most_like(missing, below):
            message = f"the tag {quoted(typed)} isn't {missing}, so {result}"
            line = self.line_of(typed) if typed in self.tags else below[typed]
            warning = RecordWarning(InputErrorCode.NEAR_MISS, message, line, {"text": typed[:40], "tag": missing})
            self.warnings += [] if warning in self.warnings else [warning]

    def hand_tags(self, seats: int) -> list[str]:
        """Return the names of the seats' Hand tags. Raise BadRecord if the record has a hand for any other seat."""
        names = [f"Hand{seat}" for seat in range(seats)]
        for name in self.tags:
            if re.fullmatch(r"Hand\d", name) and name not in names:
                message = f"there is a {name} tag, but these rules seat {seats} players"
                raise BadRecord(InputErrorCode.EXTRA_HAND, message, self.line_of(name), tag=name, count=seats)
        return names

    def wrong_size(self, tag: str, cards: int, wanted: int) -> BadRecord:
        """Build the error for a tag that holds the wrong number of cards."""
        message = f"{tag} has {cards} cards, not {wanted}"
        return BadRecord(InputErrorCode.WRONG_SIZE, message, self.line_of(tag), tag=tag, count=cards, wanted=wanted)

    def near_miss(self, missing: str) -> str | None:
        """Return the unknown tag that looks meant for the missing one, if there is one."""
        return self._most_like(missing, self._unknown_tags())

    def _unknown_tags(self) -> list[str]:
        known = (SHARED_TAG, _PLAYER_TAG)
        return [name for name in self.tags if name not in self.own_tags and not any(it.fullmatch(name) for it in known)]

    def _most_like(self, tag: str, names: Iterable[str]) -> str | None:
        return most_like(tag, names, self.own_tags.get(tag, ()))

    def text(self) -> str:
        """Write the record in its standard form."""
        tags = [f'[{name} "{_escape(value)}"]\n' for name, value in self.tags.items()]
        return "".join(tags + [f"{seat}: {move}\n" for seat, move in self.moves])


def most_like(tag: str, names: Iterable[str], other_names: Sequence[str] = ()) -> str | None:
    """Return the one of `names` that is a misspelling of `tag`, or another name for it, if there is one."""
    plain = {fold(name[:40]).replace("_", ""): name for name in names}
    close = get_close_matches(tag.lower(), plain, 3, 0.75) if plain else []
    close.sort(key=lambda name: tag[-1].isdigit() and not name.endswith(tag[-1]))  # Hnad2 before Han3, for Hand2
    return next((plain[name] for name in [*close, *other_names, *_OTHER_NAMES.get(tag, [])] if name in plain), None)


def mistyped_tag(typed: str, meant: str, line: int) -> BadRecord:
    """Build the error for a tag that was typed in place of the one that was meant."""
    message = f"the {meant} tag is missing; {quoted(typed)} isn't {meant}"
    return BadRecord(InputErrorCode.MISTYPED_TAG, message, line, tag=meant, text=typed[:40])


def second_tag(name: str, first_line: int, line: int) -> BadRecord:
    """Build the error for a tag that was given twice."""
    return BadRecord(
        InputErrorCode.SECOND_TAG, f"a second {name} tag; the first is on line {first_line}", line, tag=name
    )


def read_seat(text: str, seats: int) -> int:
    """Read a seat's number, from 0 to `seats` - 1. Raise Unreadable for anything else."""
    if text.strip() not in map(str, range(seats)):
        message = f"there is no seat {quoted(text)}: seats are 0 to {seats - 1}, as they are numbered from 0"
        raise Unreadable(InputErrorCode.NO_SEAT, message)
    return int(text)


def _escape(value: str) -> str:
    return " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')
