"""Gives the conformance suite, and the kernels' tests, what they need to know about Sâm lốc."""

from itertools import combinations

from chieubai.climbing import events as climbing_events
from chieubai.climbing.cards import DECK, each, gather, write
from chieubai.climbing.sets import SetKind, SetRefusalCode
from chieubai.core.card_reader import CardsErrorCode
from chieubai.core.events import net_coins
from chieubai.games.samloc import events
from chieubai.games.samloc.cpu import kernel
from chieubai.games.samloc.cpu.env_spaces import SPACES
from chieubai.games.samloc.deal import Deal
from chieubai.games.samloc.instant_wins import WAYS
from chieubai.games.samloc.message_codes import MoveRefusalCode, PaymentReason, RecordErrorCode
from tests.core.event_tags import event_tags
from tests.samloc import deals, naive

rich_deal = deals.rich_deal
MOST_MOVES = 4 + 40 * 4


def cards(deal):
    """List every card, from wherever it now is."""
    played = [card for _, move in deal.view(0).plays for card in each(move.cards)]
    return sorted([*each(sum(deal.hands)), *played, *each(DECK & ~sum(deal.dealt))])


def check_payments(deal):
    other = naive.replayed(deal)
    assert (net_coins(deal.transfers, deal.seats), deal.winner, True) == (other.coins, other.winner, other.over)


def record_faults():
    return {*MoveRefusalCode, *RecordErrorCode, *SetRefusalCode, *CardsErrorCode}


def phrases_needed():
    return {
        *(f"{prefix}.{kind}" for prefix in ("set", "needed") for kind in set(SetKind) - {SetKind.PAIRS}),
        *(f"event.{tag}" for tag in (event_tags(events) | event_tags(climbing_events)) - {"went_out"}),
        *(f"reason.{reason}" for reason in PaymentReason),
        *(f"why.{code}" for code in (*MoveRefusalCode, "too_low", "cannot_cut")),
        *(f"{prefix}.{way}" for prefix in ("instant", "odds") for way in WAYS),
    }


def tempting_moves(deal, seat, chance):
    hand = each(deal.hands[seat])
    runs = [(hand + hand)[start : start + size] for size in range(1, 6) for start in range(len(hand))]
    others = [chance.sample(range(52), size) for size in (1, 1, 2)]
    return ["call", "pass", *(write(gather(set(some))) for some in [*runs, *combinations(hand, 2), *others])]


def twin(deal, seat, chance):
    """Return a deal with the same moves, in which the cards that the seat can't see have changed places."""
    hidden = each(deal.view(seat).unseen)
    moved = dict(zip(hidden, chance.sample(hidden, len(hidden)), strict=True))
    other = Deal(deal.rules, [gather(moved.get(it, it) for it in each(hand)) for hand in deal.dealt], deal.board.leader)
    for move in deal.record().moves:
        other.apply(*move)
    return other if other.due == deal.due else None


def kernel_start(deal):
    return kernel.start(deal.rules.text, deal.dealt, deal.board.leader)


def kernel_moves(view):
    """Return the moves that the kernel should list: one set for each kind, length and rank, in the lowest suits."""
    return set(SPACES.legal(view).values())


def kernel_apply(state, move, scratch):
    kernel.play.apply(state, move)


def kernel_cards(state):
    """List each seat's hand in the kernel's state, and then the cards that were not dealt."""
    hands, played = (state[field : field + 4].tolist() for field in (kernel.play.HANDS, kernel.play.PLAYED))
    return [*map(each, hands), each(DECK & ~sum(hands) & ~sum(played))]


def outcomes(deal, seat):
    def happened(kind):
        return any(isinstance(event, kind) and event.seat == seat for event in deal.events(0))

    counts = list(map(naive.ranks(write(deal.hands[seat]).split()).count, naive.RANKS))
    is_counted = deal.winner is not None and deal.board.caller is None
    befell = {
        "first": deal.winner == seat,
        "frozen": happened(climbing_events.PlayerFrozen),
        "stuck": is_counted and (counts[-1] or 4 in counts),
        "den": happened(climbing_events.FailedToBlock),
    }
    return {outcome for outcome, it in befell.items() if it}


def answerers(deal, seat, move):
    other, found = naive.replayed(deal), []
    other.round = [(seat, frozenset(move.split()))]
    for other.turn in range(0 if move in ("call", "pass") else deal.seats):
        if other.turn not in (seat, *other.passed) and len(other.legal()) > 1:
            found.append(other.turn)
    return found


def public_steps(deal):
    return deal.record().moves
