"""This module says where each feature stands in the rows that the nets are given.

A weights file names its layout. A new layout may only add features to the ends of rows: `net.load` can then convert
older weights, for which LAYOUTS keeps the old sizes.
"""

from chieubai.engine.kernel_helpers import layout
from chieubai.engine.net_sizes import FeatureSizes

RANKS = 13
MELDED_COUNTS = 10
"""A rival's hand has from 0 to 9 cards in melds."""
BELIEFS_A_SEAT = 52 + MELDED_COUNTS

HAND = layout(melds=3, done=3, points=6, low=4, highest=3, singles=3, outs=6, ready=3, sends=3, ranks=RANKS, cas=RANKS)
"""The features of a hand between turns, or of what is kept after laying down."""
TABLE = layout(rounds=4, place=4, stock=3, seats=2, prices=3, rules=4)
"""The features of the stock and the rules."""
SHOWN = layout(takes=2, laying=5, liable=1, thrown=5)
"""The features of what everyone has seen a seat do."""
CLUES = layout(threw=3, declined=2, taken=3, height=3, unseen=3)
"""The features of what a rival's play says about one card."""
DISCARD = layout(card=3, ways=5, stakes=4, bait=2, clues=CLUES.size)
"""The features of a discard, and of the risk that the next player takes it."""

VIEW = layout(table=TABLE.size, own=SHOWN.size, rivals=3 * SHOWN.size, before=SHOWN.size, unseen=RANKS)
"""The features of what the mover knows, for the policy and value nets."""
MOVE = layout(hand=HAND.size, verb=4, take=3, out=2, discard=DISCARD.size, safety=3)
"""The features of one move, and of how the turn will probably end after it, for the same nets."""
SEAT = layout(hand=HAND.size, shown=SHOWN.size, seated=2, fed=4, standing=4, mover=5)
"""The features of one seat with its hand face up, for the critic."""
BELIEF = layout(shown=SHOWN.size, share=4, card=3, clues=CLUES.size, melded=MELDED_COUNTS)
"""The features that bear on one belief about a rival's hand, for the belief net."""

LAYOUTS = {1: FeatureSizes(VIEW.size, MOVE.size, SEAT.size, TABLE.size, BELIEF.size, 3 * BELIEFS_A_SEAT, outcomes=3)}
