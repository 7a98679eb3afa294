"""What the coach tells of a guessed deal. It is asked seldom, so it isn't compiled."""

import numpy as np

from chieubai.engine.compiled import SEATS, TURN, Array
from chieubai.games.tienlen.cards import DECK, write
from chieubai.games.tienlen.cpu.kernel import play as p
from chieubai.games.tienlen.reading import PASS


def answerers(state: Array, move: int) -> list[int]:
    after, scratch, found = state.copy(), np.zeros(p.MOST_CHOICES, np.int64), []
    after[p.TABLE], after[p.MUST_HOLD] = move, 0
    for seat in range(state[SEATS] if move else 0):
        after[TURN] = seat
        if seat != state[TURN] and state[p.PLAYING] >> seat & 1 and p.legal(after, scratch) > 1:
            found.append(seat)
    return found


def narrate(state: Array, move: int) -> list[tuple[int, str]]:
    seat, had_passed = int(state[TURN]), state[p.PASSED] >> state[TURN] & 1
    p.apply(state, move)
    return [(seat, write(move & DECK) or PASS)] if move or not had_passed else []
