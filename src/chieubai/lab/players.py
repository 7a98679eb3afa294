"""Players as the arena names them: a level, a level with an effort, `random`, or `cmd:COMMAND`."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from random import Random

from chieubai.bots.kit import LEVELS, Bot, Kit
from chieubai.game.deal import View
from chieubai.game.refusal import Unreadable, quoted
from chieubai.lab.outside import OutsideBot

MAX_EFFORT = 1000

Player = Callable[[View, Random], str]


def check_player(kit: Kit, name: str) -> None:
    if not _command(name):
        _own(kit, name)


@contextmanager
def hire(kit: Kit, name: str) -> Iterator[Player]:
    if command := _command(name):
        with closing(OutsideBot(kit.game, command)) as outside:
            yield lambda view, chance: outside.choose(view)
    else:
        bot, effort = _own(kit, name)
        yield lambda view, chance: bot(view, chance, effort)


def _command(name: str) -> str:
    return name.removeprefix("cmd:").strip() if name.startswith("cmd:") else ""


def _own(kit: Kit, name: str) -> tuple[Bot, float]:
    level, colon, effort = name.lower().partition(":")
    bot = kit.bot(level)
    if bot is None:
        choices = ", ".join([*LEVELS, "hard:EFFORT", "random", "cmd:COMMAND"])
        raise Unreadable("no_player", f"unknown player {quoted(name)}; choose from: {choices}")
    try:
        if not 0 <= (number := float(effort) if colon else 1) <= MAX_EFFORT:
            raise ValueError
    except ValueError:
        raise Unreadable("no_player", f"an effort is a number from 0 to {MAX_EFFORT}, not {quoted(effort)}") from None
    return bot, number
