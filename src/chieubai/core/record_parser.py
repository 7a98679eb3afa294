"""Parses records from text one at a time, so that a file of any size takes the same memory."""

import re
from collections.abc import Iterator
from typing import TextIO

from chieubai.core.record import (
    NO,
    SHARED_TAG,
    YES,
    BadRecord,
    Record,
    RecordWarning,
    mistyped_tag,
    most_like,
    second_tag,
)
from chieubai.core.refusal import InputErrorCode, quoted
from chieubai.core.text import fold, lines

MAX_LINE = 2000
MAX_LINES = 5000

_TAG = re.compile(r"""\[\s*(\w+)\s*(?:"((?:[^"\\]|\\.)*)"|["“”„«'‘’](.*?)["“”»'‘’])\s*\]\s*(?:#.*)?""")
_MOVE = re.compile(r"(\d{1,4})\s*[:：]([^#]*)")
_GAME_TAG = re.compile(r"\[\s*game\b", re.IGNORECASE)
# Matches the line on which two files were joined, when the first had no final line break.
_JOINED = re.compile(r"""((?:\d+\s*[:：]|\[)[^#]*)(\[\s*game\s*["“”„«'‘’][\w -]+["“”»'‘’]\s*\])""", re.IGNORECASE)
_ONE_TAG = re.compile(r'\[\w+ "(?:[^"\\]|\\.)*"\]')
_VOID_TAG = re.compile(r"\[\s*void\b", re.IGNORECASE)
# A hand, or any other tag that lists a great many short words, as a stock does.
_CARDS_TAG = re.compile(r"\[\s*hand\d\b|\S+(?: \S{1,5}){25}", re.IGNORECASE)
_HAND_TAG = re.compile(r"\[\s*hand(\d)\b", re.IGNORECASE)
_TAG_NAME = re.compile(r"""#?\[?\s*(\w[\w ]{0,40}?)\s*["“”„«'‘’]""")
_ESCAPED = re.compile(r'\\(["\\])')


NumberedLine = tuple[int, str]
"""A line's number in the file, and its text."""


def read_records(text: str | TextIO) -> Iterator[Record | BadRecord]:
    """Yield each record in the text. A malformed one is yielded as a BadRecord, and the rest are still read."""
    return map(read_record, split_records(text))


def split_records(text: str | TextIO) -> Iterator[list[NumberedLine]]:
    """Yield the lines of each record in the text, without blank lines and comments.

    Tags just above a Game tag move to that record. Each also stays behind as a comment, so that an error in the earlier
    record can name it.
    """
    record: list[NumberedLine] = []
    after_blank = 0
    """The index in `record` of the first line after the latest blank one."""
    hands = dict[str, int]()
    """The index in `record` of each seat's Hand tag."""
    for number, line in _numbered(text):
        if not line:
            after_blank = len(record)
        elif line[0] == "[" and _GAME_TAG.match(line):
            above = _tags_above(record, after_blank)
            if len(above) < len(record):
                moved = set(above)
                yield [(at, f"#{kept}" if (at, kept) in moved else kept) for at, kept in record] if above else record
            record, after_blank, hands = [(number, line), *above], MAX_LINES, {}
        elif len(record) <= MAX_LINES and (record or _TAG.fullmatch(line)):  # else it is a title
            if line[0] == "[" and (hand := _HAND_TAG.match(line)):
                # A seat's second hand shows that a new record began, if a mistyped Game tag lies between the two.
                if hand[1] in hands and (start := _mistyped_game_tag(record, hands[hand[1]])) is not None:
                    yield record[:start]
                    record, after_blank, hands = record[start:], MAX_LINES, {}
                hands[hand[1]] = len(record)
            record.append((number, line))
    if record:
        yield record


def _mistyped_game_tag(record: list[NumberedLine], start: int = 0) -> int | None:
    """Return the index of a line, from `start` on, that looks like a mistyped Game tag."""
    names = {name[1]: at for at in range(start, len(record)) if (name := _TAG_NAME.match(record[at][1]))}
    return names.get(most_like("Game", (name for name in names if name.lower() != "name")) or "")


def _numbered(text: str | TextIO) -> Iterator[NumberedLine]:
    """Yield the lines that aren't comments. A line on which one file was joined to the next is split in two."""
    for number, whole in enumerate(lines(text), 1):
        line = whole[: MAX_LINE + 1]
        if line.rfind("[") > 0 and (joined := _JOINED.fullmatch(line)) and not _ONE_TAG.fullmatch(line):
            yield from ((number, part.strip()) for part in joined.groups())
        elif not line.startswith("#"):
            yield number, line


def _tags_above(record: list[NumberedLine], after_blank: int) -> list[NumberedLine]:
    """Return the record's last lines if they are tags that belong to the Game tag below them."""
    block = record[after_blank:]
    if not block or not all(_TAG.fullmatch(line) for _, line in block):
        return []
    has_moves = any(_MOVE.match(line) for _, line in record[:after_blank])
    has_cards = any(_CARDS_TAG.match(line) for _, line in block)
    if has_cards and ((after_blank and not has_moves) or _mistyped_game_tag(block) == 0):
        return []
    return [(number, line) for number, line in block if not _VOID_TAG.match(line)]


def read_record(numbered: list[NumberedLine]) -> Record | BadRecord:
    """Parse one record's lines from `split_records`. An error is returned, not raised."""
    try:
        return _read(numbered)
    except BadRecord as error:
        return error


def _read(numbered: list[NumberedLine]) -> Record:
    first, first_line = numbered[0]
    if not _GAME_TAG.match(first_line):
        raise _no_game_tag(numbered)
    if len(numbered) > MAX_LINES:
        raise BadRecord(InputErrorCode.TOO_LONG, f"the record is longer than {MAX_LINES:,} lines", first)
    record, values, given_on = Record(), dict[str, list[str]](), dict[str, int]()
    for number, line in numbered:
        if len(line) > MAX_LINE:
            raise BadRecord(InputErrorCode.TOO_LONG, f"the line is longer than {MAX_LINE} characters", number)
        if move := _MOVE.match(line):
            record.moves.append((int(move[1]), move[2].strip()))
            record.move_lines.append(number)
            continue
        if line[0] == "#":
            record.tags_below[_read_tag(line[1:], number)[0]] = number
            continue
        name, value = _read_tag(line, number)
        if first_given := given_on.get(name.lower()):
            if SHARED_TAG.fullmatch(name):
                raise second_tag(name, first_given, number)
            record.repeats.setdefault(name.lower(), (first_given, number))
        given_on[name.lower()] = number
        values.setdefault(name, []).append(value)
        record.tag_lines[name] = number
        record.warnings += _tag_warnings(name[:40], value, number, above_game=number < first)
    record.tags = {name: "; ".join(given) for name, given in values.items()}
    _check_seats_from_zero(record, first)
    if "Void" not in values:
        record.warn_of_near_miss("Void", "the deal doesn't count as abandoned")
    return record


def _no_game_tag(numbered: list[NumberedLine]) -> BadRecord:
    at = _mistyped_game_tag(numbered)
    if at is None or not (name := _TAG_NAME.match(numbered[at][1])):
        return BadRecord(InputErrorCode.NO_GAME_TAG, 'a record starts with its Game tag: [Game "NAME"]', numbered[0][0])
    number, line = numbered[at]
    lacks_its_bracket = name[1].lower() == "game"
    return mistyped_tag(line if lacks_its_bracket else name[1], "Game", number)


def _check_seats_from_zero(record: Record, line: int) -> None:
    """Raise BadRecord if the record seems to number its seats from 1."""
    from_one = "Hand1" in record.tags and "Hand0" not in record.tags and all(seat for seat, _ in record.moves)
    if from_one and record.missing("Hand0").code in (
        InputErrorCode.MISSING_TAG,
        InputErrorCode.UNKNOWN_TAGS,
    ):  # and not just mistyped
        message = "the Hand0 tag is missing: seats are numbered from 0, in tags and in moves"
        raise BadRecord(InputErrorCode.SEATS_FROM_ZERO, message, line)


def _tag_warnings(name: str, value: str, line: int, above_game: bool) -> Iterator[RecordWarning]:
    if "\ufffd" in value:
        message = f"the {name} tag has a character that couldn't be read; save the file as UTF-8"
        yield RecordWarning(InputErrorCode.BAD_CHARACTER, message, line, {"tag": name})
    if name == "Void" and fold(value).strip() not in YES + NO:
        message = f"the Void tag says {quoted(value)}, not yes or no, so the deal doesn't count as abandoned"
        yield RecordWarning(InputErrorCode.UNCLEAR_VOID, message, line, {"text": value[:40]})
    if above_game:
        message = f"the {name} tag stands above a Game tag, and was read as part of the record below it"
        yield RecordWarning(InputErrorCode.TAG_ABOVE, message, line, {"tag": name})


def _read_tag(line: str, number: int) -> tuple[str, str]:
    if tag := _TAG.fullmatch(line):
        name = tag[1].capitalize() if SHARED_TAG.fullmatch(tag[1]) else tag[1]
        return name, tag[3] if tag[2] is None else _ESCAPED.sub(r"\1", tag[2])
    if tag := _TAG.match(line):
        message = f"the {tag[1][:40]} tag is followed by {quoted(line[tag.end() :])}; a comment needs #"
    else:
        message = f'{quoted(line)} is neither a tag, [Name "value"], nor a move, SEAT: MOVE'
    raise BadRecord(InputErrorCode.BAD_LINE, message, number)
