"""Reads a hand from outside a table: in a bot protocol request, or as it is typed on the solver page."""

from dataclasses import replace
from typing import Annotated

import msgspec

from chieubai.core.bot_request import bad_request
from chieubai.core.deal import Json, Query
from chieubai.core.refusal import quoted
from chieubai.games.maubinh.move_parser import SET, read_cards
from chieubai.games.maubinh.rows import write
from chieubai.games.maubinh.rules import HAND_SIZE, RULEBOOK
from chieubai.games.maubinh.view import View


class _Request(msgspec.Struct):
    seat: Annotated[int, msgspec.Meta(ge=0)]
    hand: str
    legal: list[str]
    rules: str = ""


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request = msgspec.convert(data, _Request)
    rules, hand = RULEBOOK.read(request.rules), read_cards(request.hand)
    if request.seat >= rules.players:
        raise bad_request(f"seats are 0 to {rules.players - 1}")
    if hand.bit_count() != HAND_SIZE:
        raise bad_request(f"hand has {hand.bit_count()} cards, not {HAND_SIZE}")
    view = View.to_move(rules, request.seat, hand)
    if impossible := [move for move in request.legal if move not in view.legal]:
        raise bad_request(f"legal holds {quoted(impossible[0])}, but this hand's moves are: {', '.join(view.legal)}")
    if SET not in request.legal:
        raise bad_request("legal must hold set, since any hand may be set")
    return replace(view, legal=tuple(request.legal))


def read_typed_hand(query: Query) -> Json:
    """Answer the `read` tool with the typed cards, and with their bot request if they are a whole hand."""
    text, rules = query.get("hand", ""), RULEBOOK.read(query.get("rules", ""))
    hand = read_cards(text) if text.strip() else 0
    is_whole = hand.bit_count() == HAND_SIZE
    return {"cards": write(hand), "position": View.to_move(rules, 0, hand).request() if is_whole else None}
