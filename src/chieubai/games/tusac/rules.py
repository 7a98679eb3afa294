"""Lists the rule sets and house rules that a Tứ Sắc table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, BilingualText, Rulebook, RuleOption, RuleSet


class Rules(Struct, frozen=True, cache_hash=True):
    """The rules at one table, as `RULEBOOK.read` parses them."""

    rule_set: str
    text: str
    players: int
    soldiers: int
    double: Literal["quan", "four", "off"]
    minimum: int
    count: Literal["auto", "self"]
    khui: Literal["free", "forced"]
    threes: Literal["free", "forced"]

    @property
    def traditional(self) -> bool:
        """Whether stock cards are turned face up and a khạp is locked, as in the traditional and strict rule sets."""
        return self.rule_set != "standard"


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText(
                "You draw into your hand, and no take is forced.", "Bốc bài lên tay, không bắt buộc phải ăn."
            ),
        ),
        RuleSet(
            "traditional",
            BilingualText("Traditional rules", "Luật truyền thống"),
            BilingualText(
                "Stock cards are turned face up, and a khạp is never split.",
                "Lật bài nọc ra chiếu, không được xé khạp.",
            ),
            {"double": "four"},
        ),
        RuleSet(
            "strict",
            BilingualText("Strict rules", "Luật gắt"),
            BilingualText(
                "Traditional, but a khạp must khui and a pair may not let its third go by.",
                "Như luật truyền thống, nhưng có khạp phải khui và không được bỏ đôi.",
            ),
            {"double": "four", "khui": "forced", "threes": "forced"},
        ),
    ],
    options=[
        PLAYERS,
        RuleOption(
            "soldiers",
            BilingualText("Four Tốt of different colours", "Bốn Tốt khác màu"),
            {
                "2": BilingualText("2 lệnh", "2 lệnh"),
                "4": BilingualText("4 lệnh, as in Sì Sè Pái", "4 lệnh, như Sì Sè Pái"),
            },
        ),
        RuleOption(
            "double",
            BilingualText("Doubling (tới quan)", "Tới quan (gấp đôi)"),
            {
                "quan": BilingualText("With a quằn", "Khi có quằn"),
                "four": BilingualText("With a quằn or a khui", "Khi có quằn hoặc khui"),
                "off": BilingualText("Never", "Không tính"),
            },
        ),
        RuleOption(
            "minimum",
            BilingualText("Least lệnh to go out", "Số lệnh tối thiểu để tới"),
            {"0": BilingualText("No minimum", "Không cần")},
            numbers=range(1, 1000, 2),
        ),
        RuleOption(
            "count",
            BilingualText("Counting lệnh", "Đếm lệnh"),
            {
                "auto": BilingualText("The table counts", "Bàn tự đếm"),
                "self": BilingualText(
                    "The winner counts, and pays for an even total", "Người tới tự đếm, đếm chẵn thì đền"
                ),
            },
        ),
        RuleOption(
            "khui",
            BilingualText("Holding three of the offered card", "Khi có khạp của lá đang ra"),
            {
                "free": BilingualText("Any legal take", "Ăn cách nào hợp lệ cũng được"),
                "forced": BilingualText("Khui or go out", "Chỉ được khui hoặc tới"),
            },
        ),
        RuleOption(
            "threes",
            BilingualText("Passing up three alike (bỏ đôi)", "Bỏ đôi"),
            {
                "free": BilingualText("Allowed", "Được bỏ"),
                "forced": BilingualText("Only when one card from going out", "Chỉ được bỏ khi đang chờ tới"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
TRADITIONAL = RULEBOOK.read("traditional")
