"""This module finds how two moves differ in Tiến lên, so that the coach can say why one is better."""

from collections.abc import Hashable, Iterator

from chieubai.climbing.cards import RED, TWOS, Cards, rank
from chieubai.climbing.coach import move_differences
from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue
from chieubai.games.tienlen.cpu.endgame_solver import proofs
from chieubai.games.tienlen.payments import worth
from chieubai.games.tienlen.view import View


class _MoveFacts(move_differences.MoveFacts):
    @property
    def cut(self) -> int:
        table = self.view.table
        return worth(table) if self.set and table and self.view.sets.cuts(self.set, table) else 0

    @property
    def twos_left(self) -> list[Cards]:
        twos = self.rest & TWOS
        return [twos & ~RED, twos & RED] if self.view.rules.northern else [twos]


def differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move and not of the better, the most important first."""
    own, other = _MoveFacts(view, worse.move), _MoveFacts(view, better.move)
    return move_differences.differences(own, other, worse, better, proofs(view))


def hand_left(view: View, move: str, then: str) -> HandLeft:
    """Returns the hand that the move leaves, split into sets and loose cards."""
    return move_differences.hand_left(_MoveFacts(view, move))


def alike(view: View, move: str) -> Hashable:
    """Returns a key that is equal for sets of the same kind, size and top rank. In northern play, suits matter too."""
    played = _MoveFacts(view, move).set
    return played and (played.kind, played.size, played.top if view.rules.northern else rank(played.top))
