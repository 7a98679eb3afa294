"""Provides what all commands share, including the games' own: common options, input files, output and exit statuses."""

import json
import os
import stat
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from fractions import Fraction
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated, Any, BinaryIO, NoReturn, TextIO, cast

import typer

from chieubai.core.deal import Game
from chieubai.core.refusal import Refusal
from chieubai.core.text import WINDOWS_1258, WINDOWS_1258_WARNING, open_text

MAX_FILE_BYTES = 1_000_000_000
REFUSED, WRONG_USAGE = 1, 2

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
RulesText = Annotated[str, typer.Option(help="A rule set, then any options.")]


def rules_argument(game: Game, text: str) -> str:
    """Returns the text of --rules in its standard form. Exits if the rules are not valid."""
    try:
        return game.rulebook.settings(text)["text"]
    except Refusal as refusal:
        fail(f"--rules: {refusal}", WRONG_USAGE)


@contextmanager
def open_file(path: Path) -> Iterator[TextIO]:
    """Opens a text file in any of the encodings that we read, or standard input for `-`. Exits if it can't.

    A pipe is copied to a temporary file, since detecting its encoding needs a look ahead.
    """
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
        except Refusal as refusal:
            fail(f"{path}: {refusal}")
        if text.encoding == WINDOWS_1258:
            warn(f"{path}: {WINDOWS_1258_WARNING}")
        yield text


def print_json(answer: Any) -> None:
    print(json.dumps(answer), flush=True)


def odds_command(
    game: Game, odds: Callable[[Any], Mapping[str, Fraction]], labels: Mapping[str, str], about: str
) -> Callable[..., None]:
    """Returns the `odds` command of a game whose odds are one chance for each kind of hand, under a table's rules."""

    def command(rules: RulesText = "standard", as_json: AsJson = False) -> None:
        _print_odds(odds(game.rulebook.read(rules_argument(game, rules))), labels, as_json)

    command.__name__, command.__doc__ = "odds", f"Exact odds for one dealt hand.\n\n{about}"
    return command


def _print_odds(chances: Mapping[str, Fraction], labels: Mapping[str, str], as_json: bool) -> None:
    """Prints the chance of each kind of winning hand, under its label or as JSON."""
    if as_json:
        print_json({way: float(chance) for way, chance in chances.items()})
        return
    for way, chance in chances.items():
        one_in = f"1 in {float(1 / chance):,.{int(chance > 0.1)}f}" if chance else "doesn't win under these rules"
        print(f"{labels[way]:<28}{float(chance):>9.4%}   {one_in}")


def printable(text: str) -> str:
    """Returns the text with its control characters replaced, so that a terminal obeys nothing in it."""
    return "".join(char if char.isprintable() or char == "\n" else "\ufffd" for char in text)


def warn(message: str) -> None:
    """Prints a message to standard error."""
    print(printable(message), file=sys.stderr, flush=True)


def fail(message: str, status: int = REFUSED) -> NoReturn:
    """Prints an error and exits with this status."""
    warn(f"chieubai: {message}")
    raise typer.Exit(status)
