"""A `GamePlugin` bundles a game's rules, CPUs and coach. Shared code is handed these, and never names a game."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, replace
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from chieubai.coach.game_coach import Coach
from chieubai.coach.grading import hints
from chieubai.coach.reasons import MoveReason
from chieubai.core.deal import Game, Json, View
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.engine.env_spaces import EnvSpaces
from chieubai.engine.evaluator import Evaluator

T = TypeVar("T")

Level = Literal["easy", "casual", "medium", "hard"]
LEVELS: tuple[Level, ...] = get_args(Level)

Bot = Callable[[Any, Random, float], str]
"""Chooses a legal move, given its own game's View, a source of chance and an effort.

Effort counts work and not time, so that runs repeat: 1 is the table's default and 0 is no search.
"""

_CASUAL_ATTENTION = 0.6
"""The share of its moves that Casual thinks about. This puts it about half-way between Easy and Medium."""


class GameSummary(NamedTuple):
    """What the home page and the server's routes need to know of a game before its code is loaded."""

    name: str
    title: str
    package: str
    """The game's package, whose module `plugin` has its `PLUGIN`."""
    levels: tuple[Level, ...] = LEVELS
    pages: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    has_lesson: bool = True
    has_coach: bool = True
    sealed: bool = False
    family: str = ""

    @property
    def web(self) -> Path:
        """The folder of the game's client files."""
        return Path(str(import_module(self.package).__file__)).with_name("web")

    def phrases(self, file: str) -> Json:
        """Reads one of the game's files of phrases, such as `reasons.json`, on top of its family's."""
        folders = [Path(__file__).with_name("web") / self.family, self.web] if self.family else [self.web]
        return {key: it for folder in folders for key, it in json.loads((folder / file).read_text("utf-8")).items()}


@dataclass(frozen=True)
class GamePlugin:
    """One game, with its CPUs and whichever of Hard, the coach and a PettingZoo environment it has."""

    game: Game
    package: str
    """The game's package. It holds `web/`, and perhaps `commands` and `cpu.benchmarks`."""
    easy: Bot
    ranked: Callable[[Any], list[str]]
    """Returns Medium's order of the moves that differ, best first."""
    hard: Evaluator | None = None
    coach: Coach | None = None
    spaces: EnvSpaces | None = None

    @property
    def levels(self) -> Mapping[Level, Bot]:
        """The game's CPUs, from the weakest."""
        levels: dict[Level, Bot] = {"easy": self.easy, "casual": self._casual, "medium": self._medium}
        return levels | {"hard": self.hard} if self.hard else levels

    @property
    def summary(self) -> GameSummary:
        """The summary that the registry must have for this game."""
        game = self.game
        return GameSummary(
            game.name,
            game.title,
            self.package,
            levels=tuple(self.levels),
            pages=tuple(game.pages),
            tools=tuple(game.tools),
            has_lesson=bool(game.lesson),
            has_coach=bool(self.coach),
            sealed=game.sealed,
            family=game.family,
        )

    @property
    def web(self) -> Path:
        """The folder of the game's client files."""
        return self.summary.web

    def module(self, name: str) -> ModuleType | None:
        """Imports an optional module of the game's package, or returns None. Play needs none of them."""
        try:
            found = find_spec(f"{self.package}.{name}")
        except ModuleNotFoundError:  # its parent package is missing too
            return None
        return import_module(found.name) if found else None

    def hints(self, view: View) -> list[tuple[str, MoveReason | None]]:
        """Returns the moves that differ, best first, with their reasons. A pass is among them only if it is best."""
        best, *others = hints(self.coach, view) if self.coach else [(move, None) for move in self.ranked(view)]
        return [best, *(it for it in others if it[0] != self.game.pass_move)]

    def without_search(self) -> "GamePlugin":
        """Returns a copy whose Hard and coach give the same answers at effort 0, with no wait for a compiler."""
        if not self.hard:
            return self
        hard = replace(self.hard, can_search=False)
        return replace(self, hard=hard, coach=self.coach and replace(self.coach, evaluator=hard))

    def bot(self, name: str) -> Bot | None:
        """Returns the CPU of that level, or the player called "random". Returns None for any other name."""
        if name == "random":
            return self._at_random
        return next((bot for level, bot in self.levels.items() if level == name), None)

    def require_hard(self) -> Evaluator:
        """Returns Hard, or raises a Refusal if the game has none."""
        if self.hard is None:
            raise Refusal(RefusalCode.NO_PLAYER, f"{self.game.title} has no Hard CPU")
        return self.hard

    def require_coach(self) -> Coach:
        """Returns the coach, or raises a Refusal if the game has none."""
        if self.coach is None:
            raise Refusal(RefusalCode.NO_COACH, f"{self.game.title} has no coach")
        return self.coach

    def _casual(self, view: View, chance: Random, effort: float) -> str:
        """Plays as Medium does while it is paying attention, and otherwise makes Easy's move, with its oversights."""
        return (self._medium if chance.random() < _CASUAL_ATTENTION else self.easy)(view, chance, effort)

    def _at_random(self, view: View, chance: Random, effort: float) -> str:
        return self.game.random_move(view.request()["hand"], view.legal, chance)

    def _medium(self, view: View, chance: Random, effort: float) -> str:
        return self.ranked(view)[0]


GamePlugins = Mapping[str, GamePlugin]
"""Maps a game's name to its plugin. Looking one up may load the game, so use `summaries` to go through them all."""


class LazyPlugins(MutableMapping[str, GamePlugin]):
    """Imports each game when it is first looked up. Listing the games, or testing for one, imports nothing."""

    def __init__(self, games: Iterable[GameSummary]) -> None:
        self._games: dict[str, GameSummary | GamePlugin] = {game.name: game for game in games}

    def __getitem__(self, name: str) -> GamePlugin:
        if isinstance(game := self._games[name], GamePlugin):
            return game
        plugin: GamePlugin = import_module(f"{game.package}.plugin").PLUGIN
        self._games[name] = plugin
        return plugin

    def __setitem__(self, name: str, plugin: GamePlugin) -> None:
        self._games[name] = plugin

    def __delitem__(self, name: str) -> None:
        del self._games[name]

    def __contains__(self, name: object) -> bool:
        return name in self._games

    def __iter__(self) -> Iterator[str]:
        return iter(self._games)

    def __len__(self) -> int:
        return len(self._games)

    def __or__(self, more: GamePlugins) -> "LazyPlugins":
        joined = LazyPlugins(())
        joined._games = self._games | dict(more)
        return joined

    def summary(self, name: str) -> GameSummary:
        """Returns the game's summary, without loading the game."""
        return game.summary if isinstance(game := self._games[name], GamePlugin) else game


def summaries(plugins: GamePlugins) -> list[GameSummary]:
    """Returns the summary of each game, without loading any."""
    return [plugins.summary(name) if isinstance(plugins, LazyPlugins) else plugins[name].summary for name in plugins]


class PerGame(Mapping[str, T]):
    """Maps each game's name to `make(plugin)`, which is called only when that name is first looked up."""

    def __init__(self, plugins: GamePlugins, make: Callable[[GamePlugin], T]) -> None:
        self._plugins, self._make = plugins, make
        self._made: dict[str, T] = {}

    def __getitem__(self, name: str) -> T:
        if name not in self._made:
            self._made.setdefault(
                name, self._make(self._plugins[name])
            )  # if two threads race, both get the first value
        return self._made[name]

    def __contains__(self, name: object) -> bool:
        return name in self._plugins

    def __iter__(self) -> Iterator[str]:
        return iter(self._plugins)

    def __len__(self) -> int:
        return len(self._plugins)
