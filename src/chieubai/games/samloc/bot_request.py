"""Reads a bot protocol request into a View. Other programs write these requests, so every field is checked."""

from chieubai.climbing.cards import DECK, TWOS, write
from chieubai.climbing.move_parser import read_cards
from chieubai.climbing.sets import CardSet
from chieubai.core.bot_request import HistoryRequest, bad_request
from chieubai.core.deal import Json
from chieubai.games.samloc.board import Board
from chieubai.games.samloc.move_parser import parse_move, text_of
from chieubai.games.samloc.rules import RULEBOOK
from chieubai.games.samloc.view import View


def read_request(data: Json) -> View:
    """Build the View that a request describes. Raise a Refusal or msgspec's ValidationError if it is invalid."""
    request, rules = HistoryRequest.read(data, RULEBOOK)
    board, hand, unplayed = Board.new(rules, request.leader), read_cards(request.hand), DECK
    for number, (seat, text) in enumerate(request.history, 1):
        move = parse_move(text)
        cards = move.cards if isinstance(move, CardSet) else 0
        # The mover's hand isn't known, so the set is checked as if it were the whole of it.
        is_held = not cards & ~unplayed and cards.bit_count() <= board.counts[board.turn]
        if board.over or seat != board.turn or not is_held or board.refusal(cards, move):
            raise request.impossible_move(number)
        board, unplayed = board.after(move), unplayed ^ cards
    request.require_mover(None if board.over else board.turn, hand.bit_count(), board.counts)
    if hand & ~unplayed:
        raise bad_request(f"hand has {write(hand & ~unplayed)}, which history says was played")
    if not hand & ~TWOS and rules.last_two == "refused":
        raise bad_request("hand has only 2s, which these rules never leave")
    legal = [parse_move(text) for text in request.legal]
    request.require_legal(map(text_of, legal), set(map(text_of, board.legal_moves(hand))))
    return View.of(board, request.seat, hand, legal)
