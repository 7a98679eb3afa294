"""What the conformance suite needs to know about Tiến lên."""

from itertools import combinations

from chieubai.bots.tienlen import kernel
from chieubai.bots.tienlen.spaces import SPACES
from chieubai.tienlen.cards import DECK, each, gather, write
from chieubai.tienlen.deal import Deal

MOST_MOVES = 52 * 8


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


def twin(deal, seat, chance):
    """The same play with the hidden cards dealt again."""
    left = deal.position.hands
    hidden = each(DECK & ~sum(deal.dealt) | sum(held for other, held in enumerate(left) if other != seat))
    chance.shuffle(hidden)
    hands = [
        hand if other == seat else hand ^ left[other] | gather(hidden.pop() for _ in each(left[other]))
        for other, hand in enumerate(deal.dealt)
    ]
    other = Deal(deal.rules, hands, deal.leader)
    for move in deal.record().moves:
        other.apply(*move)
    return other if other.due == deal.due else None


def kernel_start(deal):
    return kernel.start(deal.rules.text, list(deal.dealt), deal.due[0], deal.position.must_hold)


def kernel_moves(view):
    """The kernel has one set for each kind, length and top card, in the lowest suits."""
    return set(SPACES.legal(view).values())


def kernel_apply(state, move, scratch):
    kernel.play.apply(state, move)


def kernel_cards(state):
    """Each seat's hand, then the cards that were not dealt."""
    hands, played = (state[field : field + 4].tolist() for field in (kernel.play.HANDS, kernel.play.PLAYED))
    return [*map(each, hands), each(DECK & ~sum(hands) & ~sum(played))]
