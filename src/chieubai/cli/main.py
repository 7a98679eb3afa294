"""The `chieubai` command."""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from chieubai.cli import arena, backup, bench, bot, odds, play, puzzles, replay, review, score, train
from chieubai.cli.common import REFUSED, warn
from chieubai.game.refusal import Refusal

app = typer.Typer(
    rich_markup_mode=None,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (
    play.play,
    replay.replay,
    review.review,
    puzzles.puzzles,
    score.score,
    bot.bot,
    arena.arena,
    train.train,
    bench.bench,
    backup.backup,
    backup.restore,
):
    app.command()(command)
app.add_typer(odds.app, name="odds")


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
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a terminal without Vietnamese is no reason to fail
    args = sys.argv[1:]
    if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
        args.insert(0, "play")
    try:
        app(args, prog_name="chieubai")
    except Refusal as refusal:
        warn(f"chieubai: {refusal}")
        sys.exit(REFUSED)
