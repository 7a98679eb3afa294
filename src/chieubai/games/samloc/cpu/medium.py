"""Medium plays as in any climbing game. It calls only a nearly sure sâm, sheds 2s in time, and always blocks."""

from chieubai.climbing.cards import TWOS
from chieubai.climbing.cpu import medium
from chieubai.climbing.sets import CardSet
from chieubai.games.samloc.cpu import sam_odds
from chieubai.games.samloc.move_parser import CALL, PASS
from chieubai.games.samloc.rules import HAND_SIZE
from chieubai.games.samloc.view import View

_LEAST_TO_CALL = 0.85


def ranked(view: View) -> list[str]:
    """Returns the moves that differ in more than their suits, best first."""
    if view.board.asking:
        order = (CALL, PASS) if sam_odds.if_called(view).chance >= _LEAST_TO_CALL else (PASS, CALL)
        return [move for move in order if move in view.legal]
    return medium.ranked(view, _score_for_own_rules)


def _score_for_own_rules(view: View, held: CardSet) -> float:
    board, rest = view.board, view.hand ^ held.cards
    if board.caller is not None:
        return -1000 * (1 - sam_odds.after_playing(view, held).chance) if view.is_caller else 1000
    if view.risks_blame(held) or view.leaves_only_twos(held):
        return -50
    late = 1 - min(view.counts[seat] for seat in view.rivals) / HAND_SIZE
    score = (0.3 + 1.5 * late) * (held.cards & TWOS).bit_count()
    score += 20 * bool(board.table and board.held_back(view.hand, PASS))
    score += 1.5 * (view.counts[view.seat] == HAND_SIZE)  # or be frozen
    # 2s that are kept need a set to follow them.
    return score - (bool(rest & TWOS) and len(view.sets.arrange(rest & ~TWOS)) == 1)
