"""Sets this game's speed targets for `chieubai bench`. They are here because shared code names no game."""

import time
from random import Random

from chieubai.core.caches import clear_caches
from chieubai.games.tusac.arrange import arrange
from chieubai.games.tusac.cards import DECK, HAND_SIZE, each, gather
from chieubai.games.tusac.rules import STANDARD

REPLAYS_A_SECOND = 300
OVER_OPEN_SPIEL = 5
"""The kernel should make random moves this many times as fast as OpenSpiel's Dou Dizhu."""


def _time_arrange(chance: Random) -> float:
    """Returns the seconds taken to arrange 21 random cards, with empty caches."""
    hand = gather(chance.sample(each(DECK), HAND_SIZE + 1))
    clear_caches()
    began = time.perf_counter()
    arrange(hand, STANDARD)
    return time.perf_counter() - began


TIMED = {"arrange": _time_arrange}
"""Each of these returns the seconds for one try at something that should take under a millisecond."""
