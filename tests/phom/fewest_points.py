"""A yardstick for the figures: a bot that only keeps the fewest points. It shares no code with the CPUs.

It takes whatever it can, goes out when it can, and makes the discard, lay or send that leaves it the fewest points.
To play it: `chieubai arena phom hard:0 "cmd:python -m tests.phom.fewest_points"`.
"""

import json
import sys

from tests.phom.naive import is_meld, leftovers, value


def points_left(hand, taken, melds=(), discards=0):
    """Return the fewest points that the hand can keep, after sending to these melds and making so many discards."""
    totals = []
    for left in leftovers(hand, taken):
        table = [set(meld) for meld in melds]
        while sends := [(card, meld) for card in sorted(left) for meld in table if is_meld(meld | {card})]:
            card, meld = sends[0]
            left = left - {card}
            meld.add(card)
        totals.append(sum(sorted(map(value, left), reverse=True)[discards:]))
    return min(totals)


def choose(request):
    legal, hand = request["legal"], set(request["hand"].split())
    taken = set(request["taken"][request["seat"]].split())
    if first := [move for move in ("out", "take", "draw") if move in legal]:
        return first[0]
    melds = [cards.split() for _, cards in request["melds"]]

    def cost(move):
        verb, *cards = move.split()
        if verb == "discard":
            return points_left(hand - set(cards), taken), 1
        table = [*melds, cards] if verb == "lay" else [meld + cards[:1] * (cards[2] in meld) for meld in melds]
        return points_left(hand - set(cards[:1] if verb == "send" else cards), taken, table, discards=1), 0

    return min(legal, key=cost)


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps({"move": choose(json.loads(line))}), flush=True)
