"""Reads a bot protocol request into a View. Other programs write these requests, so every field is checked."""

from chieubai.core.bot_request import HistoryRequest, bad_request
from chieubai.core.deal import Json
from chieubai.core.deck import Cards
from chieubai.games.phom.board import Board
from chieubai.games.phom.cards import write
from chieubai.games.phom.legal_moves import MOST_TAKES, as_recorded, legal_moves
from chieubai.games.phom.melds import arrangements, extenders, is_meld
from chieubai.games.phom.move_parser import Move, parse_move, read_cards
from chieubai.games.phom.rules import RULEBOOK
from chieubai.games.phom.view import View


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request, rules = HistoryRequest.read(data, RULEBOOK)
    board, hand = Board.new(rules, request.leader), read_cards(request.hand)
    for number, (seat, text) in enumerate(request.history, 1):
        move = as_recorded(board, parse_move(text))
        if not _is_possible(board, seat, move):
            raise request.impossible_move(number)
        board = board.after(move)
    request.require_mover(None if board.over else board.turn, hand.bit_count(), board.counts)
    if fault := _hand_fault(board, hand):
        raise bad_request(fault)
    legal = tuple(as_recorded(board, parse_move(text)).text for text in request.legal)
    request.require_legal(legal, {move.text for move in legal_moves(board, hand)})
    return View(board, request.seat, hand, legal)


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


def _hand_fault(board: Board, hand: Cards) -> str | None:
    """Say how the mover's hand contradicts the history, or return None if it doesn't."""
    taken = board.taken[board.turn] & ~board.laid
    if missing := taken & ~hand:
        return f"hand must include {write(missing)}, which this seat took and hasn't laid"
    if showing := hand & board.showing & ~taken:
        return f"hand has {write(showing)}, which history puts on the table"
    return None if arrangements(hand, taken) else f"hand has no meld for each taken card: {write(taken)}"
