"""Gives the conformance suite what it needs to know about Tiến lên."""

from itertools import combinations

from chieubai.climbing import events
from chieubai.climbing.cards import DECK, each, gather, write
from chieubai.climbing.events import RoundStarted, SetPlayed
from chieubai.climbing.move_parser import read_cards
from chieubai.climbing.sets import SetKind, SetRefusalCode
from chieubai.core.card_reader import CardsErrorCode
from chieubai.core.events import net_coins
from chieubai.core.record import Record
from chieubai.core.replay import replay
from chieubai.games.tienlen.cpu import kernel
from chieubai.games.tienlen.cpu.env_spaces import SPACES
from chieubai.games.tienlen.deal import Deal
from chieubai.games.tienlen.game import TIENLEN
from chieubai.games.tienlen.message_codes import MoveRefusalCode, PaymentReason
from chieubai.games.tienlen.odds import TOTALS, WAYS
from chieubai.games.tienlen.sets import require_set
from chieubai.games.tienlen.view import legal_moves
from tests.core.event_tags import event_tags

MOST_MOVES = 52 * 8


def cards(deal):
    """List every card, from wherever it now is."""
    held = [card for hand in deal.position.hands for card in each(hand)]
    played = [card for _, move in deal.history if move for card in each(move.cards)]
    return sorted(held + played + each(DECK & ~sum(deal.dealt)))


def check_payments(deal):
    """Check the deal's payments against amounts worked out here from the rules, without the referee's code."""
    paid, position = deal.transfers, deal.position
    if not deal.history:
        assert _net(deal, ["instant"]) == [30 * deal.seats * (seat == deal.winner) - 30 for seat in range(deal.seats)]
        assert len(paid) == deal.seats - 1
        return
    assert [(t.payer, t.payee, t.amount) for t in paid if t.reason in ("cut", "refund")] == list(_cuts(deal))
    on_twos = dict(position.ended_on_twos)
    left = [write(on_twos[seat].cards if seat in on_twos else hand).split() for seat, hand in enumerate(position.hands)]
    losers, places = _places(deal, left)
    got = _net(deal, set(PaymentReason) - {"cut", "refund", "stuck"})
    assert got[deal.winner] == places[deal.winner] if position.not_blocked else got == places
    stuck = [t for t in paid if t.reason == "stuck"]
    for t in stuck:
        assert (t.payee, t.amount, set(t.cards.split()) <= set(left[t.payer])) == (deal.winner, _value(t.cards), True)
    twos = {(seat, card) for seat in {*losers, *on_twos} for card in left[seat] if card[0] == "2"}
    assert {(t.payer, t.cards) for t in stuck if t.cards[0] == "2"} == twos


def _net(deal, reasons):
    return net_coins([paid for paid in deal.transfers if paid.reason in reasons], deal.seats)


def _value(text):
    cards = text.split()
    if cards[0][0] == "2":
        return sum(20 if card[1] in "DH" else 10 for card in cards)
    return {6: 30, 4: 40, 8: 50}[len(cards)]


def _cuts(deal):
    table, owed, last_cut = None, 0, None
    for event in deal.events(0):
        if isinstance(event, RoundStarted):
            table, owed = None, 0
        elif isinstance(event, SetPlayed):
            bomb = event.kind == "four" or (event.kind == "pairs" and event.length <= 4)
            if table and bomb:
                if owed and deal.rules.stacked_cuts == "refund":
                    yield table.seat, last_cut, owed
                owed, last_cut = owed + _value(table.cards), table.seat
                yield table.seat, event.seat, owed
            table = event


def _places(deal, left):
    """Return the seats that pay for stuck cards, and each seat's coins for its place."""
    position, frozen, seats = deal.position, deal.position.frozen, deal.seats
    order = list(dict.fromkeys([*position.out, *position.playing, *dict(reversed(position.ended_on_twos))]))
    if deal.rules.scoring == "places":
        coins = dict(zip(order, {4: [20, 10, -10, -20], 3: [20, 0, -20], 2: [20, -20]}[seats], strict=False))
        losers, coins = frozen or order[-1:], coins | dict.fromkeys(frozen, -40)
    else:
        losers = [*order[1:], *frozen]
        coins = {s: -(2 * len(left[s]) if deal.rules.scoring == "count" else 20) * (1 + (s in frozen)) for s in losers}
    coins[deal.winner] = -sum(coins[seat] for seat in range(seats) if seat != deal.winner)
    return losers, [coins[seat] for seat in range(seats)]


def record_faults():
    return {*MoveRefusalCode, *SetRefusalCode, *CardsErrorCode}


def phrases_needed():
    return {
        *(f"{prefix}.{kind}" for prefix in ("set", "needed") for kind in SetKind),
        *(f"event.{tag}" for tag in event_tags(events) - {"went_out"}),
        *(f"reason.{reason}" for reason in PaymentReason),
        *(f"why.{code}" for code in {*MoveRefusalCode, "too_low", "cannot_cut"} - {MoveRefusalCode.LATE_OFF}),
        *(f"instant.{way}" for way in WAYS if way not in TOTALS),
    }


def tempting_moves(deal, seat, chance):
    hand = each(deal.position.hands[seat])
    runs = [hand[start : start + size] for size in range(1, 9) for start in range(len(hand))]
    others = [chance.sample(range(52), size) for size in (1, 1, 2)]
    return ["pass", *(write(gather(some)) for some in [*runs, *combinations(hand, 2), *others])]


def twin(deal, seat, chance):
    """Return a deal with the same moves, in which the cards that the seat can't see were dealt again."""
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
    """Return the moves that the kernel should list: one set for each kind, length and top card, in the lowest suits."""
    return set(SPACES.legal(view).values())


def kernel_apply(state, move, scratch):
    kernel.play.apply(state, move)


def kernel_cards(state):
    """List each seat's hand in the kernel's state, and then the cards that were not dealt."""
    hands, played = (state[field : field + 4].tolist() for field in (kernel.play.HANDS, kernel.play.PLAYED))
    return [*map(each, hands), each(DECK & ~sum(hands) & ~sum(played))]


def outcomes(deal, seat):
    position, by_places = deal.position, deal.rules.scoring == "places"
    frozen = seat in position.frozen
    last = by_places and (frozen if position.frozen else deal.outcome(seat).place == deal.seats)
    stuck = any((paid.payer, paid.reason) == (seat, "stuck") for paid in deal.transfers)
    befell = {"first": deal.outcome(seat).place == 1, "last": last, "frozen": frozen, "stuck": stuck}
    return {outcome for outcome, it in befell.items() if it}


def answerers(deal, seat, move):
    position, table = deal.position, None if move == "pass" else require_set(read_cards(move))
    rivals = [other for other in sorted(position.playing) if other != seat and table]
    return [
        it for it in rivals if len(legal_moves(position.hands[it], table, deal.rules, 0, it in position.passed)) > 1
    ]


def public_steps(deal):
    """List the deal's moves, without the passes of seats that had already passed in that round."""
    again, steps = replay(TIENLEN, Record(deal.record().tags)), []
    for seat, move in deal.record().moves:
        if move != "pass" or seat not in again.position.passed:
            steps.append((seat, move))
        again.apply(seat, move)
    return steps
