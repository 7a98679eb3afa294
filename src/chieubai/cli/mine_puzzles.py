"""Defines `chieubai puzzles`, which finds new puzzles and writes them to a file."""

import secrets
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from chieubai.cli.arguments import GameName, game_argument, warn_if_slow
from chieubai.console import AsJson, fail, print_json, warn
from chieubai.lab.puzzle_mining import mine


def puzzles(
    game: GameName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, for one puzzle a line.")],
    count: Annotated[int, typer.Option(min=1, max=100_000)] = 120,
    seed: Annotated[int | None, typer.Option(help="A fresh one is drawn without it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mine puzzles from Hard's play against itself."""
    plugin, seed = game_argument(game), secrets.randbits(32) if seed is None else seed
    plugin.require_coach()
    warn_if_slow(plugin)
    try:
        with file.open("xb", buffering=0) as out:
            for number, puzzle in enumerate(mine(plugin, count, seed), 1):
                out.write(msgspec.json.encode(puzzle) + b"\n")
                warn(f"{number} of {count}: {puzzle.theme}, difficulty {puzzle.difficulty}")
    except OSError as error:
        fail(f"can't write {file}: {error.strerror}")
    if as_json:
        print_json({"file": str(file), "count": count, "seed": seed})
    else:
        print(f"Wrote {file}; seed {seed}")
