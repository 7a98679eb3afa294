"""Defines the `chieubai` program, and registers its commands."""

import io
import re
import sys
from importlib.metadata import version
from itertools import pairwise
from typing import Annotated

import typer

from chieubai.cli import (
    arena,
    backup,
    bench,
    bot,
    build_site,
    mine_puzzles,
    moderation,
    replay,
    review,
    seat_bot,
    start_server,
    train,
)
from chieubai.cli.game_commands import add_game_commands, game_first
from chieubai.console import REFUSED, WRONG_USAGE, warn
from chieubai.core.refusal import Refusal
from chieubai.registry import GAMES

app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    start_server.play,
    build_site.site,
    replay.replay,
    review.review,
    mine_puzzles.puzzles,
    bot.bot,
    arena.arena,
    seat_bot.sit,
    train.train,
    bench.bench,
    backup.backup,
    backup.restore,
    moderation.rename,
    moderation.ban,
):
    app.command()(command)
_SHARED_COMMANDS = {it.name or it.callback.__name__ for it in app.registered_commands if it.callback}
_URL = re.compile(r"(?!--database=)(\S*=)?postgres\S*://")


def _show_version(asked: bool) -> None:
    if asked:
        print(f"chieubai {version('chieubai')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[bool, typer.Option("--version", callback=_show_version, help="Print the version.")] = False,
) -> None:
    """Chiếu Bài: Vietnam's card games. With no command, it runs `play`."""


def main() -> None:
    """Runs the command on the command line, or `play` if none is named."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without Vietnamese is no reason to fail
    args = sys.argv[1:]
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args.insert(0, "play")
    if any(_URL.match(arg) and before != "--database" for before, arg in pairwise(["", *args])):
        warn("chieubai: a database's URL goes after --database")  # any other error would quote it, password and all
        sys.exit(WRONG_USAGE)
    # Adding the games' own commands loads every game, which a shared command needn't wait for.
    if args[0] not in _SHARED_COMMANDS and (games := add_game_commands(app).get(args[0])):
        args[1:] = game_first(args[1:])
        if args[1:] and args[1] in GAMES.keys() - games:
            warn(f"chieubai: {GAMES[args[1]].game.title} has no {args[0]} command; only {' and '.join(games)} can")
            sys.exit(WRONG_USAGE)
        if not {"-h", "--help", *games} & set(args[1:]):
            warn(f"chieubai: name a game after {args[0]}; choose from: {', '.join(games)}")
            sys.exit(WRONG_USAGE)
    try:
        app(args, prog_name="chieubai")
    except Refusal as refusal:
        warn(f"chieubai: {refusal}")
        sys.exit(REFUSED)
