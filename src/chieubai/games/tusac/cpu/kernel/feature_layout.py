"""This module says where each feature stands in the rows that the nets are given.

A weights file names its layout. A new layout may only add features to the ends of rows: `net.load` can then convert
older weights, for which LAYOUTS keeps the old sizes.
"""

from chieubai.engine.kernel_helpers import layout
from chieubai.engine.net_sizes import FeatureSizes

MOST_RUBBISH = 10
UNTIDY_FAMILIES = 7
EASIEST_FAMILIES = 4

UNTIDY = layout(facts=3)
"""The features of one family that holds rubbish."""
HAND = layout(
    rubbish=MOST_RUBBISH,
    distance=5,
    value=4,
    takes=5,
    draws=3,
    gains=5,
    finishing=4,
    expected_pay=1,
    untidy=UNTIDY_FAMILIES * UNTIDY.size,
)
"""The features of a hand of 20 cards."""
EASY_FAMILY = layout(facts=5)
"""More features of one of the untidy families that most cards would help."""
PACE = layout(waits=4, families=EASIEST_FAMILIES * EASY_FAMILY.size)
"""The features of how long a hand's rubbish will take to clear."""
PUBLIC = layout(
    stock_and_rules=5,
    double=2,
    seats=2,
    offered=3,
    near=4,
)
"""The features of the stock, the rules and the offer."""
SHOWN = layout(laid=3, turns=3)
"""The features of what everyone can see of a seat."""
CARD = layout(piece=4, unseen=4, siblings=3)
"""The features of one card, and of its siblings: the other cards of its family."""
FEEDS = layout(same=2, siblings=2, need=1)
"""The features of how likely a discard is to feed one rival."""

VIEW = layout(public=PUBLIC.size, seats=4 * SHOWN.size)
"""The features of what the mover knows, for the policy and value nets."""
MOVE = layout(
    hand=HAND.size,
    shape=6,
    verb=3,
    let_go=3,
    discard=CARD.size,
    feeds=3 * FEEDS.size,
    pace=PACE.size,
    fits=4,
)
"""The features of one move, for the same nets."""
SEAT = layout(
    hand=HAND.size,
    claimed=1,
    claim=4,
    uses=2,
    fed=2,
    seated=1,
    pace=PACE.size,
)
"""The features of one seat with its hand face up, for the critic."""
TABLE = layout(public=PUBLIC.size, soldier_offered=1)
BELIEF = layout(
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
"""The features that bear on one belief about a rival's hand, for the belief net."""

_NEWEST = FeatureSizes(VIEW.size, MOVE.size, SEAT.size, TABLE.size, BELIEF.size, 3 * (28 + MOST_RUBBISH), outcomes=2)
LAYOUTS = {1: _NEWEST._replace(move=MOVE.pace.start, seat=SEAT.pace.start), 2: _NEWEST}
