"""Lists the rule sets and house rules that a Tiến lên table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, BilingualText, Rulebook, RuleOption, RuleSet

HAND_SIZE = 13


class Rules(Struct, frozen=True, cache_hash=True):
    """The rules at one table, as `RULEBOOK.read` parses them."""

    rule_set: str
    text: str
    players: int
    scoring: Literal["places", "count", "winner"]
    late_cut: Literal["off", "four_pairs", "any"]
    stacked_cuts: Literal["keep", "refund"]
    instant_wins: Literal["standard", "off", "extended"]
    last_two: Literal["allowed", "loses"]
    must_block: Literal["off", "on"]
    follow_suit: Literal["off", "on"]

    @property
    def northern(self) -> bool:
        """Whether answers must follow suit and colour."""
        return self.follow_suit == "on"


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText(
                "Southern play for four places, with cuts.", "Tiến lên miền Nam: nhất, nhì, ba, bét, có chặt."
            ),
        ),
        RuleSet(
            "count",
            BilingualText("Counting cards", "Đếm lá"),
            BilingualText("The first out wins 2 coins for each card left.", "Ai về nhất ăn 2 xu cho mỗi lá còn lại."),
            {"scoring": "count", "late_cut": "four_pairs"},
        ),
        RuleSet(
            "winner",
            BilingualText("Winner takes all", "Nhất ăn tất"),
            BilingualText("The first out wins 20 from everyone.", "Ai về nhất ăn mỗi người 20 xu."),
            {"scoring": "winner"},
        ),
        RuleSet(
            "northern",
            BilingualText("Northern rules", "Luật miền Bắc"),
            BilingualText(
                "Follow suit, count cards, and never end on a 2.", "Đồng chất, đồng màu, đếm lá, không được về 2."
            ),
            {"follow_suit": "on", "last_two": "loses", "scoring": "count", "instant_wins": "off"},
        ),
    ],
    options=[
        PLAYERS,
        RuleOption(
            "scoring",
            BilingualText("Scoring", "Cách tính xu"),
            {
                "places": BilingualText("Play on for every place", "Đánh hết, tính nhất nhì ba bét"),
                "count": BilingualText("First out wins 2 a card left", "Đếm lá: 2 xu mỗi lá còn lại"),
                "winner": BilingualText("First out wins 20 from each", "Nhất ăn tất: mỗi người 20 xu"),
            },
        ),
        RuleOption(
            "late_cut",
            BilingualText("Cutting after you have passed", "Chặt khi đã bỏ lượt"),
            {
                "off": BilingualText("Never", "Không được"),
                "four_pairs": BilingualText("With four consecutive pairs", "Chỉ bốn đôi thông"),
                "any": BilingualText("With any bomb", "Hàng nào cũng được"),
            },
        ),
        RuleOption(
            "stacked_cuts",
            BilingualText("Stacked cuts", "Chặt chồng"),
            {
                "keep": BilingualText("Earlier payments stand", "Xu đã trả giữ nguyên"),
                "refund": BilingualText("Only the last one cut pays", "Chỉ người bị chặt sau cùng trả"),
            },
        ),
        RuleOption(
            "instant_wins",
            BilingualText("Instant wins", "Tới trắng"),
            {
                "standard": BilingualText("The usual four hands", "Bốn kiểu thường gặp"),
                "off": BilingualText("None", "Không có"),
                "extended": BilingualText("Those, and five more", "Thêm năm kiểu nữa"),
            },
        ),
        RuleOption(
            "last_two",
            BilingualText("Ending on 2s", "Về bằng heo"),
            {
                "allowed": BilingualText("Allowed", "Được"),
                "loses": BilingualText("Ranks last, and is stuck", "Bị bét và thối heo"),
            },
        ),
        RuleOption(
            "must_block",
            BilingualText("Not blocking a last card", "Đền bài"),
            {
                "off": BilingualText("Costs nothing", "Không đền"),
                "on": BilingualText("You pay for all the losers", "Không chặn thì đền cả làng"),
            },
        ),
        RuleOption(
            "follow_suit",
            BilingualText("Suits", "Chất bài"),
            {
                "off": BilingualText("Any suit may answer", "Không cần cùng chất"),
                "on": BilingualText("Follow suit and colour", "Phải đồng chất, đồng màu"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
