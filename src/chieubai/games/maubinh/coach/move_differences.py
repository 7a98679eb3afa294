"""This module finds how two moves differ in Mậu binh, so that the coach can say why one is better."""

from collections.abc import Iterator

from chieubai.coach.reasons import HandLeft, MoveDifference, MoveValue, chance_favours, rough_percent
from chieubai.core.deck import Cards, each, gather, rank
from chieubai.games.maubinh.move_parser import parse_move
from chieubai.games.maubinh.payments import row_price
from chieubai.games.maubinh.rows import ROWS, RowKind, Setting, in_shown_order, kind_of, top_rank, write
from chieubai.games.maubinh.rules import Rules
from chieubai.games.maubinh.view import View

_LEAST_SWEEP_GAP = 8
"""The percentage points by which the risk of a sweep must differ, to be named before a weak row."""
_LEAST_ROW_GAP = 5
"""The percentage points by which a row's chance must differ, to be named. A bare front always is."""


def differences(view: View, worse: MoveValue, better: MoveValue) -> Iterator[MoveDifference]:
    """Yields what is true of the worse move and not of the better, the most important first."""
    own, other = parse_move(worse.move), parse_move(better.move)
    if isinstance(other, str):
        yield MoveDifference("misses_out", "claims")
    elif isinstance(own, str):
        yield MoveDifference("claims_too_little", "beats_claim")
    elif own.is_foul(view.rules):
        yield MoveDifference("fouls", "is_sound")
    else:
        if view.rules.counts_aces and own.has_four_aces and not other.has_four_aces:
            yield MoveDifference("sets_four_aces", "splits_aces")
        yield from _bonus_differences(view.rules, own, other)
        yield from _row_differences(view.rules, own, other, worse, better)
        # Always give a reason, since the shared coach's fallback treats every chance as a risk.
        yield MoveDifference("worse_in_all", "better_in_all")


def _bonus_differences(rules: Rules, own: Setting, other: Setting) -> Iterator[MoveDifference]:
    own_prices, prices = (
        [row_price(rules, row, kind_of(it)) for row, it in enumerate(setting.strengths(rules))]
        for setting in (own, other)
    )
    if sum(prices) > sum(own_prices):
        row = max(range(3), key=lambda row: prices[row] - own_prices[row])
        yield MoveDifference("misses_bonus", "wins_bonus", in_shown_order(other[row]), prices[row], prices[row])


def _row_differences(
    rules: Rules, own: Setting, other: Setting, worse: MoveValue, better: MoveValue
) -> Iterator[MoveDifference]:
    """Names the row that loses most, with its chance in each setting."""
    chances = {row: (rough_percent(worse.chances[row]), rough_percent(better.chances[row])) for row in ROWS}
    row = max(ROWS, key=lambda row: chances[row][1] - chances[row][0])
    own_front, front = own.strengths(rules)[0], other.strengths(rules)[0]
    if row == "front" and kind_of(own_front) == RowKind.HIGH_CARD != kind_of(front):
        yield MoveDifference("bare_front", "pairs_front", write(_of_top_rank(other.front, front)), *chances[row])
    if chance_favours("swept", worse, better, _LEAST_SWEEP_GAP):
        swept = rough_percent(worse.chances["swept"]), rough_percent(better.chances["swept"])
        yield MoveDifference("risks_sweep", "guards_sweep", "", *swept)
    if chances[row][1] - chances[row][0] >= _LEAST_ROW_GAP:
        yield MoveDifference(f"weak_{row}", f"strong_{row}", in_shown_order(other[ROWS.index(row)]), *chances[row])


def _of_top_rank(row: Cards, strength: int) -> Cards:
    return gather(card for card in each(row) if rank(card) == top_rank(strength))


def hand_left(view: View, move: str, then: str) -> HandLeft:
    """Returns nothing to show, since a move here is the whole hand and leaves no card."""
    return HandLeft([], "")
