"""Gives the conformance suite what it needs to know about Tứ Sắc."""

from itertools import combinations_with_replacement

from chieubai.core.events import net_coins
from chieubai.core.refusal import InputErrorCode
from chieubai.games.tusac import events
from chieubai.games.tusac.arrange import rubbish
from chieubai.games.tusac.cards import ALL, FAMILIES, FAMILY_OF, NAMES, each, gather, write
from chieubai.games.tusac.cpu import kernel
from chieubai.games.tusac.deal import Deal
from chieubai.games.tusac.groups import GroupKind
from chieubai.games.tusac.legal_moves import OfferedCard, SeatCards
from chieubai.games.tusac.message_codes import (
    CardsErrorCode,
    HandErrorCode,
    MiscountCause,
    MoveRefusalCode,
    PaymentReason,
    RecordErrorCode,
)
from chieubai.games.tusac.move_parser import parse_move, read_in_order
from tests.core.event_tags import event_tags

MOST_MOVES = 112 * 6


def cards(deal):
    """List every card, from wherever it now is."""
    laid = [group.cards for groups in deal.laid for group in groups]
    return sorted(
        [*each(sum(deal.hands) + sum(laid)), *deal.stock, *deal.dead, *([deal.offer.card] if deal.offer else [])]
    )


def check_payments(deal):
    """Check the deal's payments against amounts worked out here from the rules, without the referee's code."""
    rules, coins = deal.rules, net_coins(deal.transfers, deal.seats)
    if deal.winner is None:
        assert deal.transfers == []
        return
    groups = [(write(group.cards).split(), group.taken) for group in deal.laid[deal.winner]]
    lenh = sum(_lenh(cards, taken, rules.soldiers) for cards, taken in groups)
    fours = {taken for cards, taken in groups if cards == cards[:1] * 4}
    times = 2 if {"quan": False in fours, "four": bool(fours), "off": False}[rules.double] else 1
    amount = times * lenh if rules.rule_set == "standard" else times * (lenh + 3) + 10
    assert (sum(len(cards) for cards, _ in groups), lenh % 2, lenh >= rules.minimum) == (21, 1, True)
    assert coins == [amount * deal.seats * (seat == deal.winner) - amount for seat in range(deal.seats)]


def _lenh(cards, taken, soldiers):
    if len(set(cards)) > 1:
        return soldiers if len(cards) == 4 else 1
    if len(cards) == 4:
        return 6 if taken else 8
    return len(cards) if cards[0][0] == "K" else 0 if len(cards) == 2 else 1 if taken else 3


def record_faults():
    return {*MoveRefusalCode, *RecordErrorCode, *CardsErrorCode}


def phrases_needed():
    return {
        *(f"event.{tag}" for tag in event_tags(events) - {"outbid"}),
        *(f"reason.{reason}" for reason in PaymentReason),
        *(f"why.{code}" for code in MoveRefusalCode),
        *(f"group.{kind}" for kind in set(GroupKind) - {GroupKind.RUN}),
        *(f"slip.{slip}" for slip in MiscountCause),
        *(
            f"fault.{code}"
            for code in (*CardsErrorCode, *HandErrorCode, InputErrorCode.UNREADABLE, InputErrorCode.TOO_LONG)
        ),
    }


def tempting_moves(deal, seat, chance):
    family = FAMILIES[FAMILY_OF[deal.offer.card if deal.offer else 0]]
    parts = [gather(some) for size in range(4) for some in combinations_with_replacement(family, size)]
    return ["pass", "out", *(f"discard {NAMES[card]}" for card in ALL), *(f"take {write(part)}" for part in parts)]


def _dealt(deal):
    tags = deal.record().tags
    return [read_in_order(tags[f"Hand{seat}"]) for seat in range(deal.seats)], read_in_order(tags["Stock"])


def twin(deal, seat, chance):
    """Return a deal that looks the same to the seat, though some hidden cards and others' secret answers differ."""
    hands, stock = _dealt(deal)
    places = [[(hand, index) for index in range(len(hand))] for hand in hands]
    drawn = 0
    for player, verb, shown in deal.history:
        for card in each(shown * (4 if verb == "quan" else verb != "turn")):
            places[player].remove(next(place for place in places[player] if place[0][place[1]] == card))
        places[player] += [(stock, drawn)] * (verb == "draw")
        drawn += verb in ("draw", "turn")
    hidden = [place for other in range(deal.seats) if other != seat for place in places[other]]
    moved = chance.sample(hidden + [(stock, index) for index in range(drawn, len(stock))], 7)
    for (pile, index), card in zip(moved, [pile[index] for pile, index in moved[1:] + moved[:1]], strict=True):
        pile[index] = card
    other = Deal(deal.rules, list(map(gather, hands)), stock, deal.dealer)
    own = [move for player, move in deal.record().moves if player == seat]
    while not other.over and other.due and (other.turn < deal.turn or (own and seat in other.due)):
        player, coming = seat if seat in other.due else other.due[0], deal.history[len(other.history) :][:1]
        shown = [f"{verb} {write(cards)}" for by, verb, cards in coming if by == player and verb in ("take", "discard")]
        if player == seat and not own:
            return None
        other.apply(
            player, own.pop(0) if player == seat else shown[0] if shown and _is_last_chance(deal, other) else "pass"
        )
    same_play = (other.history, other.turn, other.over) == (deal.history, deal.turn, False)
    outbids = [
        [event for event in one.events(seat) if type(event).__name__ == "ClaimOutranked"] for one in (deal, other)
    ]
    return other if same_play and len(outbids[0]) == len(outbids[1]) else None


def _is_last_chance(deal, other):
    """Return whether to take now. A turned card that was taken only once passed on must be passed the first time."""
    seen = len(other.events(0)) - sum(type(event).__name__ == "ClaimOutranked" for event in other.events(0))
    public = [type(event).__name__ for event in deal.events(0) if type(event).__name__ != "ClaimOutranked"]
    return public[seen : seen + 1] != ["CardPassedOn"]


def kernel_start(deal):
    hands, stock = _dealt(deal)
    return kernel.start(deal.rules.text, [card for hand in hands for card in hand] + stock, deal.dealer)


def kernel_moves(view):
    """Return the moves that the kernel should list, which are all the legal ones."""
    return set(view.legal)


def kernel_apply(state, move, scratch):
    kernel.play.apply(state, move, scratch)


def kernel_cards(state):
    """List each seat's hand in the kernel's state, and then the stock."""
    play, counts = kernel.play, kernel.tables.COUNT
    hands = state[play.HANDS : play.SHOWING].reshape(4, 9)
    held = [
        [card for card in ALL for _ in range(counts[hand[kernel.FAMILY[card]], kernel.PLACE[card]])] for hand in hands
    ]
    return [*held, sorted(state[play.STOCK :][: state[play.STOCK_LEFT]].tolist())]


def outcomes(deal, seat):
    last = deal.view(seat).history[-1]
    claimed = deal.winner is not None and last.verb == "discard" and deal.winner != last.seat
    return {"first"} if deal.winner == seat else {"feeds"} if claimed and last.seat == seat else set()


def answerers(deal, seat, move):
    if not move.startswith("discard"):
        return []
    offer = OfferedCard(each(parse_move(move).cards)[0], "discarded", seat, (seat + 1) % deal.seats)

    def helped(other):
        hand, rules = deal.hands[other], deal.rules
        claims = SeatCards(rules, other, hand, deal.laid[other]).claims(offer)
        return any(it.verb == "out" or rubbish(hand - it.cards, rules) < rubbish(hand, rules) for it in claims)

    return list(filter(helped, range(deal.seats)))


def public_steps(deal):
    steps, offered = [], 0
    for seat, verb, cards in deal.view(0).history:
        if verb in ("discard", "take"):
            steps.append((seat, f"{verb} {write(cards + offered * (verb == 'take'))}"))
        offered = cards
    return steps + [(deal.winner, "out")] * (deal.winner is not None)
