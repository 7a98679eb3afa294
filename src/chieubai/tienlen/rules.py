"""The rule sets that a table may choose."""

from msgspec import Struct

from chieubai.game.rulebook import Rulebook, RuleSet, Words


class Rules(Struct, frozen=True, cache_hash=True):
    rule_set: str
    text: str
    players: int = 4


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            Words("Standard rules", "Luật phổ thông"),
            Words("Southern play for four places, with cuts.", "Tiến lên miền Nam: nhất, nhì, ba, bét, có chặt."),
        ),
    ],
    options=[],
)
STANDARD = RULEBOOK.read("standard")
