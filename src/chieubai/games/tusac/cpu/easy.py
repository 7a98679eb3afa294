"""Easy sheds rubbish and takes what plainly fits, but counts nothing and overlooks some offers."""

from random import Random

from chieubai.games.tusac.arrange import rubbish
from chieubai.games.tusac.move_parser import OUT, PASS
from chieubai.games.tusac.view import View

_OVERLOOKS = 0.2


def choose(view: View, chance: Random, effort: float) -> str:
    """Returns Easy's move."""
    if OUT in view.moves:
        return OUT.text
    if PASS in view.moves and chance.random() < _OVERLOOKS:
        return PASS.text
    left = {move: (rubbish(view.hand - move.cards, view.rules), move != PASS) for move in view.moves}
    return chance.choice([move for move in left if left[move] == min(left.values())]).text
