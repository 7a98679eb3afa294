"""Players as the arena names them: a level, `hard:EFFORT@WEIGHTS`, `random`, or `cmd:COMMAND`."""

import threading
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from random import Random

from chieubai.bots.kit import LEVELS, Kit
from chieubai.bots.learned.hard import PARTS
from chieubai.game.deal import View
from chieubai.game.refusal import Unreadable, quoted
from chieubai.lab.outside import OutsideBot

MAX_EFFORT = 1000

Player = Callable[[View, Random], str]


class _Hired(threading.local):
    """A worker keeps its players for the whole match. Outside bots see their input close when it exits."""

    def __init__(self) -> None:
        self.match: int | None = None
        self.players: dict[str, Player] = {}
        self.outside: list[OutsideBot] = []


_hired = _Hired()


def hired(kit: Kit, name: str, match: int) -> Player:
    if _hired.match != match:
        dismiss_all()
        _hired.match = match
    if name not in _hired.players:
        if command := _command(name):
            _hired.outside.append(outside := OutsideBot(kit.game, command))
            _hired.players[name] = lambda view, chance: outside.choose(view)
        else:
            _hired.players[name] = own_player(kit, name)
    return _hired.players[name]


def dismiss_all() -> None:
    _hired.players.clear()
    while _hired.outside:
        _hired.outside.pop().close()


def check_player(kit: Kit, name: str) -> None:
    if not _command(name):
        own_player(kit, name)


def own_player(kit: Kit, name: str) -> Player:
    who, at, weights = name.partition("@")
    who, *without = who.lower().split("/no-")
    level, colon, effort_text = who.partition(":")
    if kit.bot(level) is None or not set(without) <= set(PARTS) or (at and not weights):
        choices = ", ".join([*LEVELS, "hard:EFFORT", *(f"hard/no-{part}" for part in PARTS), "hard@WEIGHTS", "random"])
        raise Unreadable("no_player", f"unknown player {quoted(name)}; choose from: {choices}, cmd:COMMAND")
    return cpu(kit, level, effort_text if colon else "1", Path(weights) if at else None, frozenset(without))


def cpu(kit: Kit, level: str, effort: str, weights: Path | None, without: frozenset[str] = frozenset()) -> Player:
    bot, work = kit.bot(level), _effort(effort)
    if bot is None:
        raise Unreadable("no_player", f"unknown level {quoted(level)}; choose from: {', '.join(LEVELS)}, random")
    if weights or without:
        if level != "hard":
            raise Unreadable("no_player", f"only hard takes weights or has parts, and {level} doesn't")
        bot = replace(kit.hard, weights=weights and weights.expanduser(), without=without).loaded()
    return lambda view, chance: bot(view, chance, work)


def _command(name: str) -> str:
    return name.removeprefix("cmd:").strip() if name.startswith("cmd:") else ""


def _effort(text: str) -> float:
    try:
        if 0 <= (effort := float(text)) <= MAX_EFFORT:
            return effort
    except ValueError:
        pass
    raise Unreadable("no_player", f"an effort is a number from 0 to {MAX_EFFORT}, not {quoted(text)}")
