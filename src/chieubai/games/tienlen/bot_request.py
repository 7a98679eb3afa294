"""Reads a bot protocol request into a View. Other programs write these requests, so every field is checked."""

from typing import Annotated

import msgspec

from chieubai.climbing.move_parser import read_cards, read_move, read_play
from chieubai.climbing.sets import CardSet
from chieubai.core.deal import Json
from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK
from chieubai.games.tienlen.sets import require_set
from chieubai.games.tienlen.view import View, legal_moves

_Seat = Annotated[int, msgspec.Meta(ge=0)]


class _BotRequest(msgspec.Struct):
    seat: _Seat
    hand: str
    counts: list[Annotated[int, msgspec.Meta(ge=0, le=HAND_SIZE)]]
    legal: Annotated[list[str], msgspec.Meta(min_length=1)]
    rules: str = ""
    leader: _Seat | None = None
    history: list[tuple[_Seat, str]] = []
    table: str = ""
    passed: list[_Seat] = []


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request = msgspec.convert(data, _BotRequest)
    view = View(
        rules=RULEBOOK.read(request.rules),
        seat=request.seat,
        leader=request.leader,
        hand=read_cards(request.hand),
        history=tuple((seat, _read_set(move)) for seat, move in request.history),
        table=_read_set(request.table) if request.table.strip() else None,
        counts=tuple(request.counts),
        passed=tuple(request.passed),
        turn=request.seat,
        legal=tuple(map(read_move, request.legal)),
    )
    if fault := _find_inconsistency(view):
        raise Unreadable(InputErrorCode.BAD_REQUEST, fault)
    return view


def _read_set(move: str) -> CardSet | None:
    cards = read_play(move)
    return None if cards is None else require_set(cards)


def _find_inconsistency(view: View) -> str | None:
    """Say how the view's fields contradict each other, or return None if they don't."""
    seats = view.rules.players
    if len(view.counts) != seats:
        return f"counts has {len(view.counts)} seats, but these rules seat {seats}"
    if max(view.seat, view.leader or 0, *view.passed, *(seat for seat, _ in view.history)) >= seats:
        return f"seats are 0 to {seats - 1}"
    if view.hand.bit_count() != view.counts[view.seat]:
        return f"hand has {view.hand.bit_count()} cards, but counts says {view.counts[view.seat]}"
    if not view.hand or not view.rivals:
        return "counts says that this seat is out, or the deal over"
    if sum(view.counts[seat] for seat in view.rivals) > view.unseen.bit_count():
        return "counts gives the others more cards than are left unplayed"
    if impossible := sorted(set(view.legal) - set(legal_moves(view.hand, view.table, view.rules, 0, late=False))):
        return f"legal holds {quoted(impossible[0])}, which this hand can't play on this table"
    return None
