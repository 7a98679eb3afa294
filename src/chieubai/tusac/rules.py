"""The rule sets and options that a table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.game.rulebook import PLAYERS, Option, Rulebook, RuleSet, Words


class Rules(Struct, frozen=True, cache_hash=True):
    rule_set: str
    text: str
    players: int
    soldiers: int
    double: Literal["quan", "four", "off"]
    minimum: int
    count: Literal["auto", "self"]

    @property
    def traditional(self) -> bool:
        return self.rule_set == "traditional"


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
    ],
)
STANDARD = RULEBOOK.read("standard")
TRADITIONAL = RULEBOOK.read("traditional")
