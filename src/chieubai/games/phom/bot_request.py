"""Reads a bot protocol request into a View. Other programs write these requests, so every field is checked."""

from typing import Annotated

import msgspec

from chieubai.core.deal import Json
from chieubai.core.deck import Cards
from chieubai.core.refusal import InputErrorCode, Unreadable, quoted
from chieubai.games.phom.board import Board
from chieubai.games.phom.cards import write
from chieubai.games.phom.legal_moves import MOST_TAKES, as_recorded, legal_moves
from chieubai.games.phom.melds import arrangements, extenders, is_meld
from chieubai.games.phom.move_parser import Move, parse_move, read_cards
from chieubai.games.phom.rules import RULEBOOK
from chieubai.games.phom.view import View

_Seat = Annotated[int, msgspec.Meta(ge=0)]


class _BotRequest(msgspec.Struct):
    seat: _Seat
    leader: _Seat
    hand: str
    legal: Annotated[list[str], msgspec.Meta(min_length=1)]
    rules: str = ""
    history: list[tuple[_Seat, str]] = []


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request = msgspec.convert(data, _BotRequest)
    rules, hand = RULEBOOK.read(request.rules), read_cards(request.hand)
    if max(request.seat, request.leader) >= rules.players:
        raise _bad_request(f"seats are 0 to {rules.players - 1}")
    board = Board.new(rules, request.leader)
    for number, (seat, text) in enumerate(request.history, 1):
        move = as_recorded(board, parse_move(text))
        if not _is_possible(board, seat, move):
            raise _bad_request(f"history's move {number} can't be made then: seat {seat}, {quoted(text)}")
        board = board.after(move)
    if fault := _hand_fault(board, request.seat, hand):
        raise _bad_request(fault)
    legal = [as_recorded(board, parse_move(text)) for text in request.legal]
    allowed = legal_moves(board, hand)
    if impossible := [move.text for move in legal if move not in allowed]:
        raise _bad_request(f"legal holds {quoted(impossible[0])}, which this hand can't play now")
    return View(board, request.seat, hand, tuple(move.text for move in legal))


def _is_possible(board: Board, seat: int, move: Move) -> bool:
    """Return whether the move could follow, as far as the table shows."""
    if board.over or seat != board.turn or bool(board.offered) != (move.verb in ("draw", "take")):
        return False
    taken = board.taken[seat] & ~board.laid
    if move.cards & board.showing & ~taken or move.cards.bit_count() > board.counts[seat]:
        return False
    if move.verb == "lay":
        return board.laying and is_meld(move.cards) and (move.cards & taken).bit_count() <= 1
    if move.verb == "send":
        meld = board.meld_holding(move.target)
        return board.laying and not taken and meld is not None and bool(move.cards & extenders(meld.cards))
    if move.verb == "discard":
        must_stay = taken if board.laying else move.cards & taken
        return not must_stay and board.counts[seat] > 1 and board.takes(seat) < MOST_TAKES
    return True


def _hand_fault(board: Board, seat: int, hand: Cards) -> str | None:
    """Say how the seat and its hand contradict the history, or return None if they don't."""
    taken = board.taken[seat] & ~board.laid
    if board.over or seat != board.turn:
        return "history says that the deal is over" if board.over else f"history says that seat {board.turn} is to move"
    if hand.bit_count() != board.counts[seat]:
        return f"hand has {hand.bit_count()} cards, but history leaves it {board.counts[seat]}"
    if missing := taken & ~hand:
        return f"hand must include {write(missing)}, which this seat took and hasn't laid"
    if showing := hand & board.showing & ~taken:
        return f"hand has {write(showing)}, which history puts on the table"
    return None if arrangements(hand, taken) else f"hand has no meld for each taken card: {write(taken)}"


def _bad_request(fault: str) -> Unreadable:
    return Unreadable(InputErrorCode.BAD_REQUEST, fault)
