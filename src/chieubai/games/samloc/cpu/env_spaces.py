"""This module gives Sâm lốc as numbered actions and a flat observation, for PettingZoo."""

from chieubai.climbing.cards import rank
from chieubai.climbing.cpu.observation import observe
from chieubai.climbing.sets import SetKind
from chieubai.engine.env_spaces import EnvSpaces
from chieubai.games.samloc.move_parser import CALL, PASS
from chieubai.games.samloc.view import View

_SHAPES = 12
"""One to four of a rank, and then straights of three to ten."""


def _actions(view: View) -> dict[int, str]:
    highest_first = sorted(view.playable, key=lambda held: -held.cards)  # so the lowest suits are what is kept
    shapes = [held.size + 1 if held.kind is SetKind.STRAIGHT else held.size - 1 for held in highest_first]
    sets = {2 + 13 * shape + rank(held.top): held.text for shape, held in zip(shapes, highest_first, strict=True)}
    return sets | {number: move for number, move in enumerate((PASS, CALL)) if move in view.legal}


def _observe(view: View) -> list[int]:
    caller = view.board.caller
    return [
        *observe(view),
        int(view.board.asking),
        0 if caller is None else 1 + (caller - view.seat) % len(view.counts),
    ]


SPACES = EnvSpaces(2 + 13 * _SHAPES, _actions, _observe, most=10)
