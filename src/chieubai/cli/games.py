"""The commands that games bring with them, each run as `chieubai COMMAND GAME`."""

from contextlib import suppress

import typer

from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES, find_game


def add_game_commands(app: typer.Typer) -> dict[str, list[str]]:
    """Returns the games that have each command."""
    groups, games = dict[str, typer.Typer](), dict[str, list[str]]()
    for name, kit in GAMES.items():
        for command in getattr(kit.module("commands"), "COMMANDS", []):
            games.setdefault(command.__name__, []).append(name)
            group = typer.Typer(subcommand_metavar="GAME [ARGS]...", help=command.__doc__.splitlines()[0])
            groups.setdefault(command.__name__, group).command(name)(command)
    for verb, group in groups.items():
        app.add_typer(group, name=verb)
    return games


def game_first(args: list[str]) -> list[str]:
    """The game may be spelled as people do, and may follow options. Typer wants its exact name, and wants it first."""
    for at, arg in enumerate(args):
        with suppress(Refusal):
            return [find_game(arg).game.name, *args[:at], *args[at + 1 :]]
    return args
