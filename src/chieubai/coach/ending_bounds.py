"""This module keeps estimates of a move's coins and chances within what can still happen."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import compress, product
from math import inf
from typing import NamedTuple

_WHOLE = 1000
"""Chances are given in thousandths."""


class PossibleEnding(NamedTuple):
    """One way in which a deal may end for a seat."""

    outcomes: frozenset[str]
    """All the outcomes that the seat's deal has, if it ends this way."""
    least: float
    most: float
    """`least` and `most` bound the coins that the seat wins from now on."""


class EndingBounds:
    """The limits on one move's coins and chances, given all the endings that it leaves open."""

    def __init__(self, endings: Sequence[PossibleEnding]) -> None:
        self.least, self.most = min(it.least for it in endings), max(it.most for it in endings)
        self._outcomes = frozenset(it.outcomes for it in endings)

    @classmethod
    def unlimited(cls, outcomes: Sequence[str]) -> "EndingBounds":
        """Returns bounds that allow any coins, and any of these outcomes together."""
        picks = product((False, True), repeat=len(outcomes))
        return cls([PossibleEnding(frozenset(compress(outcomes, picked)), -inf, inf) for picked in picks])

    def coins(self, estimate: float) -> float:
        """Returns the nearest number of coins that the endings allow."""
        return float(min(max(estimate, self.least), self.most))

    def chances(self, estimates: Mapping[str, float]) -> dict[str, float]:
        """Returns the nearest chances that the endings allow, trusting earlier outcomes more.

        Only what is certain gets a chance of 0 or 1.
        """
        found: dict[str, int] = {}
        for outcome, estimate in estimates.items():
            if len(happens := {outcome in outcomes for outcomes in self._outcomes}) == 1:
                found[outcome] = _WHOLE * happens.pop()
                continue
            low, high = 1, _WHOLE - 1
            for other, chance in found.items():
                for has_outcome, has_other in _never_together(self._outcomes, outcome, other):
                    share = chance if has_other else _WHOLE - chance
                    low, high = (low, min(high, _WHOLE - share)) if has_outcome else (max(low, share), high)
            found[outcome] = min(max(round(_WHOLE * estimate), low), high)
        return {outcome: chance / _WHOLE for outcome, chance in found.items()}


@cache
def _never_together(endings: frozenset[frozenset[str]], outcome: str, other: str) -> set[tuple[bool, ...]]:
    """Returns the pairs (whether the one outcome happens, whether the other does) that no ending has."""
    return set(product((False, True), repeat=2)) - {(outcome in outcomes, other in outcomes) for outcomes in endings}
