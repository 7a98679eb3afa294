"""A yardstick for the figures: a plain bot that never calls, and plays whatever leaves it the fewest sets.

Of equal moves it plays the lowest, and it plays rather than passes. It shares no code with the CPUs.
To play it: `chieubai arena samloc hard:0 "cmd:python -m tests.samloc.fewest_sets"`.
"""

import json
import sys
from functools import lru_cache

from tests.samloc.naive import sets_in, shape


@lru_cache(1 << 16)
def fewest_sets(hand, whole_hand):
    if not hand:
        return 0
    card = min(hand)
    return 1 + min(fewest_sets(hand - it, whole_hand) for it in sets_in(whole_hand) if card in it and it <= hand)


def choose(request):
    hand = frozenset(request["hand"].split())

    def cost(move):
        if move == "pass":
            return fewest_sets(hand, hand), 13
        return fewest_sets(hand - set(move.split()), hand), shape(move.split())[2]

    return "pass" if "call" in request["legal"] else min(request["legal"], key=cost)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": choose(json.loads(line))}), flush=True)
