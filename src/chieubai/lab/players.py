"""Players as the arena names them: a level, `hard:EFFORT@WEIGHTS`, `random`, or `cmd:COMMAND`."""

import hashlib
import os
import shlex
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from chieubai.core.deal import View
from chieubai.core.refusal import Refusal, RefusalCode, quoted
from chieubai.engine.hard import PARTS, Hard
from chieubai.kit import Kit
from chieubai.lab.external_bot import ExternalBot

MAX_EFFORT = 1000
_CODE_OR_WEIGHTS = {".py", ".js", ".mjs", ".ts", ".rb", ".sh", ".jar", ".npz", ".pt", ".pth", ".onnx", ".safetensors"}
"""Any other file in a bot's command may be its log, which changes though the bot doesn't."""

Player = Callable[[View, Random], str]


class _Loaded(threading.local):
    """A worker keeps its players for the whole match. Outside bots see their input close when it exits."""

    def __init__(self) -> None:
        self.match: int | None = None
        self.players: dict[str, Player] = {}
        self.outside: list[ExternalBot] = []


_loaded = _Loaded()


def match_player(kit: Kit, name: str, match: int) -> Player:
    if _loaded.match != match:
        close_players()
        _loaded.match = match
    if name not in _loaded.players:
        if command := _command(name):
            _loaded.outside.append(outside := ExternalBot(kit.game, command))
            _loaded.players[name] = lambda view, chance: outside.choose(view)
        else:
            _loaded.players[name] = own_player(kit, name)
    return _loaded.players[name]


def close_players() -> None:
    _loaded.players.clear()
    while _loaded.outside:
        _loaded.outside.pop().close()


def check_player(kit: Kit, name: str) -> None:
    if not _command(name):
        own_player(kit, name)


def checksums(kit: Kit, name: str) -> dict[str, str]:
    """Returns the checksum of each file that the player is known to be made from, by the file's name."""
    files: dict[str, Path] = {}
    if command := _command(name):
        with suppress(ValueError):  # reported when the bot is started
            program, *words = (word.strip('"') for word in shlex.split(command, posix=os.name == "posix"))
            values = [word.rpartition("=")[2] for word in words]
            files = {it: Path(it) for it in [program, *values] if it == program or Path(it).suffix in _CODE_OR_WEIGHTS}
    elif weights := name.partition("@")[2]:
        files = {weights: Path(weights).expanduser()}
    elif name.lower().startswith("hard") and kit.hard:
        files = {"Hard's net": kit.hard.config.folder / "weights.npz"}
    found = {}
    for label, path in files.items():
        with suppress(OSError), path.open("rb") as file:
            found[label] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def own_player(kit: Kit, name: str) -> Player:
    who, at, weights = name.partition("@")
    who, *without = who.lower().split("/no-")
    level, colon, effort_text = who.partition(":")
    if kit.bot(level) is None or not set(without) <= set(PARTS) or (at and not weights):
        choices = ", ".join(
            [*kit.levels, "hard:EFFORT", *(f"hard/no-{part}" for part in PARTS), "hard@WEIGHTS", "random"]
        )
        raise Refusal(RefusalCode.NO_PLAYER, f"unknown player {quoted(name)}; choose from: {choices}, cmd:COMMAND")
    return cpu(kit, level, _effort(effort_text) if colon else 1, Path(weights) if at else None, frozenset(without))


def bare_net(kit: Kit, name: str) -> Hard:
    who, at, weights = name.partition("@")
    if who.lower() != "hard:0" or (at and not weights):
        raise Refusal(
            RefusalCode.NO_PLAYER, f"only hard:0 and hard:0@WEIGHTS can play in the kernel, not {quoted(name)}"
        )
    return replace(kit.require_hard(), weights=Path(weights).expanduser() if at else None).loaded()


def cpu(kit: Kit, level: str, effort: float, weights: Path | None, without: frozenset[str] = frozenset()) -> Player:
    bot = kit.bot(level)
    check_effort(effort)
    if bot is None:
        raise Refusal(
            RefusalCode.NO_PLAYER, f"unknown level {quoted(level)}; choose from: {', '.join(kit.levels)}, random"
        )
    if weights or without:
        if level != "hard":
            raise Refusal(RefusalCode.NO_PLAYER, f"only hard takes weights or has parts, and {level} doesn't")
        bot = replace(kit.require_hard(), weights=weights and weights.expanduser(), without=without).loaded()
    return lambda view, chance: bot(view, chance, effort)


def check_effort(effort: float) -> None:
    if not 0 <= effort <= MAX_EFFORT:
        raise _bad_effort(f"{effort:g}")


def without_a_wait(kit: Kit) -> Kit:
    """For work that needs no search, and so needn't wait for the compiler."""
    return kit.uncompiled() if kit.hard and kit.hard.config.needs_compiling else kit


def _command(name: str) -> str:
    return name.removeprefix("cmd:").strip() if name.startswith("cmd:") else ""


def _effort(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise _bad_effort(text) from None


def _bad_effort(text: str) -> Refusal:
    return Refusal(RefusalCode.NO_PLAYER, f"an effort is a number from 0 to {MAX_EFFORT}, not {quoted(text)}")
