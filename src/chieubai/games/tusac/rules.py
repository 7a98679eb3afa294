"""Lists the rule sets and house rules that a Tứ Sắc table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, Option, Rulebook, RuleSet, Words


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
            Words("Standard rules", "Luật phổ thông"),
            Words("You draw into your hand, and no take is forced.", "Bốc bài lên tay, không bắt buộc phải ăn."),
        ),
        RuleSet(
            "traditional",
            Words("Traditional rules", "Luật truyền thống"),
            Words(
                "Stock cards are turned face up, and a khạp is never split.",
                "Lật bài nọc ra chiếu, không được xé khạp.",
            ),
            {"double": "four"},
        ),
        RuleSet(
            "strict",
            Words("Strict rules", "Luật gắt"),
            Words(
                "Traditional, but a khạp must khui and a pair may not let its third go by.",
                "Như luật truyền thống, nhưng có khạp phải khui và không được bỏ đôi.",
            ),
            {"double": "four", "khui": "forced", "threes": "forced"},
        ),
    ],
    options=[
        PLAYERS,
        Option(
            "soldiers",
            Words("Four Tốt of different colours", "Bốn Tốt khác màu"),
            {"2": Words("2 lệnh", "2 lệnh"), "4": Words("4 lệnh, as in Sì Sè Pái", "4 lệnh, như Sì Sè Pái")},
        ),
        Option(
            "double",
            Words("Doubling (tới quan)", "Tới quan (gấp đôi)"),
            {
                "quan": Words("With a quằn", "Khi có quằn"),
                "four": Words("With a quằn or a khui", "Khi có quằn hoặc khui"),
                "off": Words("Never", "Không tính"),
            },
        ),
        Option(
            "minimum",
            Words("Least lệnh to go out", "Số lệnh tối thiểu để tới"),
            {"0": Words("No minimum", "Không cần")},
            numbers=range(1, 1000, 2),
        ),
        Option(
            "count",
            Words("Counting lệnh", "Đếm lệnh"),
            {
                "auto": Words("The table counts", "Bàn tự đếm"),
                "self": Words("The winner counts, and pays for an even total", "Người tới tự đếm, đếm chẵn thì đền"),
            },
        ),
        Option(
            "khui",
            Words("Holding three of the offered card", "Khi có khạp của lá đang ra"),
            {
                "free": Words("Any legal take", "Ăn cách nào hợp lệ cũng được"),
                "forced": Words("Khui or go out", "Chỉ được khui hoặc tới"),
            },
        ),
        Option(
            "threes",
            Words("Passing up three alike (bỏ đôi)", "Bỏ đôi"),
            {
                "free": Words("Allowed", "Được bỏ"),
                "forced": Words("Only when one card from going out", "Chỉ được bỏ khi đang chờ tới"),
            },
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
TRADITIONAL = RULEBOOK.read("traditional")
