"""Medium counts the outs that each discard leaves it, and avoids cards that the next player could take."""

from chieubai.core.deck import Cards
from chieubai.games.phom.arrange import arrange
from chieubai.games.phom.cpu.discard_risk import cas_that_take, cost_of_take, likely_cas
from chieubai.games.phom.laying_down import best_plan
from chieubai.games.phom.move_parser import OUT, TAKE, parse_move
from chieubai.games.phom.view import View

# These weights are rough estimates, in coins.
_POINT = 0.3
_FIRST_MELD = 10.0
_OUT_A_DRAW = 0.6
"""The worth of one out, for each draw that is still to come."""
_TAKEN_ANYWAY = 3
"""What a take costs beyond its price, since it gives a rival a meld."""
_LIKELY_CA, _UNLIKELY_CA = 0.06, 0.015
"""The chance that the next player holds a given cạ."""


def ranked(view: View) -> list[str]:
    """Returns the legal moves, best first."""
    first = [move for move in (next_step(view), OUT.text, TAKE.text) if move in view.legal]
    discards = {move: it.cards for move in view.legal if (it := parse_move(move)).verb == "discard"}
    by_cost = sorted(discards, key=lambda move: (_cost(view, discards[move]), -discards[move]))
    return list(dict.fromkeys([*first, *by_cost, *view.legal]))


def next_step(view: View) -> str | None:
    """Returns the next lay or send of the best way to lay down, if this is a laying turn and one is left to make."""
    moves = best_plan(view.board, view.hand).moves if view.board.laying else []
    return moves[0].text if moves else None


def _cost(view: View, card: Cards) -> float:
    """Returns about how many coins the discard loses: by the hand that it leaves, and by the risk of a take."""
    board, left = view.board, arrange(view.hand ^ card, view.board.taken[view.seat])
    has_meld, draws = bool(left.melds) or board.has_meld(view.seat), board.stock // view.rules.players
    outs = left.outs(view.unseen).bit_count()
    hand = _POINT * left.points - _FIRST_MELD * has_meld - _OUT_A_DRAW * min(draws, 2) * outs * (1 if has_meld else 1.5)
    likely = len(likely_cas(view, card))
    risk = _LIKELY_CA * likely + _UNLIKELY_CA * (len(cas_that_take(view, card)) - likely)
    return hand + risk * (cost_of_take(view) + _TAKEN_ANYWAY)
