"""Adds the commands that the games define, each of which is run as `chieubai COMMAND GAME`."""

from contextlib import suppress

import typer

from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES, find_game


def add_game_commands(app: typer.Typer) -> dict[str, list[str]]:
    """Adds every game's commands to the app, and returns the games that have each command."""
    groups, games = dict[str, typer.Typer](), dict[str, list[str]]()
    for name, plugin in GAMES.items():
        for command in getattr(plugin.module("commands"), "COMMANDS", []):
            games.setdefault(command.__name__, []).append(name)
            group = typer.Typer(subcommand_metavar="GAME [ARGS]...", help=command.__doc__.splitlines()[0])
            groups.setdefault(command.__name__, group).command(name)(command)
    for verb, group in groups.items():
        app.add_typer(group, name=verb)
    return games


def game_first(args: list[str]) -> list[str]:
    """Moves the game's name to the front of the arguments, in its exact spelling, as Typer needs it.

    People may spell it in their own way, and may put it after options.
    """
    for at, arg in enumerate(args):
        with suppress(Refusal):
            return [find_game(arg).game.name, *args[:at], *args[at + 1 :]]
    return args
