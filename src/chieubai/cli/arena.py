import secrets
from concurrent.futures import BrokenExecutor
from dataclasses import asdict
from typing import Annotated

import typer

from chieubai.cli.common import (
    WRONG_USAGE,
    AsJson,
    GameName,
    RulesText,
    fail,
    game_argument,
    print_json,
    printable,
    rules_argument,
)
from chieubai.game.refusal import Refusal
from chieubai.lab.arena import Match, run, summarise
from chieubai.lab.outside import BotFailure
from chieubai.lab.players import check_player

MAX_DEALS = 10_000_000
MAX_WORKERS = 256

_PLAYER = "easy, medium, hard, hard:EFFORT, random, or cmd:COMMAND"


def arena(
    game: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help=f"The player measured: {_PLAYER}", show_default=False)],
    b: Annotated[str, typer.Argument(metavar="B", help="The player in the other seats.", show_default=False)],
    deals: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="Each is played with A in every seat.")] = 100,
    rules: RulesText = "standard",
    workers: Annotated[int, typer.Option(min=1, max=MAX_WORKERS, help="Processes to play in.")] = 1,
    seed: Annotated[int | None, typer.Option(help="Repeat a match. A fresh seed is drawn without it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Measure one player against a table of another, in coins a deal."""
    from rich.console import Console  # slow to import, and the table should start fast
    from rich.progress import track

    kit = game_argument(game)
    match = Match(kit, a, b, rules_argument(kit, rules), secrets.randbits(32) if seed is None else seed)
    try:
        check_player(kit, a)
        check_player(kit, b)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)
    console = Console(stderr=True)
    outcomes = run(match, deals, min(workers, deals))
    try:
        result = summarise(
            list(track(outcomes, "Playing", deals, console=console, transient=True, disable=not console.is_terminal))
        )
    except (BotFailure, BrokenExecutor) as failure:
        fail(str(failure))
    if as_json:
        print_json({"game": kit.game.name, "rules": match.rules, "a": a, "b": b, "seed": match.seed} | asdict(result))
        return
    interval = "" if result.ci95 is None else f" ± {result.ci95:.2f} (95%)"
    print(printable(f"{a} against {b}: {result.coins:+.2f}{interval} coins a deal, first in {result.first:.1%}"))
    print(f"{kit.game.title}, {match.rules}; {deals:,} deals, each from every seat; seed {match.seed}")
