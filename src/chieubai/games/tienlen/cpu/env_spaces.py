"""This module gives Tiến lên as numbered actions and a flat observation, for PettingZoo."""

from chieubai.climbing.cpu.observation import observe
from chieubai.climbing.move_parser import PASS
from chieubai.climbing.sets import SetKind
from chieubai.engine.env_spaces import EnvSpaces
from chieubai.games.tienlen.view import View

_SHAPES = [
    *((kind, 1) for kind in (SetKind.SINGLE, SetKind.PAIR, SetKind.TRIPLE, SetKind.FOUR)),
    *((SetKind.STRAIGHT, length) for length in range(3, 13)),
    *((SetKind.PAIRS, length) for length in range(3, 7)),
]


def _actions(view: View) -> dict[int, str]:
    highest_first = sorted(view.playable, key=lambda held: -held.cards)  # so the lowest suits are what is kept
    sets = {1 + 52 * _SHAPES.index((held.kind, held.length)) + held.top: held.text for held in highest_first}
    return sets | ({0: PASS} if PASS in view.legal else {})


SPACES = EnvSpaces(1 + 52 * len(_SHAPES), _actions, observe, most=13)
