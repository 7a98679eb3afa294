"""Lists the rule sets and house rules that a Tiến lên table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, Option, Rulebook, RuleSet, Words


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
            Words("Standard rules", "Luật phổ thông"),
            Words("Southern play for four places, with cuts.", "Tiến lên miền Nam: nhất, nhì, ba, bét, có chặt."),
        ),
        RuleSet(
            "count",
            Words("Counting cards", "Đếm lá"),
            Words("The first out wins 2 coins for each card left.", "Ai về nhất ăn 2 xu cho mỗi lá còn lại."),
            {"scoring": "count", "late_cut": "four_pairs"},
        ),
        RuleSet(
            "winner",
            Words("Winner takes all", "Nhất ăn tất"),
            Words("The first out wins 20 from everyone.", "Ai về nhất ăn mỗi người 20 xu."),
            {"scoring": "winner"},
        ),
        RuleSet(
            "northern",
            Words("Northern rules", "Luật miền Bắc"),
            Words("Follow suit, count cards, and never end on a 2.", "Đồng chất, đồng màu, đếm lá, không được về 2."),
            {"follow_suit": "on", "last_two": "loses", "scoring": "count", "instant_wins": "off"},
        ),
    ],
    options=[
        PLAYERS,
        Option(
            "scoring",
            Words("Scoring", "Cách tính xu"),
            {
                "places": Words("Play on for every place", "Đánh hết, tính nhất nhì ba bét"),
                "count": Words("First out wins 2 a card left", "Đếm lá: 2 xu mỗi lá còn lại"),
                "winner": Words("First out wins 20 from each", "Nhất ăn tất: mỗi người 20 xu"),
            },
        ),
        Option(
            "late_cut",
            Words("Cutting after you have passed", "Chặt khi đã bỏ lượt"),
            {
                "off": Words("Never", "Không được"),
                "four_pairs": Words("With four consecutive pairs", "Chỉ bốn đôi thông"),
                "any": Words("With any bomb", "Hàng nào cũng được"),
            },
        ),
        Option(
            "stacked_cuts",
            Words("Stacked cuts", "Chặt chồng"),
            {
                "keep": Words("Earlier payments stand", "Xu đã trả giữ nguyên"),
                "refund": Words("Only the last one cut pays", "Chỉ người bị chặt sau cùng trả"),
            },
        ),
        Option(
            "instant_wins",
            Words("Instant wins", "Tới trắng"),
            {
                "standard": Words("The usual four hands", "Bốn kiểu thường gặp"),
                "off": Words("None", "Không có"),
                "extended": Words("Those, and five more", "Thêm năm kiểu nữa"),
            },
        ),
        Option(
            "last_two",
            Words("Ending on 2s", "Về bằng heo"),
            {"allowed": Words("Allowed", "Được"), "loses": Words("Ranks last, and is stuck", "Bị bét và thối heo")},
        ),
        Option(
            "must_block",
            Words("Not blocking a last card", "Đền bài"),
            {
                "off": Words("Costs nothing", "Không đền"),
                "on": Words("You pay for all the losers", "Không chặn thì đền cả làng"),
            },
        ),
        Option(
            "follow_suit",
            Words("Suits", "Chất bài"),
            {
                "off": Words("Any suit may answer", "Không cần cùng chất"),
                "on": Words("Follow suit and colour", "Phải đồng chất, đồng màu"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
