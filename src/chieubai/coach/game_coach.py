"""`Coach` holds all that the coach knows about one game: an evaluator, a few figures, and optional hooks."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import Any

from chieubai.coach.ending_bounds import EndingBounds, PossibleEnding
from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_difference
from chieubai.core.deal import View
from chieubai.engine.evaluator import Evaluator

# These are the hooks' defaults. A coach is pickled for other processes, so none of them can be a lambda.


def _no_differences(view: View, worse: MoveValue, better: MoveValue) -> Iterable[MoveDifference]:
    return ()


def _cards_left_loose(view: View, move: str, then: str) -> HandLeft:
    hand = view.request()["hand"].split()
    for word in move.split():
        if word in hand:
            hand.remove(word)
    return HandLeft([], " ".join(hand))


def _move_text(view: View, move: str) -> str:
    return move


def _no_proofs(view: View) -> Mapping[str, bool]:
    return {}


def _usual_stakes(rules: object) -> float:
    return 1


def _never_certain(view: View, move: str) -> None:
    return None


def misses_out(difference: MoveDifference) -> bool:
    """Returns whether the worse move lets a win go by, which nobody needs to practise."""
    return difference.fault == "misses_out"


@dataclass(frozen=True)
class Coach:
    """One game's coach. With no hooks, it explains a move by its chances alone."""

    evaluator: Evaluator
    _: KW_ONLY
    small_loss: float
    """The unit of grades, in coins. A smaller loss is never a slip, and three times it is a mistake."""
    level_losses: tuple[float, float]
    """The coins that Easy and Medium lose in a deal, as `bench coach` measures them."""
    puzzles: Path
    """A file that `chieubai puzzles` wrote."""
    coins_a_log_odd: float = 0
    """The coins that a move is taken to lose for each unit of log-odds by which a policy net dislikes it."""
    prizes: tuple[int, int] | None = None
    """The deck's size, and how many of its cards everyone hopes to be dealt."""
    differences: Callable[[Any, MoveValue, MoveValue], Iterable[MoveDifference]] = _no_differences
    """(view, worse, better): yields the ways in which the two moves differ, the most important first."""
    hand_left: Callable[[Any, str, str], HandLeft] = _cards_left_loose
    """(view, move, the seat's own next move if it comes straight after): returns the hand that they leave."""
    alike: Callable[[Any, str], Hashable] = _move_text
    """(view, move): returns a key that is equal for moves which a player would call the same."""
    endings: Callable[[Any, str], Sequence[PossibleEnding]] | None = None
    """(view, move): returns every way in which the deal can still end for the seat. Estimates are kept within these."""
    proofs: Callable[[Any], Mapping[str, bool]] = _no_proofs
    """(view): says whether each move is a sure way out, for those moves of which that is known."""
    stakes: Callable[[Any], float] = _usual_stakes
    """(rules): returns how many times the usual coins are lost under these rules."""
    certain: Callable[[Any, str], MoveValue | None] = _never_certain
    """(view, move): returns the move's value, if it is one that Hard always makes and so the nets never learned."""
    obvious: Callable[[MoveDifference], bool] = misses_out
    """(difference): says whether it is too plain to make a puzzle."""

    @property
    def outcomes(self) -> Sequence[str]:
        """Names the ways for a seat's deal to end that the coach gives a chance for."""
        return self.evaluator.outcomes

    def bounds(self, view: View, move: str) -> EndingBounds:
        """Returns the limits that the rules put on the move's coins and chances."""
        return EndingBounds(self.endings(view, move)) if self.endings else EndingBounds.unlimited(self.outcomes)

    def difference(self, view: View, worse: MoveValue, better: MoveValue) -> MoveDifference | None:
        """Returns the most important difference in the cards, or else the widest in the chances."""
        if found := next(iter(self.differences(view, worse, better)), None):
            return found
        chances = [it for outcome in self.outcomes for it in chance_difference(outcome, worse, better)]
        return max(chances, key=lambda it: abs(it.worse - it.better), default=None)
