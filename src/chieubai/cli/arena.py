"""Defines `chieubai arena`, which plays a match between two CPUs or bots and reports who is stronger."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from itertools import chain
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec
import typer

from chieubai.cli.arguments import GameName, Scheduler, Workers, game_argument, warn_if_slow
from chieubai.console import REFUSED, WRONG_USAGE, AsJson, RulesText, fail, print_json, printable, rules_argument, warn
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.lab.arena import ArenaMatch, DealScore, run, summarise
from chieubai.lab.external_bot import BotFailure
from chieubai.lab.players import check_player, checksums, kernel_player
from chieubai.lab.resume_file import ResumeHeader, open_resume_file
from chieubai.lab.worker_pool import WorkerPool, open_pool

MAX_DEALS = 10_000_000

_PLAYER_HELP = "easy, casual, medium, hard, hard:EFFORT, hard:EFFORT@WEIGHTS, random, or cmd:COMMAND"
_PROGRESS_S = 15


def arena(
    game: GameName,
    a: Annotated[str, typer.Argument(metavar="A", help=f"The player measured: {_PLAYER_HELP}", show_default=False)],
    b: Annotated[str, typer.Argument(metavar="B", help="The player in the other seats.", show_default=False)],
    deals: Annotated[int, typer.Option(min=1, max=MAX_DEALS, help="Each is played with A in every seat.")] = 100,
    rules: RulesText = "standard",
    workers: Workers = 1,
    scheduler: Scheduler = None,
    seed: Annotated[int | None, typer.Option(help="Repeat a match. A fresh seed is drawn without it.")] = None,
    resume: Annotated[Path | None, typer.Option(metavar="FILE", help="Keep progress here, and go on from it.")] = None,
    records: Annotated[Path | None, typer.Option(metavar="FILE", help="Write every deal's record here.")] = None,
    kernel: Annotated[bool, typer.Option("--kernel", help="Net against net with no referee: much faster.")] = False,
    as_json: AsJson = False,
) -> None:
    """Measure one player against a table of another, in coins a deal."""
    plugin = game_argument(game)
    match = ArenaMatch(
        plugin, a, b, rules_argument(plugin.game, rules), secrets.randbits(32) if seed is None else seed, bool(records)
    )
    if kernel and (resume or records):
        fail("--kernel keeps no records or progress: leave out --records and --resume", WRONG_USAGE)
    if not scheduler and any(name.lower().startswith("hard") for name in (a, b)):
        warn_if_slow(plugin)
    check, play = (kernel_player, _in_kernel) if kernel else (check_player, run)
    try:
        check(plugin, a)
        check(plugin, b)
        with ExitStack() as stack:
            files = checksums(plugin, a) | checksums(plugin, b) if resume else {}
            heading = ResumeHeader(plugin.game.name, a, b, match.rules, match.seed, match.keep_records, files=files)
            journal = stack.enter_context(open_resume_file(resume, heading, seed is None)) if resume else None
            before = journal.scores[:deals] if journal else []
            match = replace(match, seed=journal.heading.seed) if journal else match
            saved = stack.enter_context(_open_records(records, journal.scores if journal else [])) if records else None
            if before:
                warn(f"{len(before):,} of {deals:,} deals were taken from {resume}")
            pool = stack.enter_context(open_pool(min(workers, deals), scheduler))
            scores = []
            for score in _with_progress(chain(before, play(match, range(len(before), deals), pool)), deals):
                new = score.number >= len(before)
                if new and journal:
                    journal.write(score)
                if new and saved:
                    saved.write(score.records.encode())
                scores.append(msgspec.structs.replace(score, records=""))
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE if refusal.code == RefusalCode.NO_PLAYER else REFUSED)
    except (BotFailure, BrokenExecutor) as failure:
        fail(str(failure))
    except OSError as error:
        fail(f"can't write {error.filename or 'the match'}: {error.strerror or error}")
    _report(match, scores, as_json)


def _in_kernel(match: ArenaMatch, numbers: Sequence[int], pool: WorkerPool) -> Iterator[DealScore]:
    from chieubai.lab import kernel_match  # slow to import

    return kernel_match.run(match, len(numbers), pool)


def _open_records(path: Path, played: list[DealScore]) -> BinaryIO:
    """Opens the records file, first adding any resumed deals that it lacks. A file is only ever added to."""
    whole, found = "".join(score.records for score in played).encode(), b""
    if path.is_file():
        with path.open("rb") as old:
            found = old.read(len(whole) + 1)
    if not whole.startswith(found):
        fail(f"{path} already has something in it; choose another file for --records")
    file = path.open("ab")
    file.write(whole[len(found) :])
    return file


def _with_progress(scores: Iterable[DealScore], deals: int) -> Iterator[DealScore]:
    """Yields the scores, while showing a progress bar on a terminal or a line now and then in a log."""
    from rich.console import Console  # slow to import, and the table should start fast
    from rich.progress import track

    console, said_at = Console(stderr=True), time.monotonic()
    for score in track(scores, "Playing", deals, console=console, transient=True, disable=not console.is_terminal):
        yield score
        if not console.is_terminal and time.monotonic() - said_at > _PROGRESS_S:
            warn(f"{score.number + 1:,} of {deals:,} deals")
            said_at = time.monotonic()


def _report(match: ArenaMatch, scores: list[DealScore], as_json: bool) -> None:
    result, game, a, b = summarise(scores), match.plugin.game, match.a, match.b
    if as_json:
        print_json({"game": game.name, "rules": match.rules, "a": a, "b": b, "seed": match.seed} | asdict(result))
        return
    interval = "" if result.ci95 is None else f" ± {result.ci95:.2f} (95%)"
    print(printable(f"{a} against {b}: {result.coins:+.2f}{interval} coins a deal, first in {result.first:.1%}"))
    print(f"{game.title}, {match.rules}; {result.deals:,} deals, each from every seat; seed {match.seed}")
