"""What each game declares to the browser, which builds its lists from this."""

from collections.abc import Callable, Mapping

from msgspec import Struct

from chieubai.core.deal import Game, Query
from chieubai.core.rulebook import Rulebook, RuleSet, Words
from chieubai.kit import Kit, Level

_NUMBERS_OFFERED = 21


class GameInfo(Struct):
    name: str
    title: str
    levels: list[Level]
    pages: list[str]
    """Besides its table. `learn` is its guided deal."""
    sealed: bool
    coach: bool
    odds: bool
    sheet: bool


class OfferedOption(Struct):
    name: str
    label: Words
    values: dict[str, Words]
    order: list[str]
    """The default comes first. Numbers have no words."""


class OfferedRules(Struct):
    rule_sets: list[RuleSet]
    options: list[OfferedOption]


def game_info(kit: Kit) -> GameInfo:
    game, coach = kit.game, bool(kit.coach)
    pages = ["learn", *game.pages] if game.lesson else list(game.pages)
    odds, sheet = "odds" in game.tools, "sheet" in game.tools
    return GameInfo(game.name, game.title, list(kit.levels), pages, game.sealed, coach, odds, sheet)


def tools(game: Game) -> Mapping[str, Callable[[Query], object]]:
    """What a page may ask about a game, whoever its player is."""
    return {
        "rulebook": lambda query: offered_rules(game.rulebook),
        "settings": lambda query: game.rulebook.settings(query.get("rules", "")),
        **game.tools,
    }


def offered_rules(rulebook: Rulebook[object]) -> OfferedRules:
    options = [
        OfferedOption(it.name, it.label, it.values, [*it.values, *map(str, it.numbers[:_NUMBERS_OFFERED])])
        for it in rulebook.options
    ]
    return OfferedRules(rulebook.rule_sets, options)
