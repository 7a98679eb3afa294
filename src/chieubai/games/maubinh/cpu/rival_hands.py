"""Holds a sample of hands as rivals set them, and weighs each by how likely a rival is to hold it.

The weights are whole numbers, so that every machine adds them up alike and makes the same move.
"""

from collections.abc import Sequence
from functools import cache
from itertools import permutations
from math import comb, prod
from pathlib import Path

import numpy as np

from chieubai.core.deck import Cards, gather, rank_counts
from chieubai.engine.kernel import Array
from chieubai.games.maubinh.instant_wins import suit_counts
from chieubai.games.maubinh.rows import KIND_SHIFT, WHEEL, Setting, strength
from chieubai.games.maubinh.rules import HAND_SIZE, STANDARD, Rules

_WEIGHT_STEPS = 1 << 12
_SWEEP_STEPS = 255


class RivalHands:
    """A sample of sound hands with no instant win, each set under the standard rules."""

    def __init__(self, rows: Array, suits: Array, sweeps: Array) -> None:
        """Each array has a column for each hand: its rows' strengths, its `suit_counts`, and how often it sweeps."""
        self._arrays = {"rows": rows, "suits": suits, "sweeps": sweeps}
        self.sweep_chances = sweeps / _SWEEP_STEPS
        """Each hand's chance of sweeping another."""
        digits = np.concatenate([rows >> shift & 0xF for shift in range(0, KIND_SHIFT, 4)])
        self._rank_counts = np.array([(digits == number + 1).sum(axis=0) for number in range(13)], np.uint8)
        codes, self._suit_shape_of = np.unique(np.array([1, 16, 256, 4096]) @ suits, return_inverse=True)
        self._suit_shapes = [[code >> shift & 0xF for shift in (0, 4, 8, 12)] for code in codes.tolist()]

    @classmethod
    def of(cls, settings: Sequence[Setting]) -> "RivalHands":
        """Makes a sample from these settings."""
        in_order = sorted(settings, key=lambda it: it.strengths(STANDARD)[::-1])  # so that the file packs smaller
        rows = np.array([it.strengths(STANDARD) for it in in_order], np.int32).T.copy()
        sweeps = [round(_SWEEP_STEPS * (rows < hand[:, None]).all(axis=0).mean()) for hand in rows.T]
        suits = np.array([suit_counts(sum(it)) for it in in_order], np.uint8).T.copy()
        return cls(rows, suits, np.array(sweeps, np.uint8))

    @staticmethod
    @cache
    def load(path: Path) -> "RivalHands":
        """Reads a sample that `save` wrote."""
        with np.load(path) as arrays:
            return RivalHands(**arrays)

    def save(self, path: Path) -> None:
        np.savez_compressed(path, allow_pickle=False, **self._arrays)

    def strengths(self, rules: Rules) -> Array:
        """Returns the strengths of each hand's front, middle and back, under these rules."""
        rows = self._arrays["rows"].copy()
        for last_suit in (0, 1) if rules.wheel != STANDARD.wheel else ():  # as a straight flush, and as a straight
            wheel = gather(4 * number for number in WHEEL) - 1 + (1 << last_suit)
            rows[rows == strength(wheel, STANDARD)] = strength(wheel, rules)
        return rows

    def weights(self, own: Cards) -> Array:
        """Returns how likely each hand is, given that a rival holds none of these cards.

        A hand stands for all others of its ranks and its shape of suits. Ranks and suits are taken to be independent.
        """
        own_suits = suit_counts(own)
        weights = np.array([_suit_weight(own_suits, tuple(it)) for it in self._suit_shapes])[self._suit_shape_of]
        for held, theirs in zip(rank_counts(own), self._rank_counts, strict=True):
            if held:
                weights *= np.array([comb(4 - held, count) / comb(4, count) for count in range(5)])[theirs]
        whole: Array = np.ceil(weights * (_WEIGHT_STEPS / weights.max()))
        return whole


@cache
def _suit_weight(own: tuple[int, ...], theirs: tuple[int, ...]) -> float:
    """Returns a number in proportion to the chance that hands with these counts of suits have no card in common."""
    ways = sum(
        prod(comb(HAND_SIZE - held, count) for held, count in zip(own, order, strict=True))
        for order in permutations(theirs)
    )
    return ways / prod(comb(HAND_SIZE, count) for count in theirs)
