"""These functions describe moves in a guessed deal, for the coach. They are seldom called, and aren't compiled."""

import numpy as np

from chieubai.engine.kernel_helpers import COINS, OVER, SEATS, TURN, Array
from chieubai.games.tusac.cards import NAMES, ONE, write
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.tables import FAMILY, cards_in
from chieubai.games.tusac.move_parser import OUT


def rivals_who_can_answer(state: Array, move: int) -> list[int]:
    """Returns the rivals who could go out on a discard, or take it and have less rubbish."""
    if move >= p.TAKE:
        return []
    after, claims, found = state.copy(), np.zeros(p.MOST_MOVES, np.int64), []
    p.open_offer(after, move, p.DISCARDED, state[TURN])
    for seat in range(state[SEATS]):
        after[TURN] = seat
        if seat != state[TURN] and any(_helps(after, claim) for claim in claims[: p.legal(after, claims)]):
            found.append(seat)
    return found


def _helps(state: Array, claim: int) -> bool:
    if claim in (p.OUT, p.PASS):
        return bool(claim == p.OUT)
    card = state[p.OFFER]
    cards = p.cards_of(state, state[TURN], FAMILY[card])
    return p.rubbish(state, FAMILY[card], cards - p.part(card, claim - p.TAKE)) < p.rubbish(state, FAMILY[card], cards)


def apply_and_describe(state: Array, move: int) -> list[tuple[int, str]]:
    """Makes the move, and returns the steps that the table sees. A claim shows once it has won, as a whole group."""
    before = state.copy()
    p.apply(state, move, np.zeros(p.MOST_MOVES, np.int64))
    steps = [(int(before[TURN]), f"discard {NAMES[move]}")] if move < p.TAKE else []
    for seat in range(state[SEATS]):
        if state[p.TAKES + seat] > before[p.TAKES + seat]:
            card = int(before[p.OFFER])
            steps.append((seat, f"take {write(cards_in(card, p.part(card, state[p.CLAIM] - p.TAKE)) + ONE[card])}"))
        if state[OVER] and state[COINS + seat] > 0:
            steps.append((seat, OUT.text))
    return steps
