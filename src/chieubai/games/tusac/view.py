"""Defines the View of a Tứ Sắc deal that bots, hints and the browser are given."""

from chieubai.core.deal import Json
from chieubai.games.tusac.browser_scene import Scene, scene
from chieubai.games.tusac.cards import NAMES, write, write_in_order
from chieubai.games.tusac.seat_knowledge import SeatKnowledge


class View(SeatKnowledge):
    """One seat's view of a Tứ Sắc deal. It implements `core.deal.View`, which documents the methods."""

    @property
    def default_move(self) -> str:
        """Go out if it can; else pass if it may; else the compulsory take that lays most."""
        return next((move for move in ("out", "pass") if move in self.legal), None) or max(self.legal, key=len)

    @property
    def may_count(self) -> bool:
        return "out" in self.legal

    def request(self) -> Json:
        return {
            "game": "tusac",
            "rules": self.rules.text,
            "seat": self.seat,
            "dealer": self.dealer,
            "hand": write(self.hand),
            "history": [[seat, f"{verb} {write(cards)}".strip()] for seat, verb, cards in self.history],
            "laid": [[write(group.cards) for group in groups] for groups in self.laid],
            "dead": write_in_order(self.dead),
            "offer": NAMES[self.offer.card] if self.offer else "",
            "near": self.offer.near if self.offer else None,
            "stock": self.stock,
            "legal": list(self.legal),
        }

    def scene(self) -> Scene:
        return scene(self)
