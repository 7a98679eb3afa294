"""This module knows the deal's last turn exactly: nobody can take its discard, so only the points left matter."""

from chieubai.games.phom.cards import points
from chieubai.games.phom.laying_down import best_plan, plan_after
from chieubai.games.phom.move_parser import parse_move
from chieubai.games.phom.view import View


def wasteful_moves(view: View) -> list[str]:
    """Returns the last turn's moves that keep more points than need be."""
    board, hand = view.board, view.hand
    if board.stock or (best := best_plan(board, hand)).out:
        return []

    def is_wasteful(text: str) -> bool:
        move = parse_move(text)
        if move.verb != "discard":
            return plan_after(board, hand, move).points > best.points
        return points(hand ^ move.cards) > best.points

    return list(filter(is_wasteful, view.legal))
