"""Lists the house rules that a Sâm lốc table may choose, and their prices."""

from typing import Literal, NamedTuple

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, BilingualText, Rulebook, RuleOption, RuleSet

HAND_SIZE = 10
SAM_COINS = 20
"""What each other player pays for a sâm or an instant win, and is paid by someone who ends on 2s."""


class Prices(NamedTuple):
    """The prices that tables differ on, in coins."""

    frozen: int
    two: int
    """For each 2 that a loser still holds."""
    four: int
    cut: int


_PRICES = {"standard": Prices(frozen=20, two=10, four=20, cut=20), "home": Prices(frozen=15, two=5, four=5, cut=10)}


class Rules(Struct, frozen=True, cache_hash=True):
    """The rules at one table, as `RULEBOOK.read` parses them."""

    rule_set: str
    text: str
    players: int
    prices: Literal["standard", "home"]
    low_runs: Literal["on", "off"]
    last_two: Literal["refused", "fined"]
    blocked: Literal["blocker", "each"]
    pair_of_twos: Literal["safe", "chopped"]
    instant_wins: Literal["on", "off"]
    must_block: Literal["on", "off"]

    @property
    def coins(self) -> Prices:
        return _PRICES[self.prices]

    @property
    def sam_stake(self) -> int:
        """What a caller wins by going out, and loses if blocked."""
        return SAM_COINS * (self.players - 1)


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText("Ten cards, with sâm, báo and đền.", "Mười lá, có báo sâm, báo một và đền."),
        )
    ],
    options=[
        PLAYERS,
        RuleOption(
            "prices",
            BilingualText("Prices", "Mức xu"),
            {
                "standard": BilingualText("Frozen 20, a 2 held 10, a cut 20", "Cóng 20, thối heo 10, chặt 20"),
                "home": BilingualText("Frozen 15, a 2 held 5, a cut 10", "Cóng 15, thối heo 5, chặt 10"),
            },
        ),
        RuleOption(
            "low_runs",
            BilingualText("Straights from A-2-3 and 2-3-4", "Sảnh A-2-3 và 2-3-4"),
            {"on": BilingualText("Allowed", "Được"), "off": BilingualText("No straight has a 2", "Sảnh không có heo")},
        ),
        RuleOption(
            "last_two",
            BilingualText("Ending on 2s", "Về bằng heo"),
            {
                "refused": BilingualText("The table refuses it", "Không cho đánh"),
                "fined": BilingualText("Loses, and pays 20 to each", "Bị thua, trả mỗi người 20"),
            },
        ),
        RuleOption(
            "blocked",
            BilingualText("Whom a blocked caller pays", "Bị chặn sâm thì trả ai"),
            {
                "blocker": BilingualText("All to the blocker", "Trả hết cho người chặn"),
                "each": BilingualText("20 to each", "Trả mỗi người 20"),
            },
        ),
        RuleOption(
            "pair_of_twos",
            BilingualText("A pair of 2s", "Đôi heo"),
            {
                "safe": BilingualText("Can't be beaten", "Không ai chặn được"),
                "chopped": BilingualText("A four cuts it, at twice the price", "Tứ quý chặt được, ăn gấp đôi"),
            },
        ),
        RuleOption(
            "instant_wins",
            BilingualText("Instant wins", "Ăn trắng"),
            {
                "on": BilingualText("The usual five hands", "Năm kiểu thường gặp"),
                "off": BilingualText("None", "Không có"),
            },
        ),
        RuleOption(
            "must_block",
            BilingualText("Not blocking a last card", "Đền bài"),
            {
                "on": BilingualText("You pay for all the losers", "Không chặn thì đền cả làng"),
                "off": BilingualText("Costs nothing", "Không đền"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
