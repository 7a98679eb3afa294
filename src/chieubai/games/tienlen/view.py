"""Defines the View of a Tiến lên deal that bots, hints and the browser are given, and lists a hand's legal moves."""

from chieubai.climbing.cards import Cards
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.sets import CardSet
from chieubai.core.deal import Json
from chieubai.games.tienlen.browser_scene import Scene, scene
from chieubai.games.tienlen.rules import Rules
from chieubai.games.tienlen.seat_knowledge import SeatKnowledge
from chieubai.games.tienlen.sets import beats, cuts_late, sets_in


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

    def request(self) -> Json:
        return self.request_for("tienlen")

    def scene(self) -> Scene:
        return scene(self)
