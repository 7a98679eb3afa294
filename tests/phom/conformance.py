"""Gives the conformance suite, and the kernels' tests, what they need to know about Phỏm."""

from itertools import combinations

import numpy as np

from chieubai.core.card_reader import CardsErrorCode
from chieubai.core.deck import DECK, each, gather
from chieubai.core.events import net_coins
from chieubai.games.phom import events
from chieubai.games.phom.cards import write
from chieubai.games.phom.cpu import kernel
from chieubai.games.phom.deal import Deal
from chieubai.games.phom.melds import arrangements
from chieubai.games.phom.message_codes import MoveRefusalCode, PaymentReason, RecordErrorCode
from chieubai.games.phom.move_parser import parse_move
from chieubai.games.phom.odds import WAYS
from tests.core.event_tags import event_tags
from tests.phom import deals
from tests.phom.naive import NaiveDeal

rich_deal = deals.rich_deal
MOST_MOVES = 2 * (16 + 9) + 4 * 10


def cards(deal):
    """List every card, from wherever it now is."""
    board = deal.board
    piled = [card for pile in board.piles for card in pile]
    laid_or_held = [card for cards in (*deal.hands, *(meld.cards for meld in board.melds)) for card in each(cards)]
    undealt = each(DECK & ~sum(deal.dealt) & ~gather(deal.stock))
    return sorted([*piled, *laid_or_held, *deal.stock[len(deal.stock) - board.stock :], *undealt])


def check_payments(deal):
    naive = NaiveDeal(deal.record().tags)
    for _, move in deal.record().moves:
        naive.apply(move)
    assert (net_coins(deal.transfers, deal.seats), deal.winner) == (naive.coins, naive.winner)


def record_faults():
    return {*MoveRefusalCode, *RecordErrorCode, *CardsErrorCode}


def phrases_needed():
    return {
        *(f"event.{tag}" for tag in event_tags(events)),
        *(f"reason.{reason}" for reason in PaymentReason),
        *(f"why.{code}" for code in MoveRefusalCode),
        *(f"{kind}.{way}" for kind in ("mark", "result") for way in ("out", "tron", "khan")),
        *(f"odds.{way}" for way in WAYS),
    }


def tempting_moves(deal, seat, chance):
    held = [1 << card for card in each(deal.hands[seat])]
    some = [*held, 1 << chance.randrange(52)]
    threes = [sum(three) for three in combinations(held, 3) if chance.random() < 0.1]
    targets = [meld.cards & -meld.cards for meld in deal.board.melds] or held[:1]
    return [
        *("draw", "take", "out"),
        *(f"discard {write(card)}" for card in some),
        *(f"lay {write(three)}" for three in threes),
        *(f"send {write(card)} to {write(target)}" for card in some for target in targets),
    ]


def twin(deal, seat, chance):
    """Return a deal with the same moves, in which the cards that the seat has never seen have changed places."""
    board = deal.board
    # A taken card needs its meld, so a rival who holds one keeps their hand.
    kept = sum(hand for other, hand in enumerate(deal.hands) if other == seat or hand & board.taken[other])
    hidden = each(DECK & ~board.showing & ~kept)
    moved = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
    hands = [gather(moved.get(card, card) for card in each(hand)) for hand in deal.dealt]
    other = Deal(deal.rules, hands, [moved.get(card, card) for card in deal.stock], board.leader)
    for move in deal.record().moves:
        other.apply(*move)
    return other if other.due == deal.due else None


def kernel_start(deal):
    return kernel.start(deal.rules.text, deal.dealt, deal.stock, deal.board.leader)


def kernel_moves(view):
    return view.legal


def kernel_apply(state, move, scratch):
    kernel.play.apply(state, move, np.zeros(kernel.SCRATCH, np.int64))


def kernel_cards(state):
    """List each seat's hand in the kernel's state, and then the cards that are neither held nor face up."""
    play = kernel.play
    hands = state[play.HANDS : play.HANDS + 4].tolist()
    rest = DECK & ~sum(hands) & ~play.showing(state)
    stock = state[play.STOCK : play.STOCK + state[play.STOCK_LEFT]].tolist()
    assert len(set(stock)) == len(stock) == (sum(stock) & rest).bit_count()
    assert all(arrangements(hand, play.taken_in_hand(state, seat)) for seat, hand in enumerate(hands))
    return [*map(each, hands), each(rest)]


def outcomes(deal, seat):
    end = next(event for event in deal.events(0) if isinstance(event, events.PlayerWentOut | events.HandsCounted))
    befell = {
        "first": deal.winner == seat,
        "mom": seat in getattr(end, "mom", ()),
        "den": getattr(end, "den", -1) == seat,
    }
    return {outcome for outcome, it in befell.items() if it}


def answerers(deal, seat, move):
    after = Deal(deal.rules, deal.dealt, deal.stock, deal.board.leader)
    for made in [*deal.record().moves, (seat, move)]:
        after.apply(*made)
    is_offered = parse_move(move).verb == "discard" and not after.over
    return list(after.due) if is_offered and "take" in after.view(after.due[0]).legal else []


def public_steps(deal):
    return deal.record().moves
