"""Defines `chieubai bench`, which runs the benchmarks in `bench/` and prints their figures."""

import os
import platform
import secrets
from dataclasses import asdict
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from chieubai.bench.figure import Figure
from chieubai.console import AsJson, fail, print_json, warn
from chieubai.registry import GAMES
from chieubai.server.process_tuning import raise_file_limit


class BenchmarkName(StrEnum):
    """Names the benchmarks that the command can run."""

    ALL = "all"
    TABLE = "table"
    ENGINE = "engine"
    LOAD = "load"
    HISTORY = "history"
    COACH = "coach"
    APP = "app"
    RATING = "rating"
    RELAY = "relay"


def bench(
    part: Annotated[BenchmarkName, typer.Argument(help="all is table and engine.")] = BenchmarkName.ALL,
    scale: Annotated[float, typer.Option(min=0.01, max=100, help="Multiplies the number of samples.")] = 1,
    tables: Annotated[list[int] | None, typer.Option(min=1, max=1000, help="For load. Without it: 50 and 500.")] = None,
    hard: Annotated[int, typer.Option(min=0, max=900, help="For load: more tables, of one against three Hard.")] = 0,
    as_json: AsJson = False,
    mix: Annotated[
        int | None, typer.Option(min=1, max=2000, help="For load: tables of the usual mix. With no other flag: 1000.")
    ] = None,
    servers: Annotated[int, typer.Option(min=0, max=8, help="For the mix: so many, on a PostgreSQL of their own.")] = 0,
    stored: Annotated[int, typer.Option(min=0, max=1_000_000, help="For the mix: players who have played before.")] = 0,
    before: Annotated[
        Path | None, typer.Option(exists=True, file_okay=False, help="For app: an earlier `chieubai site`, to compare.")
    ] = None,
) -> None:
    """Measure the product's speed on this machine, against its targets. It takes a few minutes."""
    # These are slow to import, and the table should start fast.
    from chieubai.bench import (
        coach_calibration,
        engine_speed,
        load,
        long_history,
        phone_app,
        rating_accuracy,
        relay,
        response_times,
    )
    from chieubai.server.workers import ProcessWorkers

    raise_file_limit()
    parts = {
        BenchmarkName.TABLE: [response_times.measure(GAMES, scale)],
        BenchmarkName.ENGINE: [engine_speed.measure(GAMES, scale)],
        BenchmarkName.COACH: [coach_calibration.measure(GAMES, max(2, round(1000 * scale)), secrets.randbits(32))],
        BenchmarkName.APP: [phone_app.measure(GAMES, scale, before)],
        BenchmarkName.RATING: [rating_accuracy.measure(GAMES, scale, secrets.randbits(32))],
        BenchmarkName.HISTORY: [long_history.measure(GAMES, scale, ProcessWorkers)],
        BenchmarkName.RELAY: [relay.measure(GAMES, scale)],
        BenchmarkName.LOAD: [],
    }
    mixed, brisk, seconds = bool(mix or servers or stored), bool(tables or hard), max(2, 60 * scale)
    if brisk or not mixed:
        parts[BenchmarkName.LOAD].append(load.measure_brisk(GAMES, tables or [50, 500], hard, seconds))
    if mixed or not brisk:
        parts[BenchmarkName.LOAD].append(load.measure_mix(GAMES, mix or 1000, servers, stored, seconds))
    parts[BenchmarkName.ALL] = parts[BenchmarkName.TABLE] + parts[BenchmarkName.ENGINE]
    machine = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    figures = {}
    warn(f"Measuring on {machine}")
    try:
        for figure in chain(*parts[part]):
            figures[figure.name] = asdict(figure) | {"met": figure.met}
            if not as_json:
                print(_row(figure), flush=True)
    except (OSError, ValueError) as error:
        fail(f"the benchmark could not run: {error}")
    if as_json:
        print_json({"machine": machine, "figures": figures})


def _row(figure: Figure) -> str:
    bounds = "–".join(f"{bound:g}" for bound in (figure.least, figure.most) if bound is not None)
    target = "" if figure.met is None else f"{'meets' if figure.met else 'MISSES'} {bounds}"
    samples = f"n={figure.samples}" if figure.samples else ""
    return f"{figure.name:<44}{figure.value:>14,.2f} {figure.unit:<10} {target:<12} {samples}"
