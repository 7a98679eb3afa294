"""Defines `chieubai bot`, which answers another program's JSON requests with a CPU's moves."""

import json
import secrets
import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Annotated

import msgspec
import typer

from chieubai.cli.arguments import GameName, game_argument, warn_if_slow
from chieubai.coach.grading import possible_values
from chieubai.console import REFUSED, WRONG_USAGE, fail, print_json
from chieubai.core.deal import Game, Json, View
from chieubai.core.refusal import Refusal, RefusalCode, quoted
from chieubai.core.text import decode
from chieubai.lab.players import cpu, require_net, skip_compiling

MAX_REQUEST_BYTES = 1_000_000


def bot(
    game: GameName,
    level: Annotated[
        str, typer.Argument(metavar="LEVEL", help="easy, casual, medium, hard or random", show_default=False)
    ],
    effort: Annotated[float, typer.Option(help="How much to search: 1 is the table's default, 0 is none.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same request then always gets the same answer.")] = None,
    weights: Annotated[Path | None, typer.Option(metavar="FILE", help="For hard: a net from `train`.")] = None,
    values: Annotated[bool, typer.Option("--values", help="Add Hard's expected coins for each legal move.")] = False,
    _: Annotated[bool, typer.Option("--json", help="Answers are JSON with or without this.")] = False,
) -> None:
    """Be a CPU for another program: read one JSON request a line, and answer each with a move."""
    plugin = game_argument(game)
    try:
        if level.lower() == "hard" and not effort and not values:
            plugin = skip_compiling(plugin)
        player = cpu(plugin, level.lower(), effort, weights)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE if refusal.code == RefusalCode.NO_PLAYER else REFUSED)
    if level.lower() == "hard" or values:
        warn_if_slow(plugin)
    judge = plugin.require_hard() if values else None
    if values and weights:
        judge = replace(require_net(plugin), weights=weights)
    seed = secrets.randbits(64) if seed is None else seed
    refused = False
    for number, line in enumerate(_request_lines(), 1):
        try:
            if line.strip():
                view, spelling = _read_request(plugin.game, line)
                move = player(view, Random(f"{seed} {json.dumps(view.request())}"))
                found = judge.values(view, effort) if judge else {}
                found = possible_values(plugin.coach, view, found) if plugin.coach else found
                worth = {spelling.get(m, m): round(v, 2) for m, v in found.items()}
                print_json({"move": spelling.get(move, move)} | ({"values": worth} if judge else {}))
        except (Refusal, msgspec.MsgspecError) as error:
            refused = True
            print_json({"error": str(error), "line": number})
    raise typer.Exit(REFUSED if refused else 0)


def _request_lines() -> Iterator[bytes]:
    """Yields the lines of standard input. One that is too long is cut short, just past the limit."""
    while line := sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1)
        yield line


def _read_request(game: Game, line: bytes) -> tuple[View, dict[str, str]]:
    """Returns a request's view, and a map from each legal move to the way that the request spelled it."""
    if len(line) > MAX_REQUEST_BYTES:
        raise Refusal(RefusalCode.TOO_LARGE, f"a request may be {MAX_REQUEST_BYTES:,} bytes at most")
    try:
        request = msgspec.json.decode(decode(line), type=Json)
    except RecursionError:
        raise Refusal(RefusalCode.BAD_REQUEST, "the request is nested too deeply") from None
    if request.get("game", game.name) != game.name:
        raise Refusal(RefusalCode.BAD_REQUEST, f"this bot plays {game.name}, not {quoted(str(request['game']))}")
    view = game.read_request(request)
    return view, dict(zip(view.legal, request["legal"], strict=True))
