"""Builds Sâm lốc deals for tests: from a few chosen cards, or by seeded play."""

from itertools import count
from random import Random

from chieubai.climbing.cards import DECK, each, gather
from chieubai.climbing.move_parser import read_cards
from chieubai.games.samloc.cpu import easy
from chieubai.games.samloc.deal import Deal
from chieubai.games.samloc.game import SAMLOC
from chieubai.games.samloc.rules import HAND_SIZE, RULEBOOK

SURE_SAM = "3H TS JH QD KC AS AD 2S 2C 2H"
NEARLY_SURE_SAM = "5S 6S 7C 8C 9D TD JH QH KS 8H"
RISKY_SAM = "3H 4H 5S 6D 7C 8H 9S 9D KH 2H"
"""A straight of seven, and then three single cards."""


def dealt(*hands, leader=0, rules="", moves="", asked=True):
    """Deal these cards, and fill the hands with the lowest that are left. Unless told not to, everyone declines sâm."""
    read = RULEBOOK.read(rules if "instant_wins" in rules else f"instant_wins=off {rules}")
    held = [read_cards(hand) for hand in hands] + [0] * (read.players - len(hands))
    rest = each(DECK & ~sum(held))
    for _ in range(HAND_SIZE):
        held = [hand if hand.bit_count() == HAND_SIZE else hand | 1 << rest.pop(0) for hand in held]
    return play(play(Deal(read, held, leader), ", ".join(["pass"] * read.players * asked)), moves)


def play(deal, moves):
    """Make these moves, which commas separate, each for whoever is due."""
    for move in filter(None, moves.split(", ")):
        deal.apply(deal.due[0], move)
    return deal


def before_a_last_card(moves="", rules=""):
    """Return a deal in which seat 1 is down to the K♦, and seat 0 leads. Seat 0 has 4♥ 8♠ 8♥ J♠ Q♠ and more."""
    hands = "4H 8S 8H JS QS AS 2S 6D 6C 5H", "3S 4S 5S 6S 7S 8C 9S TS KD 3H"
    opening = "3S 4S 5S 6S 7S 8C 9S TS, pass, pass, pass, 3H, pass, pass, 2S, pass"
    return play(dealt(*hands, leader=1, rules=rules, moves=opening), moves)


def payments(deal):
    return [(paid.payer, paid.payee, paid.amount, paid.reason) for paid in deal.transfers]


def rich_deal(chance):
    """Deal under random rules from a deck that is only partly shuffled, so that fours and strong hands are common."""
    options = [f"{it.name}={chance.choice(list(it.values))}" for it in RULEBOOK.options if chance.random() < 0.6]
    rules, spread = RULEBOOK.read(" ".join(options)), chance.choice([2, 6, 100])
    place = chance.sample(range(13), 13)
    deck = sorted(range(52), key=lambda card: 4 * place[card // 4] + chance.gauss(0, spread))
    hands = [gather(deck[HAND_SIZE * seat : HAND_SIZE * (seat + 1)]) for seat in range(rules.players)]
    return Deal(rules, hands, chance.randrange(rules.players))


def some_move(deal, chance):
    """Return Easy's move, or now and then any legal one."""
    view = deal.view(deal.due[0])
    at_random = chance.random() < (0.1 if view.board.asking else 0.3)
    return chance.choice(view.legal) if at_random else easy.choose(view, chance, 0)


def rich_moments(deals):
    """Yield so many rich deals, before each of their moves."""
    for seed in range(deals):
        deal = rich_deal(chance := Random(seed))
        while not deal.over:
            yield deal
            deal.apply(deal.due[0], some_move(deal, chance))


def played_until(wanted, rules=""):
    """Return the first moment of seeded, careless play at which `wanted` is true of the deal."""
    for seed in count():
        deal = SAMLOC.shuffle(rules, None, chance := Random(seed))
        while not wanted(deal) and not deal.over:
            deal.apply(deal.due[0], some_move(deal, chance))
        if wanted(deal):
            return deal
    raise AssertionError
