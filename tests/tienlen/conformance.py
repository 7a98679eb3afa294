"""What the conformance suite needs to know about Tiến lên."""

from itertools import combinations

from chieubai.tienlen.cards import DECK, each, gather, write
from chieubai.tienlen.deal import Deal

MOST_MOVES = 52 * 4


def cards(deal):
    """Every card, from wherever it now is."""
    held = [card for hand in deal.position.hands for card in each(hand)]
    played = [card for _, move in deal.history if move for card in each(move.cards)]
    return sorted(held + played + each(DECK & ~sum(deal.dealt)))


def tempting_moves(deal, seat, chance):
    hand = each(deal.position.hands[seat])
    runs = [hand[start : start + size] for size in range(1, 9) for start in range(len(hand))]
    others = [chance.sample(range(52), size) for size in (1, 1, 2)]
    return ["pass", *(write(gather(some)) for some in [*runs, *combinations(hand, 2), *others])]


def dealt_again(deal, seat, chance):
    """Hands that the seat can't tell from the real ones."""
    left = deal.position.hands
    hidden = each(DECK & ~sum(deal.dealt) | sum(left) - left[seat])
    chance.shuffle(hidden)
    hands = [
        hand if other == seat else hand ^ left[other] | gather(hidden.pop() for _ in each(left[other]))
        for other, hand in enumerate(deal.dealt)
    ]
    return Deal(deal.rules, hands, deal.leader)
