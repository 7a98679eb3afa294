"""The record format: tags, then one move a line."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

from chieubai.game.refusal import Refusal, Unreadable, quoted
from chieubai.game.text import lines

T = TypeVar("T")

MAX_LINE = 2000

_TAG = re.compile(r"""\[\s*(\w+)\s*(?:"((?:[^"\\]|\\.)*)"|["“”„«'‘’](.*?)["“”»'‘’])\s*\]\s*(?:#.*)?""")
_MOVE = re.compile(r"(\d{1,4})\s*[:：]([^#]*)")
_GAME_TAG = re.compile(r"\[\s*game\b", re.IGNORECASE)
_ESCAPED = re.compile(r'\\(["\\])')
_KNOWN_TAG = re.compile(r"game|rules|leader|dealer|hand\d|stock|void", re.IGNORECASE)


class BadRecord(Exception):
    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


@dataclass
class Record:
    tags: dict[str, str] = field(default_factory=dict)
    moves: list[tuple[int, str]] = field(default_factory=list)
    tag_lines: dict[str, int] = field(default_factory=dict, compare=False)
    move_lines: list[int] = field(default_factory=list, compare=False)

    @property
    def void(self) -> bool:
        return self.tags.get("Void", "").strip().lower() == "yes"

    def line_of(self, tag: str) -> int:
        return self.tag_lines.get(tag, self.tag_lines.get("Game", 1))

    def read_tag(self, name: str, read: Callable[[str], T], default: str | None = None) -> T:
        """Read a tag's value, blaming its line for any refusal."""
        value = self.tags.get(name, default)
        if value is None:
            raise BadRecord(f"the {name} tag is missing", self.line_of(name))
        try:
            return read(value)
        except Refusal as refusal:
            raise BadRecord(f"{name}: {refusal}", self.line_of(name)) from None

    def hand_tags(self, seats: int) -> list[str]:
        names = [f"Hand{seat}" for seat in range(seats)]
        for name in self.tags:
            if re.fullmatch(r"Hand\d", name) and name not in names:
                raise BadRecord(f"there is a {name} tag, but these rules seat {seats} players", self.line_of(name))
        return names

    def text(self) -> str:
        tags = [f'[{name} "{_escape(value)}"]\n' for name, value in self.tags.items()]
        return "".join(tags + [f"{seat}: {move}\n" for seat, move in self.moves])


def read_seat(text: str, seats: int) -> int:
    if text.strip() not in map(str, range(seats)):
        raise Unreadable("no_seat", f"there is no seat {quoted(text)}: seats are 0 to {seats - 1}")
    return int(text)


def read_records(text: str) -> Iterator[Record | BadRecord]:
    """Each record in the text, or what is wrong with its form. A bad one doesn't stop the rest."""
    for numbered in _split(text):
        try:
            yield _read(numbered)
        except BadRecord as error:
            yield error


def _split(text: str) -> Iterator[list[tuple[int, str]]]:
    numbered: list[tuple[int, str]] = []
    for number, raw in enumerate(lines(text), 1):
        line = raw.strip()
        if not line or line[0] == "#":
            continue
        if line[0] == "[" and _GAME_TAG.match(line):
            if numbered:
                yield numbered
            numbered = [(number, line)]
        elif numbered or _TAG.fullmatch(line[:MAX_LINE]):  # anything else above the first tag is a title
            numbered.append((number, line))
    if numbered:
        yield numbered


def _read(numbered: list[tuple[int, str]]) -> Record:
    first_number, first_line = numbered[0]
    if not _GAME_TAG.match(first_line):
        raise BadRecord('a record starts with its Game tag, such as [Game "tienlen"]', first_number)
    record = Record()
    for number, line in numbered:
        if len(line) > MAX_LINE:
            raise BadRecord(f"the line is longer than {MAX_LINE} characters", number)
        if move := _MOVE.match(line):
            record.moves.append((int(move[1]), move[2].strip()))
            record.move_lines.append(number)
        elif tag := _TAG.fullmatch(line):
            name = tag[1].capitalize() if _KNOWN_TAG.fullmatch(tag[1]) else tag[1]
            if name in record.tags and _KNOWN_TAG.fullmatch(name):
                raise BadRecord(f"a second {name} tag; the first is on line {record.tag_lines[name]}", number)
            value = tag[3] if tag[2] is None else _ESCAPED.sub(r"\1", tag[2])
            record.tags[name] = f"{record.tags[name]}; {value}" if name in record.tags else value
            record.tag_lines[name] = number
        elif tag := _TAG.match(line):
            raise BadRecord(
                f"the {tag[1][:40]} tag is followed by {quoted(line[tag.end() :])}; a comment needs #", number
            )
        else:
            raise BadRecord(f'{quoted(line)} is neither a tag, [Name "value"], nor a move, SEAT: MOVE', number)
    return record


def _escape(value: str) -> str:
    return " ".join(value.splitlines()).replace("\\", "\\\\").replace('"', '\\"')
