"""A file of records, read a page at a time."""

from itertools import islice
from typing import TextIO

from msgspec import Struct

from chieubai.coach.frames import names
from chieubai.game.events import net_coins
from chieubai.game.links import MAX_RECORD_BYTES, pack
from chieubai.game.parsing import Line, read_record, split_records
from chieubai.game.record import BadRecord, Doubt
from chieubai.game.refusal import Fault
from chieubai.game.text import LEGACY
from chieubai.kit import Kits
from chieubai.records import replayed

IMPORTED_A_PAGE = 1000

_QUOTED = 120
_WARNINGS_SHOWN = 5


class GoodRecord(Struct):
    game: str
    deal: str
    """As it goes in a link."""
    seats: list[tuple[str | None, int]]
    """Each one's name and coins."""
    line: int
    warnings: list[Doubt]


class FaultyRecord(Struct):
    error: str
    line: int
    code: str
    details: dict[str, str | int]
    typed: str


class Imported(Struct):
    records: list[GoodRecord | FaultyRecord]
    more: bool
    legacy: bool
    """Whether the file had to be read as Windows-1258."""


def imported(kits: Kits, text: TextIO, page: int) -> Imported:
    wanted = islice(split_records(text), page * IMPORTED_A_PAGE, None)
    records = [_imported(kits, lines) for lines in islice(wanted, IMPORTED_A_PAGE)]
    return Imported(records, next(wanted, None) is not None, text.encoding == LEGACY)


def _imported(kits: Kits, lines: list[Line]) -> GoodRecord | FaultyRecord:
    try:
        kit, record, deal = replayed(kits, read_record(lines))
        line, written = record.line_of("Game"), record.text()
        if len(written.encode()) >= MAX_RECORD_BYTES:
            raise BadRecord(Fault.TOO_LONG, f"the record is longer than {MAX_RECORD_BYTES:,} bytes", line)
    except BadRecord as error:
        typed = next((text[:_QUOTED] for number, text in lines if number == error.line), "")
        return FaultyRecord(str(error), error.line, error.code, error.details, typed)
    seats = list(zip(names(record, deal.seats), net_coins(deal.transfers, deal.seats), strict=True))
    return GoodRecord(kit.game.name, pack(written), seats, line, record.warnings[:_WARNINGS_SHOWN])
