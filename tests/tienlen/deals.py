"""Builds Tiến lên deals for tests, from hands and moves written as briefly as a player would."""

from random import Random

from chieubai.climbing.cards import DECK, each, gather, write
from chieubai.climbing.move_parser import read_cards
from chieubai.core.events import net_coins
from chieubai.games.tienlen.deal import Deal
from chieubai.games.tienlen.instant_wins import instant_wins
from chieubai.games.tienlen.rules import RULEBOOK


def ending(*hands, leader=0, moves="", rules=""):
    """Return a deal with only these cards left."""
    return play(Deal(RULEBOOK.read(rules), list(map(read_cards, hands)), leader), moves)


def dealt(*hands, leader=0, moves="", rules=""):
    """Return a whole deal in which each hand has these cards, filled up to 13 with others that win nothing at once."""
    book = RULEBOOK.read(rules)
    given = [read_cards(hand) for hand in (*hands, "", "", "", "")][: book.players]
    for seed in range(1000):
        rest = each(DECK & ~sum(given))
        Random(seed).shuffle(rest)
        full = [hand | gather(rest.pop() for _ in range(13 - hand.bit_count())) for hand in given]
        if [instant_wins(hand, book, True) for hand in full] == [instant_wins(hand, book, True) for hand in given]:
            return play(Deal(book, full, leader), moves)
    raise AssertionError("no such deal")


def play(deal, moves):
    """Apply comma-separated moves, each for the seat whose turn it is."""
    for move in filter(str.strip, moves.split(",")):
        deal.apply(deal.due[0], move)
    return deal


def coins(deal):
    return net_coins(deal.transfers, deal.seats)


def payments(deal):
    return [(t.payer, t.payee, t.amount, f"{t.reason} {t.cards}".strip()) for t in deal.transfers]


def hand(deal, seat):
    return write(deal.position.hands[seat])


def cut_coming():
    """Seat 0 is to answer a red 2, and holds three pairs that nobody can cut."""
    mine = "3S 3C 4S 4C 5S 5C 7D 8H 9S TC JD QH AS"
    others = "3D 4D 6S 6C 7S 8S 9C TS JS QS KS AC 2S", "3H 5D 6D 7C 8C 9D TD JC QC KC KD AD 2C"
    return dealt(mine, *others, "2H", leader=3, moves="2H")


def about_to_freeze():
    """Seat 0 leads its last cards, 2S 2H, and nobody else has played."""
    hands = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2S 2H", "3C 3D 4C 4D 5C 5D 7C 8C 9C TC JC QC 2C"
    return dealt(*hands, "3H 4H 6C 6D 6H 7D 8D 9D KC KD KH AS 2D", moves=f"{hands[0][:-6]}, pass, pass, pass")


def about_to_go_out(rules=""):
    """Seat 0 leads its last card, 2H. The others have all played, and have a long way to go."""
    mine = "3S 4S 5S 6S 7S 8S 9S TS JS QS KS 2D 2H"
    return dealt(
        mine,
        "3C",
        "3D",
        "3H",
        leader=1,
        rules=rules,
        moves=f"3C, 3D, 3H, 2D, pass, pass, pass, {mine[:-6]}, pass, pass, pass",
    )
