"""Hard plays by its nets, except that it works out the chance of making a sâm directly. That is more exact."""

from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Any

from chieubai.engine.evaluator import FIRST, Forecast
from chieubai.engine.net_evaluator import NetEvaluator
from chieubai.games.samloc.cpu import sam_odds
from chieubai.games.samloc.move_parser import CALL, PASS
from chieubai.games.samloc.sets import in_lowest_suits
from chieubai.games.samloc.view import View


@dataclass(frozen=True)
class SamLocEvaluator(NetEvaluator):
    """Calls when a sâm is worth more than the value net expects from passing, and then plays it the safest way."""

    def forecasts(self, view: Any, also: Iterable[str] = ()) -> dict[str, Forecast]:
        if view.is_caller:
            wanted = {*(held.text for held in in_lowest_suits(view.hand, view.rules.low_runs == "on")), *also}
            sets = [held for held in view.playable if held.text in wanted] or view.playable
            return {held.text: self._of_sam(view, sam_odds.after_playing(view, held)) for held in reversed(sets)}
        found = super().forecasts(view, also)
        return found | {CALL: self._of_sam(view, sam_odds.if_called(view))} if CALL in found else found

    def best_move(self, view: Any, effort: float) -> str:
        return self._sam_move(view) or super().best_move(view, effort)

    def __call__(self, view: Any, chance: Random, effort: float) -> str:
        return self._sam_move(view) or super().__call__(view, chance, effort)

    def _sam_move(self, view: View) -> str | None:
        """Returns the move, if it is the caller's or the answer about sâm. Without a value net, the policy answers."""
        if not view.is_caller and not (view.board.asking and self.has_value_net):
            return None
        forecasts = self.forecasts(view)
        return max(forecasts, key=lambda move: (forecasts[move].coins, move == PASS))

    def _of_sam(self, view: View, plan: sam_odds.SamPlan) -> Forecast:
        chances = dict.fromkeys(self.outcomes, 0.0) | {FIRST: plan.chance}
        return Forecast(view.rules.sam_stake * (2 * plan.chance - 1), chances)
