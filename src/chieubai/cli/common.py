"""What the commands share: arguments, output and exit status."""

import json
import os
import stat
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, BinaryIO, NoReturn, TextIO, cast

import platformdirs
import typer

from chieubai.bots.kit import Kit
from chieubai.bots.learned.cache import can_compile
from chieubai.game.refusal import Refusal
from chieubai.game.text import LEGACY, LEGACY_WARNING, open_text
from chieubai.registry import GAMES, find_game

MAX_FILE_BYTES = 1_000_000_000
MAX_WORKERS = 256
REFUSED, WRONG_USAGE = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help=" or ".join(GAMES), show_default=False)]
RulesText = Annotated[str, typer.Option(help="A rule set, then any options.")]
Workers = Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Processes to work in, on this computer.")]
DataFolder = Annotated[Path | None, typer.Option(metavar="DIR", help="Where purses and deals are kept.")]
Scheduler = Annotated[str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster instead.")]


def data_folder(data: Path | None) -> Path:
    return data.expanduser() if data else platformdirs.user_data_path("chieubai", appauthor=False)


def game_argument(name: str) -> Kit:
    try:
        return find_game(name)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)


def rules_argument(kit: Kit, text: str) -> str:
    try:
        return kit.game.rulebook.settings(text)["text"]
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


def warn_if_slow(kit: Kit) -> None:
    """Say why Hard is about to keep someone waiting."""
    if not can_compile():
        warn("numba isn't installed, so Hard runs uncompiled. Its search is then hundreds of times slower.")
    elif kit.hard.compiled and kit.hard.schooling.needs_compiling:
        warn(f"Compiling Hard for {kit.game.title}. This happens once, and takes about a minute.")


def fail(message: str, status: int = REFUSED) -> NoReturn:
    warn(f"chieubai: {message}")
    raise typer.Exit(status)
