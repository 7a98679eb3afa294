"""The loop that `replay` and `review` share: a bad record is reported, and doesn't stop the rest."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from chieubai.cli.common import REFUSED, print_json, printable, read_file
from chieubai.coach.records import Replayed, replayed
from chieubai.game.deal import Json
from chieubai.game.record import BadRecord, read_records
from chieubai.registry import COURSES

RecordsFile = Annotated[Path, typer.Argument(metavar="FILE", help="A file of records, or - for standard input.")]


def answer_each(file: Path, as_json: bool, answer: Callable[[Replayed], Json | list[str]]) -> NoReturn:
    """An answer is JSON, or lines to read."""
    refused = False
    none = BadRecord('no record found: one starts with a Game tag, such as [Game "tienlen"]', 1)
    for record in list(read_records(read_file(file))) or [none]:
        try:
            found = answer(replayed(COURSES, record))
        except BadRecord as error:
            refused = True
            found = {"error": str(error), "line": error.line} if as_json else [f"{file}, line {error.line}: {error}"]
        if isinstance(found, dict):
            print_json(found)
        else:
            print(printable("\n".join(found)), end="\n\n", flush=True)
    raise typer.Exit(REFUSED if refused else 0)
