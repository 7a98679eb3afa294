"""Describes a game's rule sets and options as data, and parses a table's rules, such as "count late_cut=any"."""

import re
from dataclasses import dataclass, field
from typing import Generic, TypeVar

import msgspec

from chieubai.core.caches import bounded_cache
from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.core.text import fold

R = TypeVar("R")

MAX_RULES = 2000


@dataclass(frozen=True)
class BilingualText:
    """One label or sentence, in English and in Vietnamese."""

    en: str
    vi: str


@dataclass(frozen=True)
class RuleOption:
    """A house rule that a table may set, with its label and the values that it may take."""

    name: str
    label: BilingualText
    values: dict[str, BilingualText]
    """Each value with its label. The default comes first."""
    numbers: range = range(0)
    """Further values that are plain numbers, and so need no label."""

    @property
    def choices(self) -> str:
        """The valid values, listed for an error message."""
        some = [f"{self.numbers[0]}, {self.numbers[1]} … {self.numbers[-1]}"] if self.numbers else []
        return ", ".join([*self.values, *some])


PLAYERS = RuleOption(
    "players",
    BilingualText("Players", "Số người chơi"),
    {
        "4": BilingualText("Four", "Bốn người"),
        "3": BilingualText("Three", "Ba người"),
        "2": BilingualText("Two", "Hai người"),
    },
)


@dataclass(frozen=True)
class RuleSet:
    """A named set of rules, such as "standard". `settings` holds the options that differ from their defaults."""

    name: str
    label: BilingualText
    about: BilingualText
    settings: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Rulebook(Generic[R]):
    """All of one game's rule sets and options. It parses a table's rules into the game's own Rules struct."""

    rules: type[R]
    """The game's own Struct, with a field for each option and for `rule_set` and `text`."""
    rule_sets: list[RuleSet]
    """The default comes first."""
    options: list[RuleOption]
    """One of them is named `players`."""

    @bounded_cache(256)
    def read(self, text: str, **unless_set: int) -> R:
        """Parse the text into the game's Rules. `unless_set` gives values for options that the text leaves out."""
        return msgspec.convert(self.settings(text, **unless_set), self.rules, strict=False)

    @bounded_cache(256)
    def seats(self, text: str) -> int:
        """Return the number of players under these rules."""
        return int(self.settings(text)[PLAYERS.name])

    def seating(self, seats: int) -> str:
        """Return the text of the default rules for that many players, or "" if the game can't seat that many."""
        return f"{PLAYERS.name}={seats}" if str(seats) in self.values_of(PLAYERS.name) else ""

    def values_of(self, name: str) -> list[str]:
        """List the named option's values, with the default first."""
        return next(list(option.values) for option in self.options if option.name == name)

    def place_of(self, option: str, value: str) -> int:
        """Return the value's index among the option's values, which is how a kernel stores it."""
        return self.values_of(option).index(value)

    def settings(self, text: str, **unless_set: int) -> dict[str, str]:
        """Parse the text into each option's value, plus `rule_set` and `text`, the shortest text of the same rules.

        Raises Unreadable for an unknown rule set, option or value.
        """
        if len(text) > MAX_RULES:
            raise Unreadable(InputErrorCode.BAD_RULES, f"rules may be {MAX_RULES:,} characters at most")
        words = re.findall(r"[^ ,;]+", re.sub(" ?= ?", "=", " ".join(fold(text).split())))
        rule_set = self._rule_set(words.pop(0)) if words and "=" not in words[0] else self.rule_sets[0]
        usual = {option.name: next(iter(option.values)) for option in self.options} | rule_set.settings
        chosen: dict[str, str] = {}
        for name, value in map(self._setting, words):
            if chosen.setdefault(name, value) != value:
                raise Unreadable(InputErrorCode.BAD_RULES, f"{name} is set twice, to {chosen[name]} and to {value}")
        values = usual | {name: str(value) for name, value in unless_set.items()} | chosen
        changes = [f"{name}={value}" for name, value in values.items() if value != usual[name]]
        return values | {"rule_set": rule_set.name, "text": " ".join([rule_set.name, *changes])}

    def _rule_set(self, name: str) -> RuleSet:
        for rule_set in self.rule_sets:
            if rule_set.name == name:
                return rule_set
        valid = ", ".join(rule_set.name for rule_set in self.rule_sets)
        raise Unreadable(InputErrorCode.BAD_RULES, f"unknown rule set {quoted(name)}; choose from: {valid}")

    def _setting(self, word: str) -> tuple[str, str]:
        name, _, value = word.partition("=")
        for option in self.options:
            if option.name == name.replace("-", "_"):
                if value not in option.values and value not in map(str, option.numbers):
                    message = f"{option.name} can't be {quoted(value)}; choose from: {option.choices}"
                    raise Unreadable(InputErrorCode.BAD_RULES, message)
                return option.name, value
        valid = ", ".join(option.name for option in self.options)
        raise Unreadable(InputErrorCode.BAD_RULES, f"unknown option {quoted(name)}; choose from: {valid}")
