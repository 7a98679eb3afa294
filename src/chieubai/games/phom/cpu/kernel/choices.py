"""This module narrows the legal moves to those worth choosing among, and makes the moves that leave no choice.

A laying turn has many orders for the same lays and sends. Only the next step toward each sensible discard is kept.
"""

from chieubai.engine.kernel_helpers import OVER, TURN, Array, bit_count, compiled
from chieubai.games.phom.cpu.kernel import melding as m
from chieubai.games.phom.cpu.kernel import play as p
from chieubai.games.phom.payments import OUT_COINS

MOM_COST = 500
"""This is added to the points of a way to lay down that makes no meld."""


@compiled
def best_laying(state: Array, discard: int, scratch: Array) -> tuple[int, int, int]:
    """Finds the mover's best way to lay and send. With a `discard` of 0 it may go out, or discards its highest card.

    Returns its cost, the cards that it keeps besides a given discard, and its first move. The cost is the points left,
    or minus what each rival owes for an ù.
    """
    seat = state[TURN]
    hand, least, best_kept, best_move = p.hand_of(state, seat) ^ discard, 9999, 0, 0
    runs, fourths = p.of_all_seats(state, p.RUNS), p.of_all_seats(state, p.FOURTHS)
    for index in range(m.list_arrangements(hand, p.taken_in_hand(state, seat), scratch)):
        rest, meld = hand & ~int(scratch[m.ARRANGEMENTS + 2 * index]), int(scratch[m.ARRANGEMENTS + 2 * index + 1])
        has_meld, sent, own_only = meld != 0 or state[p.LAID + seat] != 0, 0, False
        if has_meld and state[p.MAY_SEND]:
            sent = m.sendable(rest, runs, fourths)
            own_only = m.sendable(rest, int(state[p.RUNS + seat]), int(state[p.FOURTHS + seat])) == rest
        kept = rest & ~sent
        cost = m.points(kept if discard else kept ^ m.top_card(kept)) + (0 if has_meld else MOM_COST)
        if not discard and bit_count(kept) <= 1:
            is_tron = (own_only or not rest) and not state[p.SENT_TO_OTHERS] >> seat & 1
            cost = -int(state[p.TRON_COINS]) if is_tron else -OUT_COINS
        if cost < least:
            least, best_kept = cost, kept
            if meld:
                best_move = p.LAY | meld
            elif sent:
                best_move = _next_send(state, sent, own_only)
            else:
                best_move = p.DISCARD | (discard if discard else m.top_card(kept))
    return least, best_kept, best_move


@compiled
def _next_send(state: Array, cards: int, own_only: bool) -> int:
    """Returns a send of one of these cards. A run comes before a rank, since a longer run may take another card."""
    best, most = 0, -1
    for number in range(state[p.MELD_COUNT]):
        meld, is_own = int(state[p.MELDS + number]), state[p.OWNERS + number] == state[TURN]
        fitting, liking = cards & m.extenders(meld), 2 * int(m.is_run(meld)) + int(is_own)
        if fitting and liking > most and (is_own or not own_only):
            best, most = p.SEND | number << p.MELD_SHIFT | m.top_card(fitting), liking
    return best


@compiled
def is_sensible_laying(cost: int, kept: int, best_cost: int, best_kept: int) -> bool:
    """Returns whether a way to lay down, for a given discard, keeps at most one card more than the best way does."""
    return cost < 9999 and bit_count(kept) <= bit_count(best_kept) and (cost >= MOM_COST) == (best_cost >= MOM_COST)


@compiled
def sensible_moves(state: Array, moves: Array, scratch: Array) -> int:
    """Lists the moves that aren't plainly bad, and returns how many there are. An ù is never declined."""
    if state[p.OFFERED]:
        return p.legal(state, moves, scratch)
    out_now = p.out_coins(state, scratch)
    if not p.is_laying(state):
        moves[0] = p.OUT
        return 1 if out_now else p.legal(state, moves, scratch)
    best_cost, best_kept, moves[0] = best_laying(state, 0, scratch)
    if best_cost < 0:
        if out_now == -best_cost:
            moves[0] = p.OUT
        return 1
    count, left = 1, p.hand_of(state, state[TURN]) & ~p.taken_in_hand(state, state[TURN])
    while left:
        cost, kept, move = best_laying(state, left & -left, scratch)
        left &= left - 1
        is_new = is_sensible_laying(cost, kept, best_cost, best_kept)
        for index in range(count):
            is_new = is_new and moves[index] != move
        if is_new:
            moves[count], count = move, count + 1
    return count


@compiled
def list_moves(states: Array, moves: Array, starts: Array, every: bool, scratch: Array) -> int:
    """Implements `Kernel.list_moves`."""
    starts[0] = 0
    for index in range(len(states)):
        state, first = states[index], starts[index]
        if first + p.MOST_MOVES > len(moves):
            return index
        found = p.legal(state, moves[first:], scratch) if every else sensible_moves(state, moves[first:], scratch)
        starts[index + 1] = first + found
    return len(states)


@compiled
def step(states: Array, moves: Array, forced: Array, scratch: Array) -> None:
    """Makes each state's move, if it isn't 0, and then moves for as long as the mover has only one sensible move."""
    for index in range(len(states)):
        state, move = states[index], moves[index]
        while True:
            if move:
                p.apply(state, move, scratch)
            if state[OVER] or sensible_moves(state, forced, scratch) > 1:
                break
            move = forced[0]
