"""Defines the View of a Sâm lốc deal that bots, hints and the browser are given."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from chieubai.climbing.cards import Cards
from chieubai.climbing.seat_knowledge import SeatKnowledge
from chieubai.climbing.sets import CardSet, SetRules
from chieubai.core.deal import Json
from chieubai.games.samloc.board import Board
from chieubai.games.samloc.browser_scene import Scene, scene
from chieubai.games.samloc.move_parser import Move, text_of
from chieubai.games.samloc.rules import Rules
from chieubai.games.samloc.sets import set_rules


@dataclass(frozen=True)
class View(SeatKnowledge[Rules]):
    """One seat's view of a Sâm lốc deal. It implements `core.deal.View`, which documents the methods."""

    board: Board

    @classmethod
    def of(cls, board: Board, seat: int, hand: Cards, legal: Iterable[Move]) -> "View":
        """Build a seat's view from the board and its hand."""
        history = tuple((mover, None if isinstance(move, str) else move) for mover, move in board.history)
        turn, moves = None if board.over else board.turn, tuple(map(text_of, legal))
        return cls(
            board.rules, seat, board.leader, hand, history, board.table, board.counts, board.passed, turn, moves, board
        )

    @cached_property
    def sets(self) -> SetRules:
        return set_rules(self.rules)

    @property
    def is_caller(self) -> bool:
        return self.board.caller == self.seat

    def risks_blame(self, held: CardSet) -> bool:
        return bool(self.board.held_back(self.hand, held))

    def request(self) -> Json:
        history = [[seat, text_of(move)] for seat, move in self.board.history]
        return self.request_for("samloc") | {"history": history, "caller": self.board.caller}

    def scene(self) -> Scene:
        return scene(self, self.board)
