"""This module works out from a view how the next player could take a discard. Medium and the coach both use it."""

from chieubai.core.deck import Cards, gather
from chieubai.games.phom.legal_moves import MOST_TAKES
from chieubai.games.phom.melds import completers, melds_in
from chieubai.games.phom.payments import OUT_COINS, next_take_price
from chieubai.games.phom.view import View


def cas_that_take(view: View, card: Cards) -> list[Cards]:
    """Lists the pairs of unseen cards with which the next player could take the card. With none, it is safe."""
    board, following = view.board, view.board.seat_after(view.seat)
    # Each taken card that is still in hand ties up two others.
    free = board.counts[following] - 3 * (board.taken[following] & ~board.laid).bit_count()
    if not board.stock or free < 2:
        return []
    near = card << 4 | card << 8 | card >> 4 | card >> 8 | 15 << (card.bit_length() - 1 & ~3)
    return [meld ^ card for meld in melds_in(view.unseen & near | card) if meld & card and meld.bit_count() == 3]


def likely_cas(view: View, card: Cards) -> list[Cards]:
    """Lists those of `cas_that_take` that fit the next player's play: no card that they threw or left completes one."""
    board, following = view.board, view.board.seat_after(view.seat)
    offered = gather(board.discarded_by(view.seat)) & ~board.taken[following]
    unwanted = offered | gather(board.discarded_by(following))
    return [ca for ca in cas_that_take(view, card) if not completers(ca) & unwanted]


def is_third_take(view: View) -> bool:
    """Returns whether the next player would go out by taking this seat's discard, at this seat's expense."""
    return view.board.takes(view.board.seat_after(view.seat)) == MOST_TAKES - 1


def cost_of_take(view: View) -> int:
    """Returns what this seat would pay if the next player took its discard, with the đền for a third take."""
    price = next_take_price(view.board, view.board.seat_after(view.seat))
    return price + (view.rules.players - 1) * OUT_COINS * is_third_take(view)
