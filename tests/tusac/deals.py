"""Builds Tứ Sắc deals for tests, from hands and moves written as briefly as a player would."""

from random import Random

from chieubai.core.events import net_coins
from chieubai.games.tusac.cards import DECK, ONE, count, each, gather, size
from chieubai.games.tusac.deal import Deal
from chieubai.games.tusac.move_parser import read_cards, read_in_order
from chieubai.games.tusac.rules import RULEBOOK
from chieubai.registry import GAMES

# Groups to fill a hand with. None has a red card or a Tốt, so those are free for what a test is about.
SIX = "Rg Cg Hg Ry Cy Hy"
TWELVE = f"{SIX} Kg Ag Eg Ky Ay Ey"
FIFTEEN = f"{TWELVE} Rw Cw Hw"
EIGHTEEN = f"{FIFTEEN} Kw Aw Ew"


def dealt(*hands, stock="", dealer=0, rules="", moves=""):
    """Return a deal in which each hand has these cards, filled up with others that aren't red, or else with Tốt."""
    book = RULEBOOK.read(rules)
    given = [read_cards(hand) for hand in (*hands, "", "", "", "")][: book.players]
    top = read_in_order(stock)
    rest = list(each(DECK - sum(given) - gather(top)))
    Random(0).shuffle(rest)
    for seat in range(book.players):
        for most in (2, 3):
            for card in sorted((card for card in rest if card >= 24 or card % 4 != 3), key=lambda card: card >= 24):
                if size(given[seat]) < 20 + (seat == dealer) and count(given[seat], card) < most:
                    given[seat] += ONE[card]
                    rest.remove(card)
    assert [size(hand) for hand in given] == [20 + (seat == dealer) for seat in range(book.players)]
    return play(Deal(book, given, top + rest, dealer), moves)


def play(deal, moves):
    """Apply comma-separated moves, each with its seat: "0: discard Rr, 2: pass"."""
    for line in filter(str.strip, moves.split(",")):
        seat, move = line.split(":")
        deal.apply(int(seat), move)
    return deal


def legal(deal):
    return {seat: sorted(deal.view(seat).legal) for seat in deal.due}


def coins(deal):
    return net_coins(deal.transfers, deal.seats)


def played_until(wanted, rules=""):
    """Have Medium play deals, and return the first one at the moment when `wanted(deal)` holds."""
    plugin = GAMES["tusac"]
    for seed in range(500):
        deal = plugin.game.shuffle(rules, 0, Random(seed))
        while not wanted(deal) and not deal.over:
            deal.apply(deal.due[0], plugin.ranked(deal.view(deal.due[0]))[0])
        if wanted(deal):
            return deal
    raise AssertionError("no such deal")
