"""This module makes players from the arena's names for them: a level, `hard:EFFORT@WEIGHTS`, `random` or `cmd:…`."""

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
from chieubai.engine.net_evaluator import OPTIONAL_PARTS, NetEvaluator
from chieubai.lab.external_bot import ExternalBot
from chieubai.plugin import GamePlugin

MAX_EFFORT = 1000
_CODE_OR_WEIGHTS = {".py", ".js", ".mjs", ".ts", ".rb", ".sh", ".jar", ".npz", ".pt", ".pth", ".onnx", ".safetensors"}
"""The kinds of file in a bot's command that get a checksum. Any other may be its log, which changes as it plays."""

Player = Callable[[View, Random], str]


class _MatchPlayers(threading.local):
    """The players that a worker keeps for a whole match. External bots see their input close when it exits."""

    def __init__(self) -> None:
        self.match: int | None = None
        self.players: dict[str, Player] = {}
        self.external: list[ExternalBot] = []


_loaded = _MatchPlayers()


def match_player(plugin: GamePlugin, name: str, match: int) -> Player:
    """Returns the named player, which this thread keeps until it is asked about another match."""
    if _loaded.match != match:
        close_players()
        _loaded.match = match
    if name not in _loaded.players:
        if command := _command(name):
            _loaded.external.append(external := ExternalBot(plugin.game, command))
            _loaded.players[name] = lambda view, chance: external.choose(view)
        else:
            _loaded.players[name] = builtin_player(plugin, name)
    return _loaded.players[name]


def close_players() -> None:
    """Forgets this thread's players, and stops the external bots among them."""
    _loaded.players.clear()
    while _loaded.external:
        _loaded.external.pop().close()


def check_player(plugin: GamePlugin, name: str) -> None:
    """Raises a Refusal if the name is neither a built-in player nor a command. A command isn't started."""
    if not _command(name):
        builtin_player(plugin, name)


def checksums(plugin: GamePlugin, name: str) -> dict[str, str]:
    """Returns the checksum of each file that the player is known to be made from, by the file's name."""
    files: dict[str, Path] = {}
    if command := _command(name):
        with suppress(ValueError):  # reported when the bot is started
            program, *words = (word.strip('"') for word in shlex.split(command, posix=os.name == "posix"))
            values = [word.rpartition("=")[2] for word in words]
            files = {it: Path(it) for it in [program, *values] if it == program or Path(it).suffix in _CODE_OR_WEIGHTS}
    elif weights := name.partition("@")[2]:
        files = {weights: Path(weights).expanduser()}
    elif name.lower().startswith("hard") and plugin.hard and plugin.hard.weights_file:
        files = {"Hard's net": plugin.hard.weights_file}
    found = {}
    for label, path in files.items():
        with suppress(OSError), path.open("rb") as file:
            found[label] = hashlib.file_digest(file, "sha256").hexdigest()
    return found


def builtin_player(plugin: GamePlugin, name: str) -> Player:
    """Returns the built-in player of that name, or raises a Refusal that lists the names."""
    who, at, weights = name.partition("@")
    who, *without = who.lower().split("/no-")
    level, colon, effort_text = who.partition(":")
    if plugin.bot(level) is None or not set(without) <= set(OPTIONAL_PARTS) or (at and not weights):
        choices = ", ".join(
            [*plugin.levels, "hard:EFFORT", *(f"hard/no-{part}" for part in OPTIONAL_PARTS), "hard@WEIGHTS", "random"]
        )
        raise Refusal(RefusalCode.NO_PLAYER, f"unknown player {quoted(name)}; choose from: {choices}, cmd:COMMAND")
    return cpu(plugin, level, _effort(effort_text) if colon else 1, Path(weights) if at else None, frozenset(without))


def require_net(plugin: GamePlugin) -> NetEvaluator:
    """Returns the game's Hard if it is a trained net, and otherwise raises a Refusal."""
    if not isinstance(hard := plugin.require_hard(), NetEvaluator):
        raise Refusal(
            RefusalCode.NO_PLAYER, f"{plugin.game.title}'s Hard has no net, and so no weights, parts or kernel"
        )
    return hard


def kernel_player(plugin: GamePlugin, name: str) -> NetEvaluator:
    """Returns the net that `hard:0` or `hard:0@WEIGHTS` names, for a match inside the kernel."""
    who, at, weights = name.partition("@")
    if who.lower() != "hard:0" or (at and not weights):
        raise Refusal(
            RefusalCode.NO_PLAYER, f"only hard:0 and hard:0@WEIGHTS can play in the kernel, not {quoted(name)}"
        )
    return replace(require_net(plugin), weights=Path(weights).expanduser() if at else None).loaded()


def cpu(
    plugin: GamePlugin, level: str, effort: float, weights: Path | None, without: frozenset[str] = frozenset()
) -> Player:
    """Returns the CPU of that level and effort. Hard may be given other weights, or have parts left out."""
    bot = plugin.bot(level)
    check_effort(effort)
    if bot is None:
        raise Refusal(
            RefusalCode.NO_PLAYER, f"unknown level {quoted(level)}; choose from: {', '.join(plugin.levels)}, random"
        )
    if weights or without:
        if level != "hard":
            raise Refusal(RefusalCode.NO_PLAYER, f"only hard takes weights or has parts, and {level} doesn't")
        bot = replace(require_net(plugin), weights=weights and weights.expanduser(), without=without).loaded()
    return lambda view, chance: bot(view, chance, effort)


def check_effort(effort: float) -> None:
    """Raises a Refusal if the effort is out of range."""
    if not 0 <= effort <= MAX_EFFORT:
        raise _bad_effort(f"{effort:g}")


def skip_compiling(plugin: GamePlugin) -> GamePlugin:
    """Returns a plugin that won't wait for the compiler, for work that needs no search."""
    return plugin.without_search() if plugin.hard and plugin.hard.needs_compiling else plugin


def _command(name: str) -> str:
    return name.removeprefix("cmd:").strip() if name.startswith("cmd:") else ""


def _effort(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise _bad_effort(text) from None


def _bad_effort(text: str) -> Refusal:
    return Refusal(RefusalCode.NO_PLAYER, f"an effort is a number from 0 to {MAX_EFFORT}, not {quoted(text)}")
