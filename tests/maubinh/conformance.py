"""Gives the conformance suite what it needs to know about Mậu binh."""

from chieubai.core.card_reader import CardsErrorCode
from chieubai.core.deck import DECK, each, gather
from chieubai.core.events import net_coins
from chieubai.games.maubinh import events
from chieubai.games.maubinh.deal import Deal
from chieubai.games.maubinh.instant_wins import PRICES
from chieubai.games.maubinh.message_codes import PaymentReason, RecordErrorCode
from chieubai.games.maubinh.rows import ROWS, write
from tests.core.event_tags import event_tags
from tests.maubinh import deals, naive

rich_deal = deals.rich_deal
MOST_MOVES = 4


def cards(deal):
    """List every card, from wherever it now is."""
    held = [
        sum(move) if not isinstance(move := deal.moves.get(seat, ""), str) else hand
        for seat, hand in enumerate(deal.hands)
    ]
    return sorted(card for hand in [*held, DECK & ~sum(deal.hands)] for card in each(hand))


def check_payments(deal):
    coins = naive.coins(deal.record())
    assert net_coins(deal.transfers, deal.seats) == coins
    assert [seat for seat, won in enumerate(coins) if won > sorted(coins)[-2]] == [deal.winner] * (
        deal.winner is not None
    )


def record_faults():
    return {*RecordErrorCode, *CardsErrorCode}


def phrases_needed():
    return {
        *(f"event.{tag}" for tag in event_tags(events)),
        *(f"reason.{reason}" for reason in PaymentReason),
        *(f"row.{row}" for row in ROWS),
        *(f"{prefix}.{kind}" for prefix in ("row_kind", "learn.kind") for kind in naive.KINDS),
        *(f"{prefix}.{way}" for prefix in ("instant", "learn.instant", "odds") for way in PRICES),
    }


def tempting_moves(deal, seat, chance):
    return ["claim", *(deals.any_rows(hand, chance) for hand in [*[deal.hands[seat]] * 4, deal.hands[seat - 1]])]


def is_allowed(deal, seat, move):
    rules, hand = naive.read_rules(deal.rules.text), write(deal.hands[seat]).split()
    if seat not in deal.due:
        return False
    if move == "claim":
        return rules.get("instant_wins") != "off" and naive.instant_win(hand) is not None
    is_whole_hand = sorted(move.replace("/", " ").split()) == sorted(hand)
    return is_whole_hand and not (rules.get("foul") == "refused" and naive.is_foul(move, rules))


def twin(deal, seat, chance):
    """The same seats are ready, but the others have other cards and have made other moves."""
    unseen = each(DECK & ~deal.view(seat).hand)
    hidden = chance.sample(unseen, len(unseen))
    hands = [
        hand if other == seat else gather(hidden.pop() for _ in range(13)) for other, hand in enumerate(deal.hands)
    ]
    other = Deal(deal.rules, hands)
    for mover, move in deal.record().moves:
        other.apply(mover, move if mover == seat else other.view(mover).default_move)
    return other
