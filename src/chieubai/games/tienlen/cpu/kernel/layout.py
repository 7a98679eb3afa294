"""Where each feature stands in the nets' rows.

Weights name their layout. Layout 2 only adds to the ends of layout 1's rows, so one kernel fills both.
"""

from chieubai.engine.compiled import layout
from chieubai.engine.kernel import Sizes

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
RIVAL = layout(
    held=7,
    standing=4,
    passes=3,
    played=3,
    led=2,
)

SEEN = layout(
    hand=2 * RANKS + HIGH_CARDS,
    unseen=4 * RANKS + HIGH_CARDS,
    table=TABLE.size,
    held=2,
    rivals=3 * RIVAL.size,
    passes=2,
    playing=3,
    owner_gone=2,
)
MOVE = layout(
    hand_left=HAND.size,
    kind=7,
    value=5,
    effects=4,
)
SEAT = layout(
    hand=HAND.size,
    place=2,
    held=3,
    penalties=4,
    standing=2,
    answers=3,
)
CLUE = layout(
    rival=RIVAL.size,
    card=6,
    copies=4,
    played=4,
    neighbours=2,
    passed_single=2,
    passed_pair=2,
    led=2,
    rules=3,
)

PLAN = layout(sets=6, dangers=6, control=4, singles=3)
"""More about a hand's sets. Those by kind go: singles, pairs, triples, and straights of three, four and more."""
ANSWER = layout(facts=5)
"""What one rival could do about a move."""
SEEN_2 = layout(plan=PLAN.size, totals=2, bombs=1, skipped=3 * 3)
MOVE_2 = layout(plan=PLAN.size, change=3, height=3, follow_up=4, run_out=1, cut=2, answers=3 * ANSWER.size)
CLUE_2 = layout(skipped=3)

_FIRST = Sizes(SEEN.size, MOVE.size, SEAT.size, TABLE.size, CLUE.size, guesses=3 * 52, fates=4)
LAYOUTS = {
    1: _FIRST,
    2: _FIRST.plus(seen=SEEN_2.size, move=MOVE_2.size, seat=PLAN.size, clue=CLUE_2.size),
}
