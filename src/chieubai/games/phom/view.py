"""Defines the View of a Phỏm deal that bots, hints and the browser are given."""

from msgspec import Struct

from chieubai.core.deal import Json
from chieubai.core.deck import DECK, Cards
from chieubai.games.phom.board import Board
from chieubai.games.phom.browser_scene import Scene, scene
from chieubai.games.phom.cards import write
from chieubai.games.phom.rules import Rules


class View(Struct, frozen=True):
    """One seat's view of a Phỏm deal. It implements `core.deal.View`, which documents the methods."""

    board: Board
    seat: int
    hand: Cards
    """With the cards that the seat has taken and not yet laid."""
    legal: tuple[str, ...]

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def unseen(self) -> Cards:
        """The cards that the seat neither holds nor can see."""
        return DECK & ~self.hand & ~self.board.showing

    @property
    def default_move(self) -> str:
        return self.legal[0]

    @property
    def may_count(self) -> bool:
        return False

    def request(self) -> Json:
        board = self.board
        return {
            "game": "phom",
            "rules": self.rules.text,
            "seat": self.seat,
            "leader": board.leader,
            "hand": write(self.hand),
            "history": [[seat, move.text] for seat, move in board.history],
            "stock": board.stock,
            "taken": [write(cards) for cards in board.taken],
            "melds": [[seat, write(cards)] for seat, cards in board.melds],
            "legal": list(self.legal),
        }

    def scene(self) -> Scene:
        return scene(self.board, self.seat, self.hand, self.legal)
