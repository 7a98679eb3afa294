"""Builds the scene that the browser draws for one seat. It holds all that needs the rules, as the browser has none."""

from collections.abc import Sequence
from typing import TypedDict

from chieubai.core.deal import SPECTATOR
from chieubai.core.deck import DECK, Cards
from chieubai.games.phom.arrange import arrange
from chieubai.games.phom.board import Board
from chieubai.games.phom.cards import RANKED_DECK, write
from chieubai.games.phom.laying_down import best_plan, way_out
from chieubai.games.phom.legal_moves import MOST_TAKES, moves_to_consider, refusal
from chieubai.games.phom.move_parser import OUT
from chieubai.games.phom.payments import Way, liable_for_chot, next_take_price


class MoveRefusal(TypedDict):
    """Says why a move can't be made, as a code and details for the browser to translate."""

    code: str
    details: dict[str, str | int]


class SeatOnTable(TypedDict):
    """Describes what lies in front of one seat."""

    count: int
    """The cards in its hand, without the taken ones that lie face up."""
    pile: str
    taken: str
    """Every card that it has taken, laid or not."""
    melds: list[str]
    mom: bool
    """Whether it has ended a laying turn, and has no meld."""


class Scene(TypedDict):
    """Everything that the browser shows one seat of a Phỏm deal."""

    hand: str
    melds: list[str]
    cas: list[str]
    """Groups of cards that an unseen card would make a meld of."""
    loose: str
    points: int
    """The points of the cards in hand that are in no meld."""
    seats: list[SeatOnTable]
    stock: int
    offered: str
    turn: int | None
    laying: bool
    chot: bool
    """Whether a take before the next draw would be a chốt."""
    price: int
    """What that take would cost."""
    third_take: bool
    """Whether that take would be the taker's third."""
    liable: int | None
    """The taker of a chốt who would pay for anyone else's ù."""
    risks_den: bool
    """Whether the next take would make its taker the one who pays."""
    legal: Sequence[str]
    refusals: dict[str, MoveRefusal]
    """By move, why each other take, discard, meld or send that the cards suggest is refused."""
    best_way: list[str]
    """The lays and sends that leave the seat best off."""
    out: Way | None
    """The kind of ù that the seat can make now, if it can."""


def scene(board: Board, seat: int, hand: Cards, legal: Sequence[str]) -> Scene:
    """Build the browser's scene from what a seat knows."""
    arranged = arrange(hand, 0 if seat == SPECTATOR else board.taken[seat])
    cas = arranged.cas(DECK & ~hand & ~board.showing | board.offered * bool(legal))
    taker = board.turn if board.offered else board.seat_after(board.turn)
    may_be_taken = board.stock > 0 and not board.over
    is_chot = may_be_taken and board.take_is_chot
    return {
        "hand": write(hand),
        "melds": [write(meld) for meld in arranged.melds],
        "cas": [write(group) for group in cas],
        "loose": write(arranged.unmelded & ~sum(cas)),
        "points": arranged.points,
        "seats": [_seat_on_table(board, other) for other in range(board.rules.players)],
        "stock": board.stock,
        "offered": write(board.offered),
        "turn": None if board.over else board.turn,
        "laying": board.laying,
        "chot": is_chot,
        "price": next_take_price(board, taker) if may_be_taken else 0,
        "third_take": may_be_taken and board.takes(taker) == MOST_TAKES - 1,
        "liable": liable_for_chot(board.rules, board.chot_takers),
        "risks_den": is_chot and liable_for_chot(board.rules, (*board.chot_takers, taker)) == taker,
        "legal": legal,
        "refusals": _refusals(board, hand) if legal else {},
        "best_way": [move.text for move in best_plan(board, hand).moves] if legal and board.laying else [],
        "out": way_out(board, hand) if OUT.text in legal else None,
    }


def _seat_on_table(board: Board, seat: int) -> SeatOnTable:
    is_laying_now = board.laying and board.turn == seat and not board.over
    return {
        "count": board.counts[seat] - (board.taken[seat] & ~board.laid).bit_count(),
        "pile": RANKED_DECK.write_in_order(board.piles[seat]),
        "taken": write(board.taken[seat]),
        "melds": [write(meld.cards) for meld in board.melds if meld.seat == seat],
        "mom": seat in board.laying_order and not is_laying_now and not board.has_meld(seat),
    }


def _refusals(board: Board, hand: Cards) -> dict[str, MoveRefusal]:
    found = {move.text: refusal(board, hand, move) for move in moves_to_consider(board, hand) if move != OUT}
    return {text: {"code": refused.code, "details": refused.details} for text, refused in found.items() if refused}
