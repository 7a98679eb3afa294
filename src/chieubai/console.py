"""What every command shares, the games' own too: common options, input files, output and exit status."""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, BinaryIO, NoReturn, TextIO, cast

import typer

from chieubai.core.deal import Game
from chieubai.core.refusal import Refusal
from chieubai.core.text import LEGACY, LEGACY_WARNING, open_text

MAX_FILE_BYTES = 1_000_000_000
REFUSED, WRONG_USAGE = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
RulesText = Annotated[str, typer.Option(help="A rule set, then any options.")]


def rules_argument(game: Game, text: str) -> str:
    try:
        return game.rulebook.settings(text)["text"]
    except Refusal as refusal:
        fail(f"--rules: {refusal}", WRONG_USAGE)


@contextmanager
def open_file(path: Path) -> Iterator[TextIO]:
    """`-` is standard input. A pipe is copied to a temporary file, since naming its encoding needs a look ahead."""
    with ExitStack() as stack:
        try:
            file: BinaryIO = stack.enter_context(sys.stdin.buffer if str(path) == "-" else path.open("rb"))
            if not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                pipe, file = file, cast(BinaryIO, stack.enter_context(TemporaryFile()))
                while file.tell() <= MAX_FILE_BYTES and file.write(pipe.read(1 << 20)):
                    pass
            if file.seek(0, os.SEEK_END) > MAX_FILE_BYTES:
                fail(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000:,} MB; split it")
            file.seek(0)
            text = open_text(file)
        except OSError as error:
            fail(f"can't read {path}: {error.strerror}")
        if text.encoding == LEGACY:
            warn(f"{path}: {LEGACY_WARNING}")
        yield text


def print_json(answer: Any) -> None:
    print(json.dumps(answer), flush=True)


def printable(text: str) -> str:
    """Someone's text, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() or char == "\n" else "\ufffd" for char in text)


def warn(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def fail(message: str, status: int = REFUSED) -> NoReturn:
    warn(f"chieubai: {message}")
    raise typer.Exit(status)
