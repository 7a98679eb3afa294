"""These functions describe moves in a guessed deal, for the coach. They are seldom called, and aren't compiled."""

import numpy as np

from chieubai.climbing.cards import DECK, write
from chieubai.climbing.move_parser import PASS
from chieubai.engine.kernel_helpers import SEATS, TURN, Array
from chieubai.games.tienlen.cpu.kernel import play as p


def rivals_who_can_answer(state: Array, move: int) -> list[int]:
    """Returns the rivals who hold a set that may be played on this move."""
    after, scratch, found = state.copy(), np.zeros(p.MOST_MOVES, np.int64), []
    after[p.TABLE], after[p.MUST_HOLD] = move, 0
    for seat in range(state[SEATS] if move else 0):
        after[TURN] = seat
        if seat != state[TURN] and state[p.PLAYING] >> seat & 1 and p.legal(after, scratch) > 1:
            found.append(seat)
    return found


def apply_and_describe(state: Array, move: int) -> list[tuple[int, str]]:
    """Makes the move, and returns it as a step with its seat. A seat's second pass in a round isn't shown."""
    seat, had_passed = int(state[TURN]), state[p.PASSED] >> state[TURN] & 1
    p.apply(state, move)
    return [(seat, write(move & DECK) or PASS)] if move or not had_passed else []
