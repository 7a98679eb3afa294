"""Lists the house rules that a Mậu binh table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, BilingualText, Rulebook, RuleOption, RuleSet

HAND_SIZE = 13
CHI = 5
"""Prices are counted in chi, and a chi is so many coins."""


class Rules(Struct, frozen=True, cache_hash=True):
    """The rules at one table, as `RULEBOOK.read` parses them."""

    rule_set: str
    text: str
    players: int
    bonuses: Literal["single", "double"]
    wheel: Literal["second", "lowest"]
    sweep: Literal["double", "plus_three"]
    aces: Literal["off", "on"]
    instant_wins: Literal["on", "off"]
    foul: Literal["pays", "refused"]

    @property
    def counts_aces(self) -> bool:
        """Whether aces are paid for. With fewer than four players, some would not be dealt."""
        return self.aces == "on" and self.players == 4


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText("Three rows, with bonuses and sweeps.", "Ba chi, có thưởng, sập hầm và sập làng."),
        )
    ],
    options=[
        PLAYERS,
        RuleOption(
            "bonuses",
            BilingualText("Bonuses for strong rows", "Thưởng chi lớn"),
            {
                "single": BilingualText("From 2 to 10 chi", "Từ 2 tới 10 chi"),
                "double": BilingualText("Doubled: from 4 to 20", "Gấp đôi: từ 4 tới 20"),
            },
        ),
        RuleOption(
            "wheel",
            BilingualText("The straight A-2-3-4-5", "Sảnh A-2-3-4-5"),
            {
                "second": BilingualText("Is the second best", "Lớn nhì"),
                "lowest": BilingualText("Is the lowest", "Nhỏ nhất"),
            },
        ),
        RuleOption(
            "sweep",
            BilingualText("Winning all three rows", "Sập hầm"),
            {
                "double": BilingualText("Doubles the sum", "Nhân đôi"),
                "plus_three": BilingualText("Adds 3 chi", "Cộng 3 chi"),
            },
        ),
        RuleOption(
            "aces",
            BilingualText("Counting aces", "Tính át"),
            {
                "off": BilingualText("No", "Không"),
                "on": BilingualText("Yes, with four players", "Có, khi đủ bốn người"),
            },
        ),
        RuleOption(
            "instant_wins",
            BilingualText("Instant wins", "Tới trắng"),
            {
                "on": BilingualText("The usual six hands", "Sáu kiểu thường gặp"),
                "off": BilingualText("None", "Không có"),
            },
        ),
        RuleOption(
            "foul",
            BilingualText("A foul hand", "Binh lủng"),
            {
                "pays": BilingualText("Loses every row", "Thua cả ba chi"),
                "refused": BilingualText("Can't be handed in", "Không cho nộp"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
