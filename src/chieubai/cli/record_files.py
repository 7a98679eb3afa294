"""Goes through a file of records for `replay` and `review`. A bad record is reported, and doesn't stop the rest."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from chieubai.console import open_file, print_json, printable, warn
from chieubai.core.deal import Json
from chieubai.core.record import BadRecord
from chieubai.core.record_parser import read_records
from chieubai.core.replay import no_record
from chieubai.core.text import WINDOWS_1258, WINDOWS_1258_WARNING
from chieubai.record_loader import ReplayedRecord, replay_record
from chieubai.registry import GAMES

RecordsFile = Annotated[Path, typer.Argument(metavar="FILE", help="A file of records, or - for standard input.")]


def answer_each(file: Path, as_json: bool, answer: Callable[[ReplayedRecord], Json | list[str]]) -> bool:
    """Prints `answer`'s result for each record, as JSON or lines of text. Returns whether any was refused."""
    refused = False
    with open_file(file) as text:
        records = read_records(text)
        for record in chain([next(records, no_record())], records):
            found: Json | list[str]
            try:
                found = answer(replay_record(GAMES, record))
            except BadRecord as error:
                refused = True
                fault = {"error": str(error), "line": error.line}
                found = fault if as_json else [f"{file}, line {error.line}: {error}"]
            warnings = [] if isinstance(record, BadRecord) else list(map(str, record.warnings))
            for warning in warnings:
                warn(f"{file}, {warning}")
            if isinstance(found, dict):
                warnings += [WINDOWS_1258_WARNING] * (text.encoding == WINDOWS_1258)
                print_json(found | ({"warnings": warnings} if warnings else {}))
            else:
                print(printable("\n".join(found)), end="\n\n", flush=True)
    return refused
