"""Reads a bot protocol request into a View. Other programs write these requests, so every field is checked."""

from typing import Annotated

import msgspec

from chieubai.core.deal import Json
from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.games.tusac.cards import HAND_SIZE, ONE, each, size
from chieubai.games.tusac.groups import Group, as_group
from chieubai.games.tusac.legal_moves import OfferedCard
from chieubai.games.tusac.move_parser import OUT, PASS, check_copies, read_cards, read_in_order, read_move
from chieubai.games.tusac.rules import RULEBOOK, Rules
from chieubai.games.tusac.seat_knowledge import PublicStep
from chieubai.games.tusac.view import View

_Seat = Annotated[int, msgspec.Meta(ge=0, le=3)]
_MOST_STEPS = 1000
_STEP_SIZES = {"quan": [1], "discard": [1], "turn": [1], "draw": [0], "take": [0, 1, 2, 3]}


class _BotRequest(msgspec.Struct):
    seat: _Seat
    hand: str
    laid: Annotated[list[list[str]], msgspec.Meta(min_length=2, max_length=4)]
    stock: Annotated[int, msgspec.Meta(ge=0, le=71)]
    legal: Annotated[list[str], msgspec.Meta(min_length=1)]
    rules: str = ""
    dealer: _Seat = 0
    history: Annotated[list[tuple[_Seat, str]], msgspec.Meta(max_length=_MOST_STEPS)] = []
    dead: str = ""
    offer: str = ""
    near: _Seat | None = None


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request = msgspec.convert(data, _BotRequest)
    rules = RULEBOOK.read(request.rules, players=len(request.laid))
    history = tuple(_read_step(seat, text) for seat, text in request.history)
    view = View(
        rules=rules,
        seat=request.seat,
        dealer=request.dealer,
        hand=read_cards(request.hand),
        history=history,
        laid=tuple(
            tuple(_read_group(text, seat, history, rules) for text in groups)
            for seat, groups in enumerate(request.laid)
        ),
        dead=tuple(read_in_order(request.dead)),
        offer=_read_offer(request, history, rules),
        stock=request.stock,
        legal=tuple(map(read_move, request.legal)),
    )
    laid = [card for groups in view.laid for group in groups for card in each(group.cards)]
    check_copies([*each(view.hand), *laid, *view.dead, *read_in_order(request.offer)])
    if fault := _find_inconsistency(view):
        raise Unreadable(InputErrorCode.BAD_REQUEST, fault)
    return view


def _read_step(seat: int, text: str) -> PublicStep:
    verb, _, rest = text.strip().partition(" ")
    cards = read_cards(rest)
    if size(cards) not in _STEP_SIZES.get(verb, []):
        raise Unreadable(
            InputErrorCode.BAD_REQUEST, f"history holds {quoted(text)}: write quan X, discard X, take …, draw or turn X"
        )
    return msgspec.convert((seat, verb, cards), PublicStep)


def _read_group(text: str, seat: int, history: tuple[PublicStep, ...], rules: Rules) -> Group:
    cards = read_cards(text)
    dealt = any(step.verb == "quan" and step.seat == seat and 4 * step.cards == cards for step in history)
    if found := as_group(cards, not dealt, rules.soldiers):
        return found
    raise Unreadable(InputErrorCode.BAD_REQUEST, f"laid holds {quoted(text)}, which is not a group")


def _read_offer(request: _BotRequest, history: tuple[PublicStep, ...], rules: Rules) -> OfferedCard | None:
    cards = read_in_order(request.offer)
    if not cards:
        return None
    if len(cards) > 1 or request.near is None:
        raise Unreadable(InputErrorCode.BAD_REQUEST, "an offer is one card, and needs a near seat")
    if history and history[-1][1:] == ("turn", ONE[cards[0]]):
        turner = history[-1].seat
        return OfferedCard(cards[0], "turned" if turner == request.near else "passed_on", turner, request.near)
    return OfferedCard(cards[0], "discarded", (request.near - 1) % rules.players, request.near)


def _find_inconsistency(view: View) -> str | None:
    """Say how the view's fields contradict each other, or return None if they don't."""
    seats, offer = view.rules.players, view.offer
    if len(view.laid) != seats:
        return f"laid has {len(view.laid)} seats, but these rules seat {seats}"
    if max(view.seat, view.dealer, offer.near if offer else 0, *(step.seat for step in view.history)) >= seats:
        return f"seats are 0 to {seats - 1}"
    laid = [sum(size(group.cards) for group in groups) for groups in view.laid]
    if (cards := size(view.hand) + laid[view.seat]) != (wanted := HAND_SIZE + (offer is None)):
        return f"hand and laid give this seat {cards} cards, not {wanted}"
    if max(laid) > HAND_SIZE:
        return f"laid gives a seat more than {HAND_SIZE} cards"
    if sum(HAND_SIZE - cards for seat, cards in enumerate(laid) if seat != view.seat) > size(view.unseen):
        return "too few cards are left unseen to fill the other hands"
    possible = [*view.holding.claims(offer), PASS] if offer else view.holding.turn_moves()
    if impossible := [move.text for move in view.moves if move not in possible]:
        why = "the hand is not complete" if impossible == [OUT.text] else "this hand can't play it now"
        return f"legal holds {quoted(impossible[0])}, but {why}"
    return None
