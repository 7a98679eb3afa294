"""Builds Mậu binh deals for tests: from chosen cards, or from a deck that is only partly shuffled."""

from random import Random

from chieubai.core.deck import DECK, each, gather
from chieubai.games.maubinh.deal import Deal
from chieubai.games.maubinh.move_parser import read_cards
from chieubai.games.maubinh.rows import write
from chieubai.games.maubinh.rules import HAND_SIZE, RULEBOOK

FAIR_HAND = "3C 4S 7D 7H 9C 9H JS JD QC QH KS KD KH"
GOOD_ROWS = "4S 7D 7H / 3C 9C 9H JS JD / QC QH KS KD KH"
SIX_PAIRS = "2S 2C 4D 4H 6S 6C 8D 8H TS TC QD QH AS"


def dealt(*hands, rules=""):
    """Deal these hands, which may be written in rows, and the other cards at random."""
    read, held = RULEBOOK.read(rules), list(map(read_cards, hands))
    rest = each(DECK & ~sum(held))
    Random(0).shuffle(rest)
    others = [gather(rest[HAND_SIZE * seat : HAND_SIZE * (seat + 1)]) for seat in range(read.players - len(held))]
    return Deal(read, held + others)


def shown_down(*moves, rules=""):
    """Deal the cards of these settings, and hand them in. Any other seats set theirs as Easy does."""
    deal = dealt(*moves, rules=rules)
    for seat in deal.due:
        deal.apply(seat, moves[seat] if seat < len(moves) else deal.view(seat).default_move)
    return deal


def rich_deal(chance):
    """Deal under random rules, with like ranks or suits often together, so that bonuses and instant wins are common."""
    options = [f"{it.name}={chance.choice(list(it.values))}" for it in RULEBOOK.options if chance.random() < 0.6]
    rules, spread = RULEBOOK.read(" ".join(options)), chance.choice([0.1, 3, 8])
    suits, ranks = chance.sample(range(4), 4), chance.sample(range(13), 13)
    place = chance.choice([lambda card: 13 * suits[card % 4] + 6, lambda card: 4 * ranks[card // 4]])
    deck = sorted(range(52), key=lambda card: place(card) + chance.gauss(0, spread))
    return Deal(rules, [gather(deck[HAND_SIZE * seat : HAND_SIZE * (seat + 1)]) for seat in range(rules.players)])


def any_rows(hand, chance):
    """Return any three rows of the hand. They are usually foul."""
    cards = chance.sample(each(hand), HAND_SIZE)
    return " / ".join(write(gather(row)) for row in (cards[:3], cards[3:8], cards[8:]))


def finished(deal, chance):
    """Finish the deal with Easy's moves, some claims declined, and some random rows."""
    for seat in chance.sample(deal.due, len(deal.due)):
        view = deal.view(seat)
        move = any_rows(view.hand, chance) if chance.random() < 0.25 else view.default_move
        deal.apply(seat, move if view.allows(move) else view.default_move)
    return deal
