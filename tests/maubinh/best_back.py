"""A yardstick for the figures: a bot that sets the best back, and then the best middle. It claims any instant win.

It shares no code with the CPUs. To play it: `chieubai arena maubinh hard "cmd:python -m tests.maubinh.best_back"`.
"""

import json
import sys
from functools import lru_cache
from itertools import combinations

from tests.maubinh.naive import row_value


@lru_cache(16)
def best_rows(hand):
    left, rows = hand.split(), []
    for _ in range(2):
        rows.insert(0, max(combinations(left, 5), key=row_value))
        left = [card for card in left if card not in rows[0]]
    return " / ".join(map(" ".join, [left, *rows]))


def choose(request):
    return "claim" if "claim" in request["legal"] else best_rows(request["hand"])


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": choose(json.loads(line))}), flush=True)
