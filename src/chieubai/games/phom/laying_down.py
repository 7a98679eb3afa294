"""Finds the best way to lay down and send in a laying turn: the one that goes out, or keeps the fewest points."""

from typing import NamedTuple

from chieubai.core.deck import Cards, highest
from chieubai.games.phom.board import Board, LaidMeld
from chieubai.games.phom.cards import points
from chieubai.games.phom.legal_moves import left_over
from chieubai.games.phom.melds import Melds, arrangements, extenders, is_run
from chieubai.games.phom.move_parser import Move
from chieubai.games.phom.payments import Way, out_price


class LayingPlan(NamedTuple):
    """The lays and sends of a laying turn, up to its discard or its ù."""

    moves: list[Move]
    kept: Cards
    """The cards that are then in hand, with the one to discard."""
    out: Way | None
    """How the player can then go out, if they can."""

    @property
    def points(self) -> int:
        """The points that are left once the highest card is discarded."""
        return 0 if self.out else points(self.kept ^ 1 << highest(self.kept))


def way_out(board: Board, hand: Cards) -> Way:
    """Return the kind of ù that the mover would make by going out now."""
    return "out" if left_over(board, hand) or board.turn in board.sent_to_others else "tron"


def best_plan(board: Board, hand: Cards) -> LayingPlan:
    """Return the mover's best plan. Of equals it takes the shortest, so it has no moves if going out now is best."""
    seat = board.turn
    plans = [
        _plan(board, hand, melds, to_others)
        for melds in arrangements(hand, hand & board.taken[seat])
        for to_others in (False, True)
    ]
    if left_over(board, hand).bit_count() <= 1:
        plans.append(LayingPlan([], hand, way_out(board, hand)))

    def order(plan: LayingPlan) -> tuple[int, int, int]:
        return -out_price(board.rules, plan.out) if plan.out else 0, plan.points, len(plan.moves)

    return min(plans, key=order)


def _plan(board: Board, hand: Cards, melds: Melds, to_others: bool) -> LayingPlan:
    """Lay these melds, and then send all that can be sent: to the mover's own melds, and to the others' if asked."""
    seat, kept = board.turn, hand & ~sum(melds)
    moves, may_be_tron = [Move("lay", meld) for meld in melds], seat not in board.sent_to_others
    targets = [meld for meld in board.melds if to_others or meld.seat == seat]
    targets.sort(key=lambda meld: (not is_run(meld.cards), meld.seat != seat))  # a longer run may take another card
    may_send = board.rules.send == "on" and (melds or board.has_meld(seat))
    while may_send and (meld := next((it for it in targets if kept & extenders(it.cards)), None)):
        card = 1 << highest(kept & extenders(meld.cards))
        moves.append(Move("send", card, meld.cards & -meld.cards))
        targets[targets.index(meld)] = LaidMeld(meld.seat, meld.cards | card)
        kept, may_be_tron = kept ^ card, may_be_tron and meld.seat == seat
    if kept.bit_count() > 1:
        return LayingPlan(moves, kept, None)
    return LayingPlan(moves, kept, "tron" if may_be_tron and not kept else "out")


def plan_after(board: Board, hand: Cards, move: Move) -> LayingPlan:
    """Return the best end to the turn after a take, a lay or a send. Outside a laying turn it has no moves."""
    after, held = board.after(move), hand | board.offered if move.verb == "take" else hand ^ move.cards
    if after.laying:
        return best_plan(after, held)
    loose = left_over(after, held)
    return LayingPlan([], loose, way_out(after, held) if loose.bit_count() <= 1 else None)
