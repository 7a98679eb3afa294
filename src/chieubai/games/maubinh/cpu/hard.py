"""Hard values every way to set its hand against a sample of rivals' hands, and picks the one that wins most.

It needs NumPy, which a phone unpacks after it has opened the table. So `setting_values` is imported only when used.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, Self

from chieubai.core.caches import bounded_cache
from chieubai.engine.evaluator import Evaluator, Forecast
from chieubai.games.maubinh.move_parser import CLAIM, parse_move, text_of
from chieubai.games.maubinh.rows import ROWS, RowKind, Setting, kind_of, top_rank
from chieubai.games.maubinh.rules import Rules
from chieubai.games.maubinh.view import View

if TYPE_CHECKING:
    from chieubai.games.maubinh.cpu.setting_values import SettingValues

_RIVALS = Path(__file__).with_name("rivals.npz")
_CANDIDATES = 6


@dataclass(frozen=True)
class SettingEvaluator(Evaluator):
    """Forecasts a setting's coins, and its chances against one rival: of winning each row, and of being swept."""

    rivals: Path = _RIVALS
    """The sample of hands, which `scripts/maubinh_rivals.py` makes."""

    @property
    def outcomes(self) -> tuple[str, ...]:
        return (*ROWS, "swept")

    @property
    def weights_file(self) -> Path:
        return self.rivals

    def loaded(self) -> Self:
        from chieubai.games.maubinh.cpu.rival_hands import RivalHands

        RivalHands.load(self.rivals)
        return self

    def candidates(self, view: Any) -> list[str]:
        """Returns the claim, if there is one, and the best few settings that a player would call different."""
        best_of_each: dict[object, Setting] = {}
        for setting in _values(self.rivals, view).ranked:
            best_of_each.setdefault(_outline(setting, view.rules), setting)
        return [*[CLAIM] * (CLAIM in view.legal), *(it.text for it in [*best_of_each.values()][:_CANDIDATES])]

    def forecasts(self, view: Any, also: Iterable[str] = ()) -> dict[str, Forecast]:
        moves = map(parse_move, dict.fromkeys([*self.candidates(view), *also]))
        return {text_of(move): _values(self.rivals, view).forecast(move) for move in moves}

    def __call__(self, view: Any, chance: Random, effort: float) -> str:
        """Claims any instant win, as a CPU that plays for someone must. Otherwise returns the best rows."""
        return CLAIM if CLAIM in view.legal else _values(self.rivals, view).ranked[0].text


def outline(view: View, move: str) -> object:
    """Returns a key that is equal for settings with the same kinds of row, and the same pair or three in front."""
    return made if isinstance(made := parse_move(move), str) else _outline(made, view.rules)


def _outline(setting: Setting, rules: Rules) -> object:
    kinds = tuple(map(kind_of, strengths := setting.strengths(rules)))
    return kinds, kinds[0] != RowKind.HIGH_CARD and top_rank(strengths[0])


@bounded_cache(6)
def _values(rivals: Path, view: View) -> "SettingValues":
    from chieubai.games.maubinh.cpu.rival_hands import RivalHands
    from chieubai.games.maubinh.cpu.setting_values import SettingValues

    return SettingValues(RivalHands.load(rivals), view.hand, view.rules)
