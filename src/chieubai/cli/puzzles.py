import secrets
from pathlib import Path
from typing import Annotated

import msgspec
import typer

from chieubai.cli.common import AsJson, GameName, fail, game_argument, print_json, warn, warn_if_slow
from chieubai.coach.puzzles import mine
from chieubai.registry import COURSES


def puzzles(
    game: GameName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A new file, for one puzzle a line.")],
    count: Annotated[int, typer.Option(min=1, max=100_000)] = 120,
    seed: Annotated[int | None, typer.Option(help="A fresh one is drawn without it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Mine puzzles from Hard's play against itself."""
    course, seed = COURSES[game_argument(game).game.name], secrets.randbits(32) if seed is None else seed
    warn_if_slow(course.kit)
    try:
        with file.open("xb", buffering=0) as out:
            for number, puzzle in enumerate(mine(course, count, seed), 1):
                out.write(msgspec.json.encode(puzzle) + b"\n")
                warn(f"{number} of {count}: {puzzle.theme}, difficulty {puzzle.difficulty}")
    except OSError as error:
        fail(f"can't write {file}: {error.strerror}")
    print_json({"file": str(file), "count": count, "seed": seed}) if as_json else print(f"Wrote {file}; seed {seed}")
