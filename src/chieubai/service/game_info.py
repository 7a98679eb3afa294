"""Describes each game to the browser, which builds its menus and rule settings from this."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from chieubai.core.deal import Game, Query
from chieubai.core.rulebook import BilingualText, Rulebook, RuleSet
from chieubai.plugin import GameSummary, Level

_NUMBERS_OFFERED = 21


class GameInfo(Struct):
    """What one game offers: its levels, pages and features."""

    name: str
    title: str
    levels: list[Level]
    pages: list[str]
    """Its pages besides the table. `learn` is its guided deal."""
    sealed: bool
    coach: bool
    odds: bool
    sheet: bool
    family: str
    """The folder whose phrases it shares with games like it, if it has one."""


class OfferedOption(Struct):
    """One house rule, with the values that the settings offer for it."""

    name: str
    label: BilingualText
    values: dict[str, BilingualText]
    order: list[str]
    """Every value, with the default first. Numbers have no entry in `values`."""


class OfferedRules(Struct):
    """A game's rule sets and house rules, as the settings offer them."""

    rule_sets: list[RuleSet]
    options: list[OfferedOption]


def game_info(game: GameSummary) -> GameInfo:
    """Describes a game to the browser."""
    pages = ["learn", *game.pages] if game.has_lesson else list(game.pages)
    odds, sheet = "odds" in game.tools, "sheet" in game.tools
    return GameInfo(
        game.name, game.title, list(game.levels), pages, game.sealed, game.has_coach, odds, sheet, game.family
    )


def tool_names(game: GameSummary) -> list[str]:
    """Returns the keys of `tools`, without loading the game."""
    return ["rulebook", "settings", *game.tools]


def tools(game: Game) -> Mapping[str, Callable[[Query], object]]:
    """Returns a game's tools by name. A tool answers a query in the same way for every player."""
    return {
        "rulebook": lambda query: offered_rules(game.rulebook),
        "settings": lambda query: game.rulebook.settings(query.get("rules", "")),
        **game.tools,
    }


def offered_rules(rulebook: Rulebook[object]) -> OfferedRules:
    """Describes a rulebook to the browser."""
    options = [
        OfferedOption(it.name, it.label, it.values, [*it.values, *map(str, it.numbers[:_NUMBERS_OFFERED])])
        for it in rulebook.options
    ]
    return OfferedRules(rulebook.rule_sets, options)
