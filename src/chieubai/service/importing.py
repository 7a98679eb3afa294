"""Imports deals from a file or pasted text, which may have records or links to deals, and lists those imported."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, TextIO

from msgspec import Struct

from chieubai.coach.replay_frames import names
from chieubai.core.events import net_coins
from chieubai.core.record import BadRecord, RecordWarning
from chieubai.core.record_links import MAX_RECORD_BYTES, pack, unpack
from chieubai.core.record_parser import NumberedLine, read_record, split_records
from chieubai.core.refusal import InputErrorCode, Refusal
from chieubai.core.replay import no_record
from chieubai.core.text import WINDOWS_1258, lines, open_text
from chieubai.plugin import GamePlugins
from chieubai.record_loader import replay_record
from chieubai.service.coach_jobs import CoachJobs
from chieubai.service.history import DEALS_A_PAGE
from chieubai.service.requests import DealPageRequest, RemoveImportsRequest
from chieubai.store.models import ImportedDeal

MAX_REPORTED = 1000
"""The most records with a fault or a warning that one report describes."""

_SAVED_AT_ONCE = 200
_QUOTED = 120
_WARNINGS_SHOWN = 5
_TAG_OR_COMMENT = re.compile(r"""#|\[\s*\w+\s*["“”„«'‘’]""")
"""A link in one of these is only cited by its record. A chat's "[21:30] Lan:" is neither."""
_LINK = re.compile(r"/(?:review|practice|puzzle)/?(?:index\.html)?(?:\?[^#\s]{0,200})?#([\w-]{10,})", re.ASCII)


class GoodRecord(Struct):
    """A record that an import could read."""

    game: str
    deal: str
    """The record, packed as it is in a link."""
    seats: list[tuple[str | None, int]]
    """Each seat's name and coins."""
    line: int
    warnings: list[RecordWarning]


class FaultyRecord(Struct):
    """A record that an import could not read, with the reason and the line that was typed."""

    error: str
    line: int
    code: str
    details: dict[str, str | int]
    typed: str


class ImportReport(Struct):
    """The result of one import."""

    records: list[GoodRecord | FaultyRecord] = []
    """The first few records, and after them those with a fault or a warning."""
    new: int = 0
    known: int = 0
    """How many good records the player had played or imported already."""
    faulty: int = 0
    unreported: int = 0
    """How many records with a fault or a warning `records` had no room for."""
    legacy: bool = False
    """Whether the file had to be read as Windows-1258."""


class ListedImport(Struct):
    """One row in the list of imported deals."""

    id: int
    game: str
    at: int
    deal: str
    seats: list[tuple[str | None, int]]


class ImportList(Struct):
    """One page of imported deals."""

    deals: list[ListedImport]
    more: bool


class _ParsedRecord(Struct):
    """A good record, before it is packed into a link, which is needed only for the few that are shown."""

    deal: ImportedDeal
    line: int
    warnings: list[RecordWarning]


class ImportService:
    """Handles the requests about imported deals."""

    def __init__(self, jobs: CoachJobs) -> None:
        self._jobs = jobs
        self._store = jobs.store

    async def add(self, player: str, file: BinaryIO) -> ImportReport:
        """Saves every good deal in the file, a few at a time. Doing it again is harmless."""
        text = await self._jobs.run_long(player, lambda: open_text(file))
        report, found = ImportReport(legacy=text.encoding == WINDOWS_1258), _read_all(self._jobs.plugins, text)
        while some := await self._jobs.run_long(player, lambda: list(islice(found, _SAVED_AT_ONCE))):
            good = [it.deal for it in some if isinstance(it, _ParsedRecord)]
            new = await self._store.add_imports(player, good) if good else 0
            report.new += new
            report.known += len(good) - new
            report.faulty += len(some) - len(good)
            for it in some:
                _add_to_report(it, report)
        report.records.sort(key=lambda it: it.line)
        return report

    async def listing(self, player: str, request: DealPageRequest) -> ImportList:
        """Returns one page of the player's imported deals."""
        found = await self._store.imported_deals(player, request.before, DEALS_A_PAGE + 1)
        listed = [ListedImport(it.id, it.game, it.imported_at, pack(it.record), it.seats) for it in found]
        return ImportList(listed[:DEALS_A_PAGE], more=len(found) > DEALS_A_PAGE)

    async def remove(self, player: str, request: RemoveImportsRequest) -> ImportList:
        """Deletes one imported deal or all of them, and returns the first page of the rest."""
        await self._store.delete_imports(player, request.imported)
        return await self.listing(player, DealPageRequest())


def _add_to_report(found: _ParsedRecord | FaultyRecord, report: ImportReport) -> None:
    has_problem = isinstance(found, FaultyRecord) or bool(found.warnings)
    if len(report.records) >= (MAX_REPORTED if has_problem else DEALS_A_PAGE):
        report.unreported += has_problem
    elif isinstance(found, FaultyRecord):
        report.records.append(found)
    else:
        deal = found.deal
        report.records.append(GoodRecord(deal.game, pack(deal.record), deal.seats, found.line, found.warnings))


def _read_all(plugins: GamePlugins, text: TextIO) -> Iterator[_ParsedRecord | FaultyRecord]:
    """Reads the text twice: for its links, and then for its records."""
    with_links = set()
    for number, line in enumerate(lines(text), 1):
        for token in () if _TAG_OR_COMMENT.match(line) else _LINK.findall(line):
            with_links.add(number)
            yield _read_link(plugins, token, (number, line))
    text.seek(0)
    for record in split_records(text):
        yield _read_lines(plugins, [line for line in record if line[0] not in with_links])


def _read_link(plugins: GamePlugins, token: str, where: NumberedLine) -> _ParsedRecord | FaultyRecord:
    number, line = where
    try:
        record = next(split_records(unpack(token)), None)
    except Refusal as refusal:
        return FaultyRecord(str(refusal), number, refusal.code, {}, line[:_QUOTED])
    found = _read_lines(plugins, record) if record else _faulty(no_record(), [])
    found.line = number
    return found


def _read_lines(plugins: GamePlugins, numbered: list[NumberedLine]) -> _ParsedRecord | FaultyRecord:
    try:
        plugin, record, deal = replay_record(plugins, read_record(numbered))
        line, written = record.line_of("Game"), record.text()
        if len(written.encode()) >= MAX_RECORD_BYTES:
            raise BadRecord(InputErrorCode.TOO_LONG, f"the record is longer than {MAX_RECORD_BYTES:,} bytes", line)
    except BadRecord as error:
        return _faulty(error, numbered)
    seats = list(zip(names(record, deal.seats), net_coins(deal.transfers, deal.seats), strict=True))
    return _ParsedRecord(ImportedDeal(plugin.game.name, written, seats), line, record.warnings[:_WARNINGS_SHOWN])


def _faulty(error: BadRecord, numbered: list[NumberedLine]) -> FaultyRecord:
    typed = next((text.removeprefix("#")[:_QUOTED] for number, text in numbered if number == error.line), "")
    return FaultyRecord(str(error), error.line, error.code, error.details, typed)
