"""This module finds how two moves differ in Sâm lốc, so that the coach can say why one is better."""

from collections.abc import Hashable, Iterator

from chieubai.climbing.cards import write
from chieubai.climbing.coach import move_differences
from chieubai.coach.game_coach import misses_out
from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, percent, rough_percent
from chieubai.games.samloc.coach.endings import proofs
from chieubai.games.samloc.cpu import sam_odds
from chieubai.games.samloc.move_parser import CALL, PASS, parse_move
from chieubai.games.samloc.sets import require_set
from chieubai.games.samloc.view import View

_TEMPTING_CALL_PERCENT = 25
"""The least chance of making a sâm at which a player might think of calling it."""


class _MoveFacts(move_differences.MoveFacts):
    view: View

    @property
    def cut(self) -> int:
        cut = self.set and self.view.board.cut_by(self.set)
        return cut.coins if cut else 0


def differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move and not of the better, the most important first."""
    board = view.board
    if board.asking:
        yield _call_difference(view, better.move == CALL)
    elif view.is_caller:
        own, other = (
            sam_odds.after_playing(view, require_set(_MoveFacts(view, it.move).cards)) for it in (worse, better)
        )
        if own.chance < other.chance and own.weakest:
            chances = rough_percent(own.chance), rough_percent(other.chance)
            yield MoveDifference("risks_block", "safest_order", own.weakest.as_held, *chances)
    elif board.caller is not None:
        if worse.move == PASS:
            yield MoveDifference("misses_block", "blocks_sam")
    else:
        held_back, others = (board.held_back(view.hand, parse_move(it.move)) for it in (worse, better))
        if held_back and not others:
            yield MoveDifference("risks_den", "avoids_den", write(held_back))
        yield from move_differences.differences(
            _MoveFacts(view, worse.move), _MoveFacts(view, better.move), worse, better, proofs(view)
        )


def _call_difference(view: View, should_call: bool) -> MoveDifference:
    """Gives the chance of making the sâm, and names the set that is most likely to be beaten."""
    plan = sam_odds.if_called(view)
    weakest, chance = plan.weakest.as_held if plan.weakest else "", rough_percent(plan.chance)
    if not should_call:
        if not weakest:
            return MoveDifference("needless_call", "plays_on")
        codes = ("rash_call", "wise_pass") if percent(plan.chance) else ("hopeless_call", "only_pass")
        return MoveDifference(*codes, weakest, chance, chance)
    if CALL in proofs(view):
        return MoveDifference("misses_sure_call", "sure_call")
    codes = ("misses_call", "good_call") if weakest else ("misses_safe_call", "safe_call")
    return MoveDifference(*codes, weakest, chance, chance)


def obvious(difference: MoveDifference) -> bool:
    """Returns whether nobody would be tempted by the worse move, or the status line warns against it."""
    if difference.fault in ("hopeless_call", "rash_call"):
        return difference.worse < _TEMPTING_CALL_PERCENT
    return misses_out(difference) or difference.fault in ("risks_den", "misses_block")


def hand_left(view: View, move: str, then: str) -> HandLeft:
    """Returns the hand that the move leaves, split into sets and loose cards."""
    return move_differences.hand_left(_MoveFacts(view, PASS if move == CALL else move))


def alike(view: View, text: str) -> Hashable:
    """Returns a key that is equal for sets that differ only in their suits."""
    move = parse_move(text)
    return move if isinstance(move, str) else (move.kind, move.size, move.top)
