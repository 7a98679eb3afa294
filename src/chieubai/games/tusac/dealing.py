"""Starts a deal of Tứ Sắc, from a shuffle or from a record's tags."""

from random import Random

from chieubai.core.record import BadRecord, Record, read_seat
from chieubai.core.refusal import Refusal
from chieubai.games.tusac.cards import DECK, HAND_SIZE, Card, each, gather, write
from chieubai.games.tusac.deal import Deal
from chieubai.games.tusac.message_codes import RecordErrorCode
from chieubai.games.tusac.move_parser import check_copies, read_in_order
from chieubai.games.tusac.rules import RULEBOOK

_PACKET = 5


def shuffle(rules_text: str, dealer: int | None, chance: Random) -> Deal:
    """Start a deal from a shuffled deck. If `dealer` is None, one is chosen at random."""
    rules = RULEBOOK.read(rules_text)
    seats = rules.players
    dealer = chance.randrange(seats) if dealer is None else dealer
    deck = list(each(DECK))
    chance.shuffle(deck)
    hands = [0] * seats
    for packet in range(seats * HAND_SIZE // _PACKET):
        hands[(dealer + packet) % seats] += gather(deck.pop() for _ in range(_PACKET + (packet == 0)))
    return Deal(rules, hands, deck, dealer)


def set_up(record: Record) -> Deal:
    """Start the deal that a record's tags describe. Raise BadRecord unless the hands and stock make one whole deck."""
    record.declare_tags({"Dealer": ["cai", "nhacai"], "Stock": ["noc", "deck"]})
    stock = record.read_tag("Stock", read_in_order)
    rules = record.read_rules(lambda text: RULEBOOK.read(text, players=_seats(record, stock)))
    dealer = record.read_tag("Dealer", lambda text: read_seat(text, rules.players))
    hands, so_far = [], list[Card]()
    for seat, tag in enumerate([*record.hand_tags(rules.players), "Stock"]):
        cards = record.read_tag(tag, read_in_order)
        if tag != "Stock" and len(cards) != (wanted := HAND_SIZE + (seat == dealer)):
            raise record.wrong_size(tag, len(cards), wanted)
        so_far += cards
        try:
            check_copies(so_far)
        except Refusal as refusal:
            raise BadRecord.of(refusal, record.line_of(tag), f"with {tag} there are ") from None
        hands.append(gather(cards))
    if missing := DECK - gather(so_far):
        message = f"Stock is short: the deck lacks {write(missing)}"
        raise BadRecord(RecordErrorCode.SHORT_STOCK, message, record.line_of("Stock"), cards=write(missing))
    return Deal(rules, hands[:-1], stock, dealer)


def _seats(record: Record, stock: list[Card]) -> int:
    """Work out the number of players from the Hand tags and the stock's size, for a record whose rules don't say."""
    by_hands = max((seat + 1 for seat in range(4) if f"Hand{seat}" in record.tags), default=4)
    by_stock, left_over = divmod(len(each(DECK)) - 1 - len(stock), HAND_SIZE)
    return max(2, by_hands, by_stock if not left_over and by_stock <= 4 else 0)
