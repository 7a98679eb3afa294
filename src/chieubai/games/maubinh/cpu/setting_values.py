"""Works out what each setting of one hand can expect to win, with bonuses, sweeps, aces and rivals' instant wins."""

from collections.abc import Sequence

import numpy as np

from chieubai.core.deck import Cards
from chieubai.engine.evaluator import Forecast
from chieubai.engine.kernel import Array
from chieubai.games.maubinh.cpu.best_settings import best_settings
from chieubai.games.maubinh.cpu.rival_hands import RivalHands
from chieubai.games.maubinh.instant_wins import PRICES, instant_win
from chieubai.games.maubinh.move_parser import Move
from chieubai.games.maubinh.odds import odds
from chieubai.games.maubinh.payments import row_price, sweep_terms
from chieubai.games.maubinh.rows import ACES, KIND_SHIFT, ROWS, RowKind, Setting
from chieubai.games.maubinh.rules import CHI, Rules

_FOUL = -1, -1, -1
"""As strengths, these lose every row."""


class SettingValues:
    """Values one hand's moves. The rivals' hands are taken to be independent of one another."""

    def __init__(self, sample: RivalHands, hand: Cards, rules: Rules) -> None:
        self._hand, self._rules = hand, rules
        self._claims = {way: float(chance) for way, chance in odds(rules).items() if way in PRICES}
        self._no_claim_chance = 1 - sum(self._claims.values())
        possible = np.flatnonzero(weights := sample.weights(hand))
        self._weights, self._rivals = weights[possible], sample.strengths(rules)[:, possible]
        prices = self._prices(self._rivals)
        self._row_losses = self._weights * prices
        self._sweep_losses = np.rint(self._weights * self._added_by_sweep(prices, sample.sweep_chances[possible]))
        settings = best_settings(hand, rules)
        self._forecasts: dict[Move, Forecast] = dict(zip(settings, self._of_settings(settings), strict=True))
        self.ranked = sorted(settings, key=lambda it: -self._forecasts[it].coins)
        """The settings that could be best, from the one that wins most."""

    def forecast(self, move: Move) -> Forecast:
        """Returns the move's coins, and its chances against one rival who sets rows."""
        if move not in self._forecasts:
            self._forecasts[move] = self._of_claim() if isinstance(move, str) else self._of_settings([move])[0]
        return self._forecasts[move]

    def _of_claim(self) -> Forecast:
        ways, own = list(PRICES), instant_win(self._hand, self._rules) or ""
        better = ways[: ways.index(own)]
        won = PRICES[own] * (1 - sum(self._claims[way] for way in [*better, own]))
        return Forecast(self._coins(won - sum(self._claims[way] * PRICES[way] for way in better), True), {})

    def _of_settings(self, settings: Sequence[Setting]) -> list[Forecast]:
        rules, total = self._rules, self._weights.sum()
        own = np.array([_FOUL if it.is_foul(rules) else it.strengths(rules) for it in settings]).T
        # A rival is stronger where its negated strength is lower.
        weaker, stronger = _Comparison(own, self._rivals), _Comparison(-own, -self._rivals)
        wins = np.array([weaker.in_row(row, self._weights) for row in range(3)]) / total
        sweeps, swept = (it.in_every_row(self._weights) / total for it in (weaker, stronger))
        prices = self._prices(own)
        won = sum(prices * wins) + sweeps * self._added_by_sweep(prices, sweeps)
        lost = sum(stronger.in_row(row, self._row_losses[row]) for row in range(3))
        lost = (lost + stronger.in_every_row(self._sweep_losses)) / total
        chi = self._no_claim_chance * (won - lost) - sum(PRICES[way] * chance for way, chance in self._claims.items())
        return [
            Forecast(self._coins(each, not setting.has_four_aces), dict(zip((*ROWS, "swept"), chances, strict=True)))
            for setting, (each, *chances) in zip(settings, np.array([chi, *wins, swept]).T.tolist(), strict=True)
        ]

    def _coins(self, chi_from_each: float, with_aces: bool) -> float:
        for_aces = 4 * ((self._hand & ACES).bit_count() - 1) * (with_aces and self._rules.counts_aces)
        return CHI * (chi_from_each * (self._rules.players - 1) + for_aces)

    def _prices(self, hands: Array) -> Array:
        """Returns the chi that each row of these hands wins, given their strengths."""
        by_kind = np.array([[row_price(self._rules, row, kind) for kind in RowKind] for row in range(3)])
        return np.take_along_axis(by_kind, hands >> KIND_SHIFT, axis=1)

    def _added_by_sweep(self, prices: Array, sweep_chances: Array) -> Array:
        """Returns what a sweep adds to each hand's rows, given its chance of sweeping each other rival too."""
        (times, extra), (all_times, all_extra) = (sweep_terms(self._rules, it) for it in (False, True))
        for_rows, sweeps_one = prices.sum(axis=0), sweep_chances * self._no_claim_chance
        sweeps_all = sweeps_one * sweeps_one * (self._rules.players == 4)
        added: Array = (
            for_rows * (times - 1) + extra + sweeps_all * (for_rows * (all_times - times) + all_extra - extra)
        )
        return added


class _Comparison:
    """Adds up amounts, for each of some settings, over the rivals' hands whose rows are lower.

    Each rival's hand is put in a cell of a grid that the settings' strengths mark out, and the cells are summed once.
    That is much quicker than comparing every setting with every hand.
    """

    def __init__(self, own: Array, rivals: Array) -> None:
        marks, self._own_cells = zip(*(np.unique(row, return_inverse=True) for row in own), strict=True)
        self._shape = tuple(len(it) + 1 for it in marks)
        self._cells = [np.searchsorted(it, row, "right") for it, row in zip(marks, rivals, strict=True)]

    def in_row(self, row: int, amounts: Array) -> Array:
        """Returns each setting's sum over the hands that are lower in this row."""
        sums: Array = np.bincount(self._cells[row], amounts, self._shape[row]).cumsum()[self._own_cells[row]]
        return sums

    def in_every_row(self, amounts: Array) -> Array:
        """Returns each setting's sum over the hands that are lower in all three rows."""
        (fronts, middles, backs), (own_fronts, own_middles, own_backs) = self._cells, self._own_cells
        # It goes one front at a time, because the whole grid can take 50 MB.
        layer, sums = np.zeros(self._shape[1:]), np.zeros(len(own_fronts))
        for front in range(self._shape[0] - 1):
            rivals, own = np.flatnonzero(fronts == front), own_fronts == front
            np.add.at(layer, (middles[rivals], backs[rivals]), amounts[rivals])
            sums[own] = layer.cumsum(0).cumsum(1)[own_middles[own], own_backs[own]]
        return sums
