"""This module gives Phỏm as numbered actions and a flat observation, for PettingZoo."""

from chieubai.core.deck import DECK, Cards, gather, lowest
from chieubai.engine.env_spaces import EnvSpaces
from chieubai.games.phom.melds import is_run, melds_in
from chieubai.games.phom.move_parser import Move, parse_move
from chieubai.games.phom.payments import liable_for_chot
from chieubai.games.phom.view import View

_PLAIN = {"draw": 0, "take": 1, "out": 2}
_DISCARDS = len(_PLAIN)
_SENDS = _DISCARDS + 52
"""Each card has three: to the meld of its rank, to the run below it, and to the run above it."""
_LAYS = _SENDS + 3 * 52
_MELD_NUMBERS = {meld: number for number, meld in enumerate(melds_in(DECK))}


def _action(view: View, move: Move) -> int:
    if move.verb == "lay":
        return _LAYS + _MELD_NUMBERS[move.cards]
    if move.verb == "send":
        meld = next(cards for _, cards in view.board.melds if cards & move.target)
        return _SENDS + 3 * lowest(move.cards) + (1 + (move.cards < meld) if is_run(meld) else 0)
    return _DISCARDS + lowest(move.cards) if move.verb == "discard" else _PLAIN[move.verb]


def _actions(view: View) -> dict[int, str]:
    return {_action(view, parse_move(move)): move for move in view.legal}


def _observe(view: View) -> list[int]:
    def bits(cards: Cards) -> list[int]:
        return [cards >> card & 1 for card in range(52)]

    board, seats = view.board, view.rules.players
    liable = liable_for_chot(view.rules, board.chot_takers)
    numbers = [*bits(view.hand), *bits(board.offered), board.stock]
    for step in range(4):
        seat = (view.seat + step) % seats
        laid = sum(cards for owner, cards in board.melds if owner == seat)
        cards = bits(gather(board.discarded_by(seat))) + bits(board.taken[seat]) + bits(laid)
        order = board.laying_order.index(seat) + 1 if seat in board.laying_order else 0
        numbers += [*cards, board.counts[seat], order, int(seat == liable)] if step < seats else [0] * 159
    return numbers


SPACES = EnvSpaces(_LAYS + len(_MELD_NUMBERS), _actions, _observe, most=15)
