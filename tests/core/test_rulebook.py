"""Tests parsing a table's rules from a rule set and options."""

import pytest
from msgspec import Struct

from chieubai.core.refusal import Unreadable
from chieubai.core.rulebook import BilingualText, Rulebook, RuleOption, RuleSet


class Rules(Struct):
    rule_set: str
    text: str
    players: int
    late_cut: str


WORDS = BilingualText("", "")
BOOK = Rulebook(
    Rules,
    [RuleSet("standard", WORDS, WORDS), RuleSet("late", WORDS, WORDS, {"late_cut": "any"})],
    [
        RuleOption("players", WORDS, {"4": WORDS, "2": WORDS}),
        RuleOption("late_cut", WORDS, {"off": WORDS, "any": WORDS}),
    ],
)


@pytest.mark.parametrize(
    ("typed", "rules"),
    [
        ("", Rules("standard", "standard", 4, "off")),
        ("Late", Rules("late", "late", 4, "any")),
        ("late late_cut=any players=4", Rules("late", "late", 4, "any")),
        ("late-cut = ANY, players=2", Rules("standard", "standard players=2 late_cut=any", 2, "any")),
    ],
)
def test_rules_are_read_and_written_in_their_shortest_form(typed, rules):
    assert BOOK.read(typed) == BOOK.read(rules.text) == rules


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("early", "choose from: standard, late"),
        ("late seats=2", "choose from: players, late_cut"),
        ("players=5", "choose from: 4, 2"),
        ("players=2 players=4", "set twice"),
    ],
)
def test_unknown_rules_are_refused_with_the_valid_ones(typed, message):
    with pytest.raises(Unreadable, match=message):
        BOOK.read(typed)
