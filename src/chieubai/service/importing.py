"""Importing deals from a file or pasted text, which may have records or deals' links; and listing those imported."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, TextIO

from msgspec import Struct

from chieubai.coach.frames import names
from chieubai.core.events import net_coins
from chieubai.core.links import MAX_RECORD_BYTES, pack, unpack
from chieubai.core.parsing import Line, read_record, split_records
from chieubai.core.record import BadRecord, Doubt
from chieubai.core.refusal import Fault, Refusal
from chieubai.core.replay import no_record
from chieubai.core.text import LEGACY, lines, open_text
from chieubai.kit import Kits
from chieubai.records import replayed
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.history import DEALS_A_PAGE
from chieubai.service.question import Question
from chieubai.store.interface import ImportedDeal

MAX_REPORTED = 1000
"""Records with a fault or a doubt that one answer describes."""

_KEPT_AT_ONCE = 200
_QUOTED = 120
_WARNINGS_SHOWN = 5
_TAG_OR_COMMENT = re.compile(r"""#|\[\s*\w+\s*["“”„«'‘’]""")
"""A link in one of these is only cited by its record. A chat's "[21:30] Lan:" is neither."""
_LINK = re.compile(r"/(?:review|practice|puzzle)/?(?:index\.html)?(?:\?[^#\s]{0,200})?#([\w-]{10,})", re.ASCII)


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
    """What came of one import."""

    records: list[GoodRecord | FaultyRecord] = []
    """The first few, and after them those with a fault or a doubt."""
    new: int = 0
    known: int = 0
    """Good ones that the player had played or imported already."""
    faulty: int = 0
    unreported: int = 0
    """Those with a fault or a doubt that `records` had no room for."""
    legacy: bool = False
    """Whether the file had to be read as Windows-1258."""


class ListedImport(Struct):
    id: int
    game: str
    at: int
    deal: str
    seats: list[tuple[str | None, int]]


class ImportList(Struct):
    deals: list[ListedImport]
    more: bool


class _Read(Struct):
    """A good record, before it is packed into a link, which is needed only for the few that are shown."""

    deal: ImportedDeal
    line: int
    warnings: list[Doubt]


class Imports:
    def __init__(self, desk: CoachJobs) -> None:
        self._desk = desk
        self._store = desk.store

    async def add(self, player: str, file: BinaryIO) -> Imported:
        """Keeps every good deal in the file, a few at a time. Doing it again is harmless."""
        text = await self._desk.crunch(player, lambda: open_text(file))
        report, found = Imported(legacy=text.encoding == LEGACY), _read_all(self._desk.kits, text)
        while some := await self._desk.crunch(player, lambda: list(islice(found, _KEPT_AT_ONCE))):
            good = [it.deal for it in some if isinstance(it, _Read)]
            new = await self._store.keep_imports(player, good) if good else 0
            report.new += new
            report.known += len(good) - new
            report.faulty += len(some) - len(good)
            for it in some:
                _describe(it, report)
        report.records.sort(key=lambda it: it.line)
        return report

    async def listing(self, player: str, question: Question) -> ImportList:
        found = await self._store.imports(player, question.before, DEALS_A_PAGE + 1)
        listed = [ListedImport(it.id, it.game, it.imported_at, pack(it.record), it.seats) for it in found]
        return ImportList(listed[:DEALS_A_PAGE], more=len(found) > DEALS_A_PAGE)

    async def remove(self, player: str, question: Question) -> ImportList:
        """Removes the deal named by `imported`, or with none named, all of them. Gives the first page of the rest."""
        await self._store.drop_imports(player, question.imported)
        return await self.listing(player, Question())


def _describe(found: _Read | FaultyRecord, report: Imported) -> None:
    troubled = isinstance(found, FaultyRecord) or bool(found.warnings)
    if len(report.records) >= (MAX_REPORTED if troubled else DEALS_A_PAGE):
        report.unreported += troubled
    elif isinstance(found, FaultyRecord):
        report.records.append(found)
    else:
        deal = found.deal
        report.records.append(GoodRecord(deal.game, pack(deal.record), deal.seats, found.line, found.warnings))


def _read_all(kits: Kits, text: TextIO) -> Iterator[_Read | FaultyRecord]:
    """Reads the text twice: for its links, and then for its records."""
    with_links = set()
    for number, line in enumerate(lines(text), 1):
        for token in () if _TAG_OR_COMMENT.match(line) else _LINK.findall(line):
            with_links.add(number)
            yield _read_link(kits, token, (number, line))
    text.seek(0)
    for record in split_records(text):
        yield _read_lines(kits, [line for line in record if line[0] not in with_links])


def _read_link(kits: Kits, token: str, where: Line) -> _Read | FaultyRecord:
    number, line = where
    try:
        record = next(split_records(unpack(token)), None)
    except Refusal as refusal:
        return FaultyRecord(str(refusal), number, refusal.code, {}, line[:_QUOTED])
    found = _read_lines(kits, record) if record else _faulty(no_record(), [])
    found.line = number
    return found


def _read_lines(kits: Kits, numbered: list[Line]) -> _Read | FaultyRecord:
    try:
        kit, record, deal = replayed(kits, read_record(numbered))
        line, written = record.line_of("Game"), record.text()
        if len(written.encode()) >= MAX_RECORD_BYTES:
            raise BadRecord(Fault.TOO_LONG, f"the record is longer than {MAX_RECORD_BYTES:,} bytes", line)
    except BadRecord as error:
        return _faulty(error, numbered)
    seats = list(zip(names(record, deal.seats), net_coins(deal.transfers, deal.seats), strict=True))
    return _Read(ImportedDeal(kit.game.name, written, seats), line, record.warnings[:_WARNINGS_SHOWN])


def _faulty(error: BadRecord, numbered: list[Line]) -> FaultyRecord:
    typed = next((text.removeprefix("#")[:_QUOTED] for number, text in numbered if number == error.line), "")
    return FaultyRecord(str(error), error.line, error.code, error.details, typed)
