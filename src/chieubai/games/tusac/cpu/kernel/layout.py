"""Where each feature stands in the nets' rows.

Weights name their layout. Layout 2 only adds to the ends of layout 1's rows, so one kernel fills both.
"""

from chieubai.engine.compiled import layout
from chieubai.engine.kernel import Sizes

MOST_RUBBISH = 10
UNTIDY_FAMILIES = 7

UNTIDY = layout(facts=3)
OUTLOOK = layout(
    rubbish=MOST_RUBBISH,
    distance=5,
    value=4,
    takes=5,
    draws=3,
    gains=5,
    finishing=4,
    promise=1,
    untidy=UNTIDY_FAMILIES * UNTIDY.size,
)
PUBLIC = layout(
    stock_and_rules=5,
    double=2,
    seats=2,
    offered=3,
    near=4,
)
SHOWN = layout(laid=3, turns=3)
"""What everyone can see of a seat."""
CARD = layout(piece=4, unseen=4, kin=3)
FEEDS = layout(same=2, kin=2, need=1)
"""How likely a discard is to feed one rival."""

SEEN = layout(public=PUBLIC.size, seats=4 * SHOWN.size)
MOVE = layout(
    outlook=OUTLOOK.size,
    shape=6,
    verb=3,
    let_go=3,
    discard=CARD.size,
    feeds=3 * FEEDS.size,
)
SEAT = layout(
    outlook=OUTLOOK.size,
    claimed=1,
    claim=4,
    uses=2,
    fed=2,
    seated=1,
)
TABLE = layout(public=PUBLIC.size, soldier_offered=1)
CLUE = layout(
    seat=SHOWN.size,
    share=4,
    minimum=1,
    rubbish=MOST_RUBBISH,
    amount=3,
    card=CARD.size,
    let_go=3,
    threw=3,
    offered=3,
)

EASIEST_FAMILIES = 4
HELP = layout(facts=5)
PACE = layout(waits=4, families=EASIEST_FAMILIES * HELP.size)
"""How long a hand's rubbish will take to clear."""
MOVE_2 = layout(pace=PACE.size, fits=4)

_FIRST = Sizes(SEEN.size, MOVE.size, SEAT.size, TABLE.size, CLUE.size, guesses=3 * (28 + MOST_RUBBISH), fates=2)
LAYOUTS = {1: _FIRST, 2: _FIRST.plus(move=MOVE_2.size, seat=PACE.size)}
