"""A game with everything that it brings: all that shared code is ever handed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Literal, get_args

from chieubai.coach.facts import Coach, Fact
from chieubai.coach.judgement import hints
from chieubai.core.deal import Game, View
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.hard import Hard
from chieubai.engine.spaces import Spaces

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

Bot = Callable[[Any, Random, float], str]
"""Chooses one of `view.legal`, given its own game's View, a source of chance and an effort.

Effort counts work and not time, so that runs repeat: 1 is the table's default and 0 is no search.
"""


@dataclass(frozen=True)
class Kit:
    game: Game
    package: str
    """The game's own. It holds `web/`, and perhaps `commands` and `cpu.benchmarks`."""
    easy: Bot
    ranked: Callable[[Any], list[str]]
    """Medium's order of the moves that differ, best first."""
    hard: Hard | None = None
    coach: Coach | None = None
    spaces: Spaces | None = None

    @property
    def levels(self) -> Mapping[Level, Bot]:
        levels: dict[Level, Bot] = {"easy": self.easy, "medium": self._medium}
        return levels | {"hard": self.hard} if self.hard else levels

    @property
    def web(self) -> Path:
        return Path(str(import_module(self.package).__file__)).with_name("web")

    def module(self, name: str) -> ModuleType | None:
        """An optional module of the game's package. Play needs none of them, so each is imported only when wanted."""
        try:
            found = find_spec(f"{self.package}.{name}")
        except ModuleNotFoundError:  # nor its parent
            return None
        return import_module(found.name) if found else None

    def hints(self, view: View) -> list[tuple[str, Fact | None]]:
        """The moves that differ, best first, with their reasons. A pass is among them only where it is the best."""
        best, *others = hints(self.coach, view) if self.coach else [(move, None) for move in self.ranked(view)]
        return [best, *(it for it in others if it[0] != self.game.pass_move)]

    def uncompiled(self) -> "Kit":
        """Its Hard plays the same moves with no wait for the compiler, but is too slow to search."""
        if not self.hard:
            return self
        hard = replace(self.hard, compiled=False)
        return replace(self, hard=hard, coach=self.coach and replace(self.coach, hard=hard))

    def bot(self, name: str) -> Bot | None:
        if name == "random":
            return play_at_random
        return next((bot for level, bot in self.levels.items() if level == name), None)

    def require_hard(self) -> Hard:
        if self.hard is None:
            raise Refusal(RefusalCode.NO_PLAYER, f"{self.game.title} has no Hard CPU")
        return self.hard

    def require_coach(self) -> Coach:
        if self.coach is None:
            raise Refusal(RefusalCode.NO_COACH, f"{self.game.title} has no coach")
        return self.coach

    def _medium(self, view: View, chance: Random, effort: float) -> str:
        return self.ranked(view)[0]


Kits = Mapping[str, Kit]
"""By the game's name."""


def play_at_random(view: View, chance: Random, effort: float) -> str:
    return chance.choice(view.legal)
