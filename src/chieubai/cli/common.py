"""What the commands share: arguments, output and exit status."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any, NoReturn

import platformdirs
import typer

from chieubai.bots.kit import Kit
from chieubai.game.refusal import Refusal
from chieubai.game.text import decode
from chieubai.registry import GAMES, find_game

MAX_FILE_BYTES = 100_000_000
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


def read_file(path: Path) -> str:
    try:
        with sys.stdin.buffer if str(path) == "-" else path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        fail(f"can't read {path}: {error.strerror}")
    if len(data) > MAX_FILE_BYTES:
        fail(f"{path} is larger than {MAX_FILE_BYTES // 1_000_000} MB; split it")
    return decode(data)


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
