"""Keeps estimates of a move's coins and chances within what can still happen."""

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

_WHOLE = 1000
"""Chances are given in thousandths."""


class Ending(NamedTuple):
    """One way in which a deal may end for a seat."""

    fates: frozenset[str]
    """All that befall it."""
    least: float
    most: float
    """The coins that it wins from now on."""


class Possible:
    """All the endings that one move leaves open."""

    def __init__(self, endings: Sequence[Ending]) -> None:
        self.least, self.most = min(it.least for it in endings), max(it.most for it in endings)
        self._fates = frozenset(it.fates for it in endings)

    def coins(self, estimate: float) -> float:
        return float(min(max(estimate, self.least), self.most))

    def chances(self, estimates: Mapping[str, float]) -> dict[str, float]:
        """The nearest that the endings allow, with the earlier fates trusted more. Only what is certain is 0 or 1."""
        found: dict[str, int] = {}
        for fate, estimate in estimates.items():
            if len(befalls := {fate in fates for fates in self._fates}) == 1:
                found[fate] = _WHOLE * befalls.pop()
                continue
            low, high = 1, _WHOLE - 1
            for other, chance in found.items():
                for has_fate, has_other in _never_together(self._fates, fate, other):
                    share = chance if has_other else _WHOLE - chance
                    low, high = (low, min(high, _WHOLE - share)) if has_fate else (max(low, share), high)
            found[fate] = min(max(round(_WHOLE * estimate), low), high)
        return {fate: chance / _WHOLE for fate, chance in found.items()}


@cache
def _never_together(endings: frozenset[frozenset[str]], fate: str, other: str) -> set[tuple[bool, ...]]:
    """The pairs (whether the one befalls, whether the other does) that no ending has."""
    return set(product((False, True), repeat=2)) - {(fate in fates, other in fates) for fates in endings}
