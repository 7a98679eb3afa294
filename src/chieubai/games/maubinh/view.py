"""Defines the View of a Mậu binh deal that bots, hints and the browser are given, and the moves that it allows."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from chieubai.core.deal import Json
from chieubai.core.deck import Cards, each, gather
from chieubai.core.refusal import Illegal, InputErrorCode, Refusal
from chieubai.games.maubinh.browser_scene import Scene, scene
from chieubai.games.maubinh.instant_wins import instant_win
from chieubai.games.maubinh.message_codes import RecordErrorCode
from chieubai.games.maubinh.move_parser import CLAIM, SET, Move, parse_move, read_cards, text_of
from chieubai.games.maubinh.payments import PairResult
from chieubai.games.maubinh.rows import Setting, rows_in, write
from chieubai.games.maubinh.rules import RULEBOOK, Rules


@dataclass(frozen=True)
class View:
    """One seat's view of a Mậu binh deal. It implements `core.deal.View`, which documents the methods."""

    rules: Rules
    seat: int
    hand: Cards
    legal: tuple[str, ...]
    handed_in: Move | None = None
    results: Sequence[PairResult] = ()
    """They are known once the deal is over."""

    may_count = False

    @classmethod
    def to_move(cls, rules: Rules, seat: int, hand: Cards) -> "View":
        """Build the view of a seat that has yet to set its hand."""
        return cls(rules, seat, hand, (SET, CLAIM) if instant_win(hand, rules) else (SET,))

    @property
    def default_move(self) -> str:
        """The claim, if there is one, and otherwise `best_back_first`."""
        return CLAIM if CLAIM in self.legal else self.best_back_first.text

    @property
    def best_back_first(self) -> Setting:
        """The best back and then the best middle, which is never foul."""
        fives = rows_in(self.hand, 5, self.rules)
        back = max(fives, key=fives.__getitem__)
        middle = max((row for row in fives if not row & back), key=fives.__getitem__)
        return Setting(self.hand ^ middle ^ back, middle, back)

    def refusal(self, move: Move) -> Illegal | None:
        """Return the reason why this seat, which is due, can't make the move, or None if it can."""
        if isinstance(move, str):
            message = f"seat {self.seat} has no instant win under these rules"
            return None if CLAIM in self.legal else Illegal(RecordErrorCode.NO_INSTANT_WIN, message)
        if missing := write(sum(move) & ~self.hand):
            return Illegal(InputErrorCode.NOT_HELD, f"seat {self.seat} does not hold {missing}", cards=missing)
        if self.rules.foul == "refused" and move.is_foul(self.rules):
            return Illegal(RecordErrorCode.FOUL_REFUSED, "a row beats the one behind it, and these rules refuse a foul")
        return None

    def allows(self, move: str) -> bool:
        """Return whether the seat may now make this move, spelled as a record spells it."""
        try:
            made = parse_move(move)
        except Refusal:
            return False
        return bool(self.legal) and text_of(made) == move and not self.refusal(made)

    def request(self) -> Json:
        hand, legal = write(self.hand), list(self.legal)
        return {"game": "maubinh", "rules": self.rules.text, "seat": self.seat, "hand": hand, "legal": legal}

    def scene(self) -> Scene:
        return scene(self.rules, self.hand, self.legal, self.handed_in, self.results)


def random_setting(hand: str, chance: Random) -> str:
    """Return any three rows of the hand that are sound, wherever A-2-3-4-5 ranks."""
    cards, either = each(read_cards(hand)), [RULEBOOK.read(f"wheel={it}") for it in ("second", "lowest")]
    while True:
        chance.shuffle(cards)
        setting = Setting(gather(cards[:3]), gather(cards[3:8]), gather(cards[8:]))
        if not any(map(setting.is_foul, either)):
            return setting.text
