"""This module narrows the legal moves to those worth choosing among, and makes the moves that leave no choice."""

from chieubai.climbing.cards import DECK, TWOS
from chieubai.engine.kernel_helpers import OVER, TURN, Array, compiled
from chieubai.games.samloc.cpu.kernel import hand_plan
from chieubai.games.samloc.cpu.kernel import play as p


@compiled
def sensible_moves(state: Array, moves: Array, tables: Array, sets: Array) -> int:
    """Lists the moves that aren't plainly bad, and returns how many there are.

    A caller has only the next set of the safest plan, so that in training a call is judged by its result at once.
    Nobody ends on 2s, or keeps only 2s, who can help it.
    """
    seat = state[TURN]
    hand = int(state[p.HANDS + seat])
    if state[p.CALLER] == seat:
        hand_plan.fill_from_view(tables, state)
        hand_plan.plan(state, tables, hand_plan.rivals_of(state, seat), hand, True, sets)
        moves[0] = hand_plan.in_lowest_suits(hand, sets[0])
        return 1
    listed, count = p.legal(state, moves), 0
    for index in range(listed if state[p.TWOS_FINED] else 0):
        cards = moves[index] & DECK
        if not cards or hand & ~cards & ~TWOS or (cards == hand and not p.is_twos(moves[index])):
            moves[count], count = moves[index], count + 1
    return count if count else listed


@compiled
def list_moves(states: Array, moves: Array, starts: Array, every: bool, tables: Array, sets: Array) -> int:
    """Implements `Kernel.list_moves`."""
    starts[0] = 0
    for index in range(len(states)):
        state, first = states[index], starts[index]
        if first + p.MOST_MOVES > len(moves):
            return index
        found = p.legal(state, moves[first:]) if every else sensible_moves(state, moves[first:], tables, sets)
        starts[index + 1] = first + found
    return len(states)


@compiled
def step(states: Array, moves: Array, forced: Array, tables: Array, sets: Array) -> None:
    """Makes each state's move, and then moves for as long as the mover has only one sensible move."""
    for index in range(len(states)):
        p.apply(states[index], moves[index])
        while not states[index, OVER] and sensible_moves(states[index], forced, tables, sets) == 1:
            p.apply(states[index], forced[0])
