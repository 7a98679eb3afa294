"""These functions tell the conformance suite what it needs to know about High Card."""

from chieubai.core.events import net_coins
from tests.highcard.game import DECK, Deal

MOST_MOVES = 9


def cards(deal):
    undealt = set(DECK).difference(*deal.dealt)
    held = [card for seat in range(deal.seats) for card in deal.hand(seat)]
    return sorted([*held, *(card for _, card in deal.moves), *undealt])


def check_payments(deal):
    tricks = [deal.moves[at : at + deal.seats] for at in range(0, deal.turn, deal.seats)]
    winners = [max(trick, key=lambda shown: int(shown[1]))[0] for trick in tricks]
    assert net_coins(deal.transfers, deal.seats) == [deal.seats * winners.count(seat) - 3 for seat in range(deal.seats)]


def tempting_moves(deal, seat, chance):
    return [*DECK, "pass"]


def twin(deal, seat, chance):
    hidden = sorted(set(DECK) - set(deal.hand(seat)) - {card for _, card in deal.moves})
    chance.shuffle(hidden)
    hands = [
        [hidden.pop() if other != seat and card in deal.hand(other) else card for card in hand]
        for other, hand in enumerate(deal.dealt)
    ]
    other = Deal(deal.rules, hands, deal.first)
    for move in deal.moves:
        other.apply(*move)
    return other


def record_faults():
    return set()


def phrases_needed():
    return {"event.showed", "reason.trick"}
