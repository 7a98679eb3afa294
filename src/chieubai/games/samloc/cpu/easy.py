"""Easy plays like a beginner at any climbing game, and never calls sâm."""

from random import Random

from chieubai.climbing.cpu import easy
from chieubai.games.samloc.view import View


def choose(view: View, chance: Random, effort: float) -> str:
    """Returns Easy's move."""
    return view.default_move if view.board.asking else easy.choose(view, chance, effort)
