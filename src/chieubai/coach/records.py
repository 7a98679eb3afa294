"""Records on their way to the coach, and the short text that stands for one in a link."""

import base64
import zlib
from typing import NamedTuple

from chieubai.coach.course import Course, Courses
from chieubai.coach.frames import names
from chieubai.game.deal import Deal, Json, by_game_name
from chieubai.game.events import net_coins
from chieubai.game.record import BadRecord, Record, read_records
from chieubai.game.refusal import Refusal, Unreadable
from chieubai.game.replay import replay

MAX_RECORD_BYTES = 20_000
MAX_IMPORTED = 500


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
        found = replayed(courses, next(read_records(text), BadRecord("there is no record", 1)))
    except BadRecord as error:
        raise Refusal("bad_link", f"line {error.line}: {error}") from None
    if seat >= found.deal.seats:
        raise Refusal("no_seat", f"this deal has no seat {seat}")
    return found


def imported(courses: Courses, text: str) -> list[Json]:
    """For each record, its token or what is wrong with it."""
    found: list[Json] = []
    for each in read_records(text):
        if len(found) >= MAX_IMPORTED:
            raise Refusal("too_many_records", f"a file may hold {MAX_IMPORTED} records here", most=MAX_IMPORTED)
        try:
            course, record, deal = replayed(courses, each)
            line = record.line_of("Game")
            if len(record.text().encode()) >= MAX_RECORD_BYTES:
                raise BadRecord(f"the record is longer than {MAX_RECORD_BYTES:,} bytes", line)
            seats = list(zip(names(record, deal.seats), net_coins(deal.transfers, deal.seats), strict=True))
            found.append({"game": course.kit.game.name, "deal": pack(record.text()), "seats": seats, "line": line})
        except BadRecord as error:
            found.append({"error": str(error), "line": error.line})
    return found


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
