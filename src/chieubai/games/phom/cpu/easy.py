"""Easy plays like a beginner: it keeps its melds, throws high cards, and watches nobody."""

from random import Random

from chieubai.games.phom.arrange import arrange
from chieubai.games.phom.cpu.medium import next_step
from chieubai.games.phom.move_parser import DRAW, OUT, TAKE, parse_move
from chieubai.games.phom.view import View

_OVERLOOKS = 0.25
"""How often it misses a take, or throws a loose card that isn't its highest."""


def choose(view: View, chance: Random, effort: float) -> str:
    """Returns Easy's move."""
    careless = chance.random() < _OVERLOOKS
    for move in (OUT.text, next_step(view), DRAW.text if careless else TAKE.text, DRAW.text):
        if move in view.legal:
            return move
    unmelded = arrange(view.hand, view.board.taken[view.seat]).unmelded
    loose = [move for move in view.legal if (it := parse_move(move)).verb == "discard" and it.cards & unmelded]
    if not loose:  # another program may have offered only some of the legal moves
        return view.legal[0]
    return chance.choice(loose) if careless else max(loose, key=lambda move: parse_move(move).cards)
