"""A game together with its CPUs: all that tables, the server and the lab are given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import Any, Literal, NamedTuple, get_args

from chieubai.bots.learned.hard import Hard
from chieubai.game.deal import Game, View

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

Bot = Callable[[Any, Random, float], str]
"""Chooses one of `view.legal`, given its own game's View, a source of chance and an effort.

Effort counts work and not time, so that runs repeat: 1 is the table's default and 0 is no search.
"""


class Spaces(NamedTuple):
    """The game in numbers, for reinforcement learning."""

    actions: int
    legal: Callable[[Any], dict[int, str]]
    observe: Callable[[Any], list[int]]
    most: int
    """The highest number in an observation."""


class Targets(NamedTuple):
    """For the benchmark."""

    replays_a_second: int
    over_open_spiel: int
    timed: Mapping[str, Callable[[Random], float]] = {}
    """Each gives the seconds for one try at something that should take under a millisecond."""


@dataclass(frozen=True)
class Kit:
    game: Game
    levels: Mapping[Level, Bot]
    hints: Callable[[Any, float], list[str]]
    """The legal moves that differ, best first, given a view and an effort."""
    plain_hints: Callable[[Any], list[str]]
    """The same by Medium's lights, for a lesson that has left its script."""
    hard: Hard
    spaces: Spaces
    targets: Targets

    @classmethod
    def of(
        cls, game: Game, easy: Bot, ranked: Callable[[Any], list[str]], hard: Hard, spaces: Spaces, targets: Targets
    ) -> "Kit":
        """`ranked` is Medium's order of the moves."""
        levels: dict[Level, Bot] = {"easy": easy, "medium": partial(_first, ranked), "hard": hard}
        return cls(game, levels, hard.hints, ranked, hard, spaces, targets)

    def with_hard(self, hard: Hard) -> "Kit":
        return replace(self, levels={**self.levels, "hard": hard}, hints=hard.hints, hard=hard)

    def bot(self, name: str) -> Bot | None:
        if name == "random":
            return play_at_random
        return next((bot for level, bot in self.levels.items() if level == name), None)


Registry = Mapping[str, Kit]


def _first(ranked: Callable[[Any], list[str]], view: View, chance: Random, effort: float) -> str:
    return ranked(view)[0]


def play_at_random(view: View, chance: Random, effort: float) -> str:
    return chance.choice(view.legal)
