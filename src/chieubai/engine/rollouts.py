"""This evaluator values a move by rollouts: it guesses the hidden cards, and plays the deal out on the referee.

A game supplies only the guess. Every seat in a rollout plays Medium's move from its own view, so turns of several
moves and sealed moves need nothing more.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, Any, NamedTuple

from chieubai.core.caches import bounded_cache
from chieubai.core.deal import Deal, Game, View
from chieubai.core.events import net_coins
from chieubai.engine.evaluator import FIRST, Continuation, Evaluator, Forecast, seed_of

if TYPE_CHECKING:
    from chieubai.engine.kernel import Array

_FEWEST_GUESSES = 8
_LINE_MOVES = 8


class _Rollout(NamedTuple):
    coins: int
    """What the seat won, from the move to the end of the deal."""
    won: bool


@dataclass(frozen=True)
class RolloutEvaluator(Evaluator):
    """Plays each move out in the same guessed deals, so that luck cancels between moves."""

    game: Game
    guess_deal: Callable[[Any, Random], Deal]
    """(view, chance): returns a new deal in which the seat has this view, with the hidden cards dealt at random."""
    ranked: Callable[[Any], list[str]]
    """Returns Medium's order of the moves that differ, best first."""
    most_moves: int = 8
    """Only this many of Medium's best moves are tried."""
    quick_rollouts: int = 200
    """The rollouts for one view at effort 0, shared among its moves."""
    search_rollouts: int = 3000
    """The rollouts that an effort of 1 adds."""

    def candidates(self, view: View) -> Sequence[str]:
        return self.ranked(view)[: self.most_moves]

    def forecasts(self, view: View, also: Iterable[str] = ()) -> dict[str, Forecast]:
        moves, request = self.candidates(view), json.dumps(view.request())
        guesses = self._guesses_a_move(len(moves), 0)
        return {move: _forecast(self, request, move, guesses) for move in [*moves, *also]}

    def best_move(self, view: View, effort: float) -> str:
        """Returns the move whose rollouts win most. Medium's order breaks ties."""
        if len(moves := self.candidates(view)) == 1:
            return moves[0]
        if not effort:
            return super().best_move(view, effort)
        guesses = self._guesses_a_move(len(moves), effort)
        return max(moves, key=lambda move: sum(it.coins for it in self.roll_out(view, move, guesses, "choose")))

    def sample_coins(self, view: View, moves: Sequence[str], effort: float) -> "Array":
        import numpy as np

        guesses = self._guesses_a_move(len(moves), effort)
        return np.array([[it.coins for it in self.roll_out(view, move, guesses, "measure")] for move in moves], float)

    def continuations(self, view: View, moves: Sequence[str]) -> list[Continuation]:
        """Returns the start of one rollout for each move. Sealed moves are shown as the guessed seats made them."""
        plays = (self._play_out(self.guess_deal(view, Random(seed_of(view))), view.seat, move) for move in moves)
        return [Continuation([], list(islice(play, _LINE_MOVES))) for play in plays]

    def roll_out(self, view: View, move: str, guesses: int, purpose: str) -> Iterator[_Rollout]:
        """Plays the move out in that many guessed deals.

        Each purpose has guesses of its own: a move that was measured on the deals that chose it would look too good.
        """
        seeds = Random(f"{purpose} {seed_of(view)}")
        for _ in range(guesses):
            deal = self.guess_deal(view, Random(seeds.getrandbits(64)))
            paid_before = len(deal.transfers)
            list(self._play_out(deal, view.seat, move))
            yield _Rollout(net_coins(deal.transfers[paid_before:], deal.seats)[view.seat], deal.winner == view.seat)

    def _play_out(self, deal: Deal, seat: int, move: str) -> Iterator[tuple[int, str]]:
        """Makes the move, and then Medium's moves to the end of the deal. Yields each with its seat."""
        while True:
            deal.apply(seat, move)
            yield seat, move
            if deal.over:
                return
            seat = deal.due[0]
            move = self.ranked(deal.view(seat))[0]

    def _guesses_a_move(self, moves: int, effort: float) -> int:
        return max(_FEWEST_GUESSES, round((self.quick_rollouts + effort * self.search_rollouts) / moves))


@bounded_cache(256)
def _forecast(evaluator: RolloutEvaluator, request: str, move: str, guesses: int) -> Forecast:
    """Averages a move's rollouts. The coach asks about a view several times, and a view need not be hashable."""
    rollouts = list(evaluator.roll_out(evaluator.game.read_request(json.loads(request)), move, guesses, "forecast"))
    return Forecast(fmean(it.coins for it in rollouts), {FIRST: fmean(it.won for it in rollouts)})
