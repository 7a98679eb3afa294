"""What each game declares to the browser, which builds its lists from this."""

from msgspec import Struct

from chieubai.game.rulebook import Rulebook, RuleSet, Words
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
    game = kit.game
    pages = ["learn", *game.pages] if game.lesson else list(game.pages)
    return GameInfo(game.name, game.title, list(kit.levels), pages, game.sealed, bool(kit.coach), "odds" in game.tools)


def offered_rules(rulebook: Rulebook[object]) -> OfferedRules:
    options = [
        OfferedOption(it.name, it.label, it.values, [*it.values, *map(str, it.numbers[:_NUMBERS_OFFERED])])
        for it in rulebook.options
    ]
    return OfferedRules(rulebook.rule_sets, options)
