import json
import secrets
import sys
from collections.abc import Iterator
from random import Random
from typing import Annotated

import msgspec
import typer

from chieubai.cli.common import REFUSED, WRONG_USAGE, GameName, fail, game_argument, print_json
from chieubai.game.deal import Game, Json
from chieubai.game.refusal import Refusal, Unreadable, quoted
from chieubai.game.text import decode
from chieubai.lab.players import Player, check_player, hire

MAX_REQUEST_BYTES = 1_000_000


def bot(
    game: GameName,
    level: Annotated[str, typer.Argument(metavar="LEVEL", help="easy, medium, hard or random", show_default=False)],
    effort: Annotated[float, typer.Option(help="How much to search: 1 is the table's default, 0 is none.")] = 1,
    seed: Annotated[int | None, typer.Option(help="The same request then always gets the same answer.")] = None,
    _: Annotated[bool, typer.Option("--json", help="Answers are JSON with or without this.")] = False,
) -> None:
    """Be a CPU for another program: read one JSON request a line, and answer each with a move."""
    kit = game_argument(game)
    name = f"{level}:{effort}"
    try:
        if kit.bot(level.lower()) is None:
            raise Unreadable("no_player", f"unknown level {quoted(level)}; choose from: easy, medium, hard, random")
        check_player(kit, name)
    except Refusal as refusal:
        fail(str(refusal), WRONG_USAGE)
    seed = secrets.randbits(64) if seed is None else seed
    refused = False
    with hire(kit, name) as player:
        for number, line in enumerate(_lines(), 1):
            try:
                if line.strip():
                    print_json({"move": _answer(kit.game, player, line, seed)})
            except (Refusal, msgspec.MsgspecError) as error:
                refused = True
                print_json({"error": str(error), "line": number})
    raise typer.Exit(REFUSED if refused else 0)


def _lines() -> Iterator[bytes]:
    while line := sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1):
        rest = line
        while len(rest) > MAX_REQUEST_BYTES and not rest.endswith(b"\n"):
            rest = sys.stdin.buffer.readline(MAX_REQUEST_BYTES + 1)
        yield line


def _answer(game: Game, player: Player, line: bytes, seed: int) -> str:
    if len(line) > MAX_REQUEST_BYTES:
        raise Unreadable("too_large", f"a request may be {MAX_REQUEST_BYTES:,} bytes at most")
    try:
        request = msgspec.json.decode(decode(line), type=Json)
    except RecursionError:
        raise Unreadable("bad_request", "the request is nested too deeply") from None
    if request.get("game", game.name) != game.name:
        raise Unreadable("bad_request", f"this bot plays {game.name}, not {quoted(str(request['game']))}")
    view = game.read_request(request)
    move = player(view, Random(f"{seed} {json.dumps(view.request())}"))
    return str(request["legal"][view.legal.index(move)])  # as the asker spelled it
