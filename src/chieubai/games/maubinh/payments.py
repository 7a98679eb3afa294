"""Works out what each two players owe each other in Mậu binh. The referee, the score sheet and Hard all use it."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from msgspec import Struct

from chieubai.core.events import Transfer
from chieubai.games.maubinh.instant_wins import PRICES
from chieubai.games.maubinh.message_codes import PaymentReason
from chieubai.games.maubinh.rows import RowKind
from chieubai.games.maubinh.rules import CHI, Rules

BONUSES: tuple[dict[RowKind, int], ...] = (
    {RowKind.THREE: 3},
    {RowKind.FULL_HOUSE: 2, RowKind.FOUR: 8, RowKind.STRAIGHT_FLUSH: 10},
    {RowKind.FOUR: 4, RowKind.STRAIGHT_FLUSH: 5},
)
"""For the front, the middle and the back: the kinds that win more than 1 chi."""


class ShownHand(NamedTuple):
    """All about one hand that decides what it wins. A claimed hand has no rows."""

    strengths: Sequence[int] = ()
    """For each row, any number that is greater for a better row."""
    kinds: Sequence[RowKind] = ()
    is_foul: bool = False
    claim: str = ""


class PairResult(Struct, frozen=True):
    """How two players settle. Every figure is in chi, and is what `seat` wins from `other`, or loses if negative."""

    seat: int
    other: int
    rows: Sequence[int]
    """For each row, before any sweep. It is empty if either has claimed an instant win."""
    chi: int
    reason: PaymentReason


def row_price(rules: Rules, row: int, kind: RowKind) -> int:
    """Return the chi that a row of this kind wins."""
    bonus = BONUSES[row].get(kind, 0)
    return bonus * (2 if rules.bonuses == "double" else 1) or 1


def sweep_terms(rules: Rules, sweeps_all: bool) -> tuple[int, int]:
    """Return what a sweep multiplies the rows' sum by, and what it then adds."""
    if rules.sweep == "plus_three":
        return 1, 9 if sweeps_all else 3
    return 4 if sweeps_all else 2, 0


def settle(rules: Rules, hands: Sequence[ShownHand]) -> list[PairResult]:
    """Compare every two hands."""
    return [_pair_result(rules, hands, seat, other) for seat, other in combinations(range(len(hands)), 2)]


def payments(results: Sequence[PairResult], aces: Sequence[int] = ()) -> list[Transfer]:
    """Return the payments for these results, and for each seat's number of aces if they are counted."""
    owed = [(it.seat, it.other, it.chi, it.reason) for it in results]
    # Paying each rival the difference comes to 4 × (aces − 1) for each of four players.
    owed += [(a, b, aces[a] - aces[b], PaymentReason.ACES) for a, b in combinations(range(len(aces)), 2)]
    return [
        Transfer(*((other, seat) if chi > 0 else (seat, other)), CHI * abs(chi), reason)
        for seat, other, chi, reason in owed
        if chi
    ]


def _pair_result(rules: Rules, hands: Sequence[ShownHand], seat: int, other: int) -> PairResult:
    own, theirs = hands[seat], hands[other]
    if own.claim or theirs.claim:
        best = next(way for way in PRICES if way in (own.claim, theirs.claim))
        chi = PRICES[best] * ((own.claim == best) - (theirs.claim == best))
        return PairResult(seat, other, (), chi, PaymentReason.INSTANT)
    rows = [
        row_price(rules, row, own.kinds[row]) * _wins(own, theirs, row)
        - row_price(rules, row, theirs.kinds[row]) * _wins(theirs, own, row)
        for row in range(3)
    ]
    winner, loser, sign = (own, theirs, 1) if sum(rows) > 0 else (theirs, own, -1)
    if not _sweeps(winner, loser):
        return PairResult(seat, other, rows, sum(rows), PaymentReason.ROWS)
    sweeps_all = sum(_sweeps(winner, hand) for hand in hands) == 3
    times, extra = sweep_terms(rules, sweeps_all)
    reason = PaymentReason.SWEEP_ALL if sweeps_all else PaymentReason.FOUL if loser.is_foul else PaymentReason.SWEEP
    return PairResult(seat, other, rows, sum(rows) * times + sign * extra, reason)


def _wins(hand: ShownHand, other: ShownHand, row: int) -> bool:
    return not hand.is_foul and (other.is_foul or hand.strengths[row] > other.strengths[row])


def _sweeps(hand: ShownHand, other: ShownHand) -> bool:
    return not other.claim and all(_wins(hand, other, row) for row in range(3))
