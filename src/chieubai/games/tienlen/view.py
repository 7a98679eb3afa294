"""Defines the View of a Tiến lên deal that bots, hints and the browser are given, and lists a hand's legal moves."""

from chieubai.core.deal import Json
from chieubai.games.tienlen.browser_scene import Scene, scene
from chieubai.games.tienlen.cards import Cards, write
from chieubai.games.tienlen.move_parser import PASS
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.seat_knowledge import SeatKnowledge
from chieubai.games.tienlen.sets import CardSet, beats, cuts_late, sets_in


def legal_moves(hand: Cards, table: CardSet | None, rules: Rules, must_hold: Cards, late: bool) -> tuple[str, ...]:
    """List a hand's legal moves as text, with the pass last if it is allowed.

    `must_hold` is the card that opens a first deal, and `late` says that the player has passed in this round.
    """
    sets = sets_in(hand, rules.northern)
    if table:
        return (
            *(held.text for held in sets if beats(held, table, rules) and (not late or cuts_late(held, rules))),
            PASS,
        )
    return tuple(held.text for held in sets if not must_hold & ~held.cards)


class View(SeatKnowledge):
    """One seat's view of a Tiến lên deal. It implements `core.deal.View`, which documents the methods."""

    @property
    def default_move(self) -> str:
        return self.legal[-1 if self.table else 0]

    @property
    def may_count(self) -> bool:
        return False

    def request(self) -> Json:
        return {
            "game": "tienlen",
            "rules": self.rules.text,
            "seat": self.seat,
            "leader": self.leader,
            "hand": write(self.hand),
            "history": [[seat, played.text if played else PASS] for seat, played in self.history],
            "table": self.table.text if self.table else "",
            "counts": list(self.counts),
            "passed": list(self.passed),
            "legal": list(self.legal),
        }

    def scene(self) -> Scene:
        return scene(self)
