"""Lists the house rules that a Phỏm table may choose."""

from typing import Literal

from msgspec import Struct

from chieubai.core.rulebook import PLAYERS, BilingualText, Rulebook, RuleOption, RuleSet


class Rules(Struct, frozen=True, cache_hash=True):
    """The rules at one table, as `RULEBOOK.read` parses them."""

    rule_set: str
    text: str
    players: int
    takes: Literal["rising", "flat", "free"]
    chot: Literal["last_turn", "fourth_discard"]
    den: Literal["latest", "first", "off"]
    khan: Literal["on", "off"]
    tron: Literal["double", "plain"]
    send: Literal["on", "off"]

    @property
    def chot_stock(self) -> int:
        """A take is a chốt when the stock has this many cards or fewer."""
        return self.players if self.chot == "last_turn" else self.players - 1


RULEBOOK = Rulebook(
    Rules,
    rule_sets=[
        RuleSet(
            "standard",
            BilingualText("Standard rules", "Luật phổ thông"),
            BilingualText("Four rounds, with chốt, đền and sending.", "Bốn vòng, có ăn chốt, đền và gửi bài."),
        )
    ],
    options=[
        PLAYERS,
        RuleOption(
            "takes",
            BilingualText("The price of an ordinary take", "Bị ăn cây thường"),
            {
                "rising": BilingualText("5 coins, then 10", "Cây đầu 5 xu, cây thứ hai 10 xu"),
                "flat": BilingualText("Always 5 coins", "Cây nào cũng 5 xu"),
                "free": BilingualText("Nothing", "Không mất xu"),
            },
        ),
        RuleOption(
            "chot",
            BilingualText("When a take is a chốt", "Khi nào là ăn chốt"),
            {
                "last_turn": BilingualText("From just before the first lay-down", "Từ ngay trước lượt hạ đầu tiên"),
                "fourth_discard": BilingualText("Only once laying down has begun", "Chỉ khi đã có người tới lượt hạ"),
            },
        ),
        RuleOption(
            "den",
            BilingualText("Who pays for an ù after a chốt", "Ăn chốt mà người khác ù thì ai đền"),
            {
                "latest": BilingualText("The latest to take a chốt", "Người ăn chốt sau cùng"),
                "first": BilingualText("The first to take a chốt", "Người ăn chốt đầu tiên"),
                "off": BilingualText("Everyone, as usual", "Không ai đền"),
            },
        ),
        RuleOption(
            "khan",
            BilingualText("A dealt hand with no cạ", "Ù khan"),
            {
                "on": BilingualText("Wins at once (ù khan)", "Không có cạ thì ù luôn"),
                "off": BilingualText("Is played like any other", "Không tính"),
            },
        ),
        RuleOption(
            "tron",
            BilingualText("Going out with no card over", "Ù tròn"),
            {
                "double": BilingualText("Pays double (ù tròn)", "Ăn gấp đôi"),
                "plain": BilingualText("Pays like any ù", "Như ù thường"),
            },
        ),
        RuleOption(
            "send",
            BilingualText("Sending cards to melds", "Gửi bài"),
            {"on": BilingualText("Allowed", "Được gửi"), "off": BilingualText("Not allowed", "Không được gửi")},
        ),
    ],
)
STANDARD = RULEBOOK.read("standard")
