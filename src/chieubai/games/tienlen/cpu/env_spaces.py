"""This module gives Tiến lên as numbered actions and a flat observation, for PettingZoo."""

from chieubai.engine.env_spaces import EnvSpaces
from chieubai.games.tienlen.cards import Cards
from chieubai.games.tienlen.move_parser import PASS
from chieubai.games.tienlen.sets import SetKind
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


def _observe(view: View) -> list[int]:
    def bits(cards: Cards) -> list[int]:
        return [cards >> card & 1 for card in range(52)]

    seats = len(view.counts)
    numbers = bits(view.hand) + bits(view.table.cards if view.table else 0)
    for step in range(4):
        seat = (view.seat + step) % seats
        played = bits(sum(held.cards for player, held in view.plays if player == seat))
        facts = [view.counts[seat], int(seat in view.passed), int(bool(view.table) and seat == view.owner)]
        numbers += played + facts if step < seats else [0] * 55
    return numbers


SPACES = EnvSpaces(1 + 52 * len(_SHAPES), _actions, _observe, most=13)
