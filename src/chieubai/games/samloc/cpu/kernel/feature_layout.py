"""This module says where each feature stands in the rows that the nets are given.

A weights file names its layout. A new layout may only add features to the ends of rows: `net.load` can then convert
older weights, for which LAYOUTS keeps the old sizes.
"""

from chieubai.engine.kernel_helpers import layout
from chieubai.engine.net_sizes import FeatureSizes

RANKS = 13

HAND = layout(singles=RANKS, pairs=RANKS, shapes=6, dangers=6, sets=5, totals=8, weakest=4, run_out=3, twos=3)
"""The features of one hand's plan. Those by shape go: singles, pairs, triples, fours, and short and long straights."""
TABLE = layout(shape=7, value=3, asking=4, sam=1, seats=2, prices=1, rules=5)
"""The features of the set on the table, and of the rules."""
RIVAL = layout(held=4, standing=4, passes=3, played=3, led=2)
"""The features of what everyone has seen a seat do."""
ANSWER = layout(facts=4)
"""The features of what one rival could do about a move."""

VIEW = layout(table=TABLE.size, own=RIVAL.size, rivals=3 * RIVAL.size, unseen=RANKS, threat=3, hand=HAND.size)
"""The features of what the mover knows, for the policy and value nets."""
MOVE = layout(hand_left=HAND.size, shape=7, value=6, effects=6, follow_up=3, call=3, answers=3 * ANSWER.size)
"""The features of one move, for the same nets."""
SEAT = layout(hand=HAND.size, shown=RIVAL.size, standing=4, answers=4)
"""The features of one seat with its hand face up, for the critic."""
BELIEF = layout(rival=RIVAL.size, card=5, copies=4, played=3, passed_single=2, passed_pair=2, led=2)
"""The features that bear on whether one rival holds one card, for the belief net."""

LAYOUTS = {1: FeatureSizes(VIEW.size, MOVE.size, SEAT.size, TABLE.size, BELIEF.size, beliefs=3 * 52, outcomes=4)}
