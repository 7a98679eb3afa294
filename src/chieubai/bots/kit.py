"""A game together with its CPUs: all that tables, the server and the lab are given."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Literal, get_args

from chieubai.game.deal import Game, View

Level = Literal["easy", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

Bot = Callable[[Any, Random, float], str]
"""Chooses one of `view.legal`, given its own game's View, a source of chance and an effort.

Effort counts work and not time, so that runs repeat: 1 is the table's default and 0 is no search.
"""


@dataclass(frozen=True)
class Kit:
    game: Game
    levels: Mapping[Level, Bot]
    hints: Callable[[Any], list[str]]
    """The legal moves that differ, best first."""
    replay_target: int
    """Records a second, for the benchmark."""

    def bot(self, name: str) -> Bot | None:
        if name == "random":
            return play_at_random
        return next((bot for level, bot in self.levels.items() if level == name), None)


Registry = Mapping[str, Kit]


def play_at_random(view: View, chance: Random, effort: float) -> str:
    return chance.choice(view.legal)
