"""This module says where each feature stands in the rows that the nets are given.

A weights file names its layout. A new layout may only add features to the ends of rows: `net.load` can then convert
older weights, for which LAYOUTS keeps the old sizes.
"""

from chieubai.engine.kernel_helpers import layout
from chieubai.engine.net_sizes import FeatureSizes

RANKS, HIGH_CARDS = 13, 8
"""Cards are a row of ranks for each copy held, and then each ace and 2."""

HAND = layout(
    cards=3 * RANKS + HIGH_CARDS,
    singles=RANKS,
    pairs=RANKS,
    kinds=5,
    sets=4,
    totals=8,
    dangers=4,
)
"""The features of one hand and its sets."""
TABLE = layout(
    kind=7,
    value=4,
    outs=3,
    seats=2,
    scoring=2,
    late_cut=2,
    options=4,
    penalised=2,
)
"""The features of the set on the table, and of the rules."""
RIVAL = layout(
    held=7,
    standing=4,
    passes=3,
    played=3,
    led=2,
)
"""The features of what everyone has seen a seat do."""
PLAN = layout(sets=6, dangers=6, control=4, singles=3)
"""The features of a hand's plan. Those by kind go: singles, pairs, triples, and straights of three, four and more."""
ANSWER = layout(facts=5)
"""The features of what one rival could do about a move."""

VIEW = layout(
    hand=2 * RANKS + HIGH_CARDS,
    unseen=4 * RANKS + HIGH_CARDS,
    table=TABLE.size,
    held=2,
    rivals=3 * RIVAL.size,
    passes=2,
    playing=3,
    owner_gone=2,
    plan=PLAN.size,
    totals=2,
    bombs=1,
    skipped=3 * 3,
)
"""The features of what the mover knows, for the policy and value nets."""
MOVE = layout(
    hand_left=HAND.size,
    kind=7,
    value=5,
    effects=4,
    plan=PLAN.size,
    change=3,
    height=3,
    follow_up=4,
    run_out=1,
    cut=2,
    answers=3 * ANSWER.size,
)
"""The features of one move, for the same nets."""
SEAT = layout(
    hand=HAND.size,
    place=2,
    held=3,
    penalties=4,
    standing=2,
    answers=3,
    plan=PLAN.size,
)
"""The features of one seat with its hand face up, for the critic."""
BELIEF = layout(
    rival=RIVAL.size,
    card=6,
    copies=4,
    played=4,
    neighbours=2,
    passed_single=2,
    passed_pair=2,
    led=2,
    rules=3,
    skipped=3,
)
"""The features that bear on whether one rival holds one card, for the belief net."""

_NEWEST = FeatureSizes(VIEW.size, MOVE.size, SEAT.size, TABLE.size, BELIEF.size, beliefs=3 * 52, outcomes=4)
LAYOUTS = {
    1: _NEWEST._replace(view=VIEW.plan.start, move=MOVE.plan.start, seat=SEAT.plan.start, belief=BELIEF.skipped.start),
    2: _NEWEST,
}
