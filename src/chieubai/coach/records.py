"""Records on their way to the coach, and the short text that stands for one in a link."""

import base64
import zlib
from itertools import islice
from typing import NamedTuple, TextIO

from chieubai.coach.course import Course, Courses
from chieubai.coach.frames import names
from chieubai.game.deal import Deal, Json, by_game_name
from chieubai.game.events import net_coins
from chieubai.game.parsing import Line, read_record, read_records, split_records
from chieubai.game.record import BadRecord, Record
from chieubai.game.refusal import Refusal, Unreadable
from chieubai.game.replay import no_record, replay
from chieubai.game.text import LEGACY

MAX_RECORD_BYTES = 20_000
IMPORTED_A_PAGE = 1000

_QUOTED = 120
_WARNINGS_SHOWN = 5


class Replayed(NamedTuple):
    course: Course
    record: Record
    deal: Deal

    def until(self, at: int) -> "Replayed":
        record = Record(self.record.tags, self.record.moves[:at])
        return Replayed(self.course, record, replay(self.course.kit.game, record))


def replayed(courses: Courses, record: Record | BadRecord) -> Replayed:
    if isinstance(record, BadRecord):
        raise record
    course = record.read_tag("Game", lambda name: by_game_name(courses, name))
    return Replayed(course, record, replay(course.kit.game, record))


def open_deal(courses: Courses, text: str, seat: int) -> Replayed:
    """The text's first record, which must have that seat."""
    try:
        found = replayed(courses, next(read_records(text), no_record()))
    except BadRecord as error:
        raise Refusal("bad_link", f"line {error.line}: {error}") from None
    if seat >= found.deal.seats:
        raise Refusal("no_seat", f"this deal has no seat {seat}")
    return found


def imported(courses: Courses, text: TextIO, page: int) -> Json:
    """For each record on that page of the file, its token or what is wrong with it."""
    wanted = islice(split_records(text), page * IMPORTED_A_PAGE, None)
    records = [_imported(courses, lines) for lines in islice(wanted, IMPORTED_A_PAGE)]
    return {"records": records, "more": next(wanted, None) is not None, "legacy": text.encoding == LEGACY}


def _imported(courses: Courses, lines: list[Line]) -> Json:
    try:
        course, record, deal = replayed(courses, read_record(lines))
        line, written = record.line_of("Game"), record.text()
        if len(written.encode()) >= MAX_RECORD_BYTES:
            raise BadRecord("too_long", f"the record is longer than {MAX_RECORD_BYTES:,} bytes", line)
    except BadRecord as error:
        typed = next((text[:_QUOTED] for number, text in lines if number == error.line), "")
        return {"error": str(error), "line": error.line, "code": error.code, "details": error.details, "typed": typed}
    return {
        "game": course.kit.game.name,
        "deal": pack(written),
        "seats": list(zip(names(record, deal.seats), net_coins(deal.transfers, deal.seats), strict=True)),
        "line": line,
        "warnings": record.warnings[:_WARNINGS_SHOWN],
    }


def pack(record: str) -> str:
    return base64.urlsafe_b64encode(zlib.compress(record.encode(), 9)).decode().rstrip("=")


def unpack(token: str) -> str:
    try:
        unzip = zlib.decompressobj()
        data = unzip.decompress(base64.urlsafe_b64decode(token + "=" * (-len(token) % 4)), MAX_RECORD_BYTES)
        if unzip.eof:
            return data.decode()
    except (ValueError, zlib.error):
        pass
    raise Unreadable("bad_link", "this link doesn't hold a whole deal: it may have been cut short")
