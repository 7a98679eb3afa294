"""This module gives Tứ Sắc as numbered actions and a flat observation, for PettingZoo."""

from chieubai.engine.env_spaces import EnvSpaces
from chieubai.games.tusac.cards import ALL, ONE, Cards, count, each, gather
from chieubai.games.tusac.groups import SHAPES_WITH
from chieubai.games.tusac.move_parser import Move
from chieubai.games.tusac.view import View

_GROUPS = list(dict.fromkeys(shape for shapes in SHAPES_WITH for shape in shapes))
_FIRST_DISCARD, _FIRST_TAKE = 2, 30


def _number(view: View, move: Move) -> int:
    if move.verb == "take" and view.offer:
        return _FIRST_TAKE + _GROUPS.index(move.cards + ONE[view.offer.card])
    return _FIRST_DISCARD + each(move.cards)[0] if move.verb == "discard" else int(move.verb == "out")


def _observe(view: View) -> list[int]:
    def counts(cards: Cards) -> list[int]:
        return [count(cards, card) for card in ALL]

    seats, offer = len(view.laid), view.offer
    numbers = counts(view.hand) + counts(ONE[offer.card] if offer else 0) + counts(gather(view.dead))
    for step in range(4):
        seat = (view.seat + step) % seats
        laid = counts(sum(group.cards for group in view.laid[seat]))
        thrown = counts(sum(cards for player, verb, cards in view.history if (player, verb) == (seat, "discard")))
        numbers += [*laid, *thrown, int(offer is not None and offer.near == seat)] if step < seats else [0] * 57
    return [*numbers, view.stock]


def _actions(view: View) -> dict[int, str]:
    return {_number(view, move): move.text for move in view.moves}


SPACES = EnvSpaces(_FIRST_TAKE + len(_GROUPS), _actions, _observe, most=71)
