"""Easy sets its hand as a beginner does: the best back, then the best middle, and what is left in front."""

from random import Random

from chieubai.games.maubinh.view import View


def choose(view: View, chance: Random, effort: float) -> str:
    """Returns Easy's move."""
    return view.default_move
