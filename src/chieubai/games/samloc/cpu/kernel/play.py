"""This module plays the rules of Sâm lốc on a kernel's states. It checks nothing: a test holds it to the referee.

A move is one integer: its cards, then its shape, and then the rank at its high end. A pass is 0. The shapes are 1 to 4
for so many of a rank, and then 5 to 12 for straights of three to ten.
"""

from chieubai.climbing.cards import DECK, TWO, TWOS
from chieubai.engine.kernel_cards import lowest_cards, of_rank, ranks_with
from chieubai.engine.kernel_helpers import (
    OVER,
    OWN_FIELDS,
    SEATS,
    TURN,
    Array,
    bit_count,
    compiled,
    highest_bit,
    next_of,
    pay,
)
from chieubai.games.samloc.rules import HAND_SIZE, SAM_COINS

# The rules, in one field each: four prices, and then flags.
FROZEN_COINS, TWO_COINS, FOUR_COINS, CUT_COINS = range(OWN_FIELDS, OWN_FIELDS + 4)
LOW_RUNS, TWOS_FINED, BLOCK_PAYS_EACH, CUTS_PAIRS, MUST_BLOCK = range(CUT_COINS + 1, CUT_COINS + 6)
# One field each. TO_ASK counts the seats still to be asked about sâm, PASSED has a bit for each seat, and CUT is the
# price of the round's latest cut. The last three are seats, or -1.
TO_ASK, TABLE, OWNER, PASSED, CUT, CUT_PAYER, CALLER, AT_FAULT, WINNER = range(MUST_BLOCK + 1, MUST_BLOCK + 10)
# One field for each seat. From PLAYED on, they only remember the play, for the net. A seat's PASSED_SINGLE is 13 less
# the lowest rank that it has passed on, or 0.
HANDS, PLAYED, PASSED_SINGLE, PASSED_PAIR, PASSES, LAST_LED = range(WINNER + 1, WINNER + 25, 4)
FIELDS = LAST_LED + 4

SINGLE, PAIR, TRIPLE, FOUR = range(1, 5)
SHAPES = 13
STRAIGHT_OFFSET = 2
"""A straight's shape is its length plus this."""
CALL = 15 << 52
MOST_MOVES = 64
PLACES = 14
"""A straight is a stretch of this many places: A 2 3 … K A."""
SETTLED = 2
"""The value of OVER when the losers have paid for their cards."""


@compiled
def make(cards: int, shape: int, top: int) -> int:
    """Packs a set into a move."""
    return cards | shape << 52 | top << 56


@compiled
def shape_of(move: int) -> int:
    return move >> 52 & 15


@compiled
def top_of(move: int) -> int:
    return move >> 56


@compiled
def rank_at(place: int) -> int:
    return (place + TWO - 1) % (TWO + 1)


@compiled
def is_twos(move: int) -> bool:
    return top_of(move) == TWO


@compiled
def cuts(state: Array, move: int) -> bool:
    """Returns whether the move is a four that cuts the set on the table."""
    table = state[TABLE]
    if shape_of(move) != FOUR or not table:
        return False
    if shape_of(table) == FOUR:
        return top_of(move) > top_of(table)
    return is_twos(table) and shape_of(table) <= SINGLE + state[CUTS_PAIRS]


@compiled
def beats(state: Array, move: int) -> bool:
    """Returns whether the move may be played on the set on the table."""
    if shape_of(move) == shape_of(state[TABLE]):
        return top_of(move) > top_of(state[TABLE])
    return cuts(state, move)


@compiled
def list_straights(state: Array, hand: int, moves: Array) -> int:
    """Lists the hand's straights in their lowest suits, and returns how many there are."""
    count, first = 0, 0 if state[LOW_RUNS] else 2
    for high in range(first + 2, PLACES):
        cards = 0
        for length in range(1, min(HAND_SIZE, high - first + 1) + 1):
            here = of_rank(hand, rank_at(high - length + 1))
            if not here:
                break
            cards |= here & -here
            if length >= 3:
                moves[count], count = make(cards, length + STRAIGHT_OFFSET, rank_at(high)), count + 1
    return count


@compiled
def legal(state: Array, moves: Array) -> int:
    """Lists one set for each shape and rank, in the lowest suits, and the pass or the call. Returns how many."""
    if state[TO_ASK]:
        moves[0], moves[1] = 0, CALL
        return 2
    hand, table = int(state[HANDS + state[TURN]]), state[TABLE]
    listed = list_straights(state, hand, moves) if not table or shape_of(table) > FOUR else 0
    for rank in range(TWO + 1):
        here = of_rank(hand, rank)
        for size in range(1, bit_count(here) + 1):
            moves[listed], listed = make(lowest_cards(here, size), size, rank), listed + 1
    count = 0
    for index in range(listed):
        rest = hand & ~moves[index]
        if (not table or beats(state, moves[index])) and (state[TWOS_FINED] or not rest or rest & ~TWOS):
            moves[count], count = moves[index], count + 1
    moves[count] = 0
    return count + int(table != 0)


@compiled
def is_fault(state: Array, move: int) -> bool:
    """Returns whether the move would fail to block a next player who has one card, and may then move."""
    seat, single = state[TURN], move if move else state[TABLE]
    following = (seat + 1) % state[SEATS]
    if not state[MUST_BLOCK] or state[CALLER] >= 0 or bit_count(state[HANDS + following]) != 1:
        return False
    is_higher = highest_bit(state[HANDS + seat]) >> 2 > top_of(single)
    return shape_of(single) == SINGLE and is_higher and not state[PASSED] >> following & 1


@compiled
def stuck_coins(state: Array, hand: int) -> int:
    """Returns what a loser pays for the 2s and fours in this hand."""
    return int(state[TWO_COINS] * bit_count(hand & TWOS) + state[FOUR_COINS] * bit_count(ranks_with(hand, 4)))


@compiled
def owed(state: Array, hand: int) -> int:
    """Returns all that a loser pays for being left with this hand."""
    return stuck_coins(state, hand) + int(state[FROZEN_COINS] if bit_count(hand) == HAND_SIZE else bit_count(hand))


@compiled
def cut_price(state: Array) -> int:
    """Returns what a cut of the set on the table would be worth."""
    if state[CUT]:
        return 2 * int(state[CUT])
    return int(state[CUT_COINS]) * (2 if shape_of(state[TABLE]) == PAIR else 1)


@compiled
def _pay_for_cut(state: Array) -> None:
    pay(state, state[CUT_PAYER], state[OWNER], state[CUT])
    state[CUT] = 0


@compiled
def _end(state: Array, move: int) -> None:
    """Ends the deal after the mover has gone out or blocked a sâm."""
    seat, caller = state[TURN], state[CALLER]
    is_block = caller >= 0 and caller != seat
    is_foul = is_twos(move) and not is_block
    _pay_for_cut(state)
    state[OVER], state[WINNER] = 1 if caller >= 0 or is_foul else SETTLED, -1 if is_foul else seat
    for other in range(state[SEATS]):
        if is_block:
            pay(state, caller, other if state[BLOCK_PAYS_EACH] else seat, SAM_COINS * int(other != caller))
        elif state[OVER] != SETTLED:
            pay(state, other, seat, -SAM_COINS if is_foul else SAM_COINS)
        else:
            pay(state, state[AT_FAULT] if state[AT_FAULT] >= 0 else other, seat, owed(state, int(state[HANDS + other])))


@compiled
def _pass(state: Array) -> None:
    seat, shape = state[TURN], shape_of(state[TABLE])
    state[PASSED] |= 1 << seat
    state[PASSES + seat] += 1
    if shape <= PAIR:
        field = (PASSED_SINGLE if shape == SINGLE else PASSED_PAIR) + seat
        state[field] = max(state[field], TWO + 1 - top_of(state[TABLE]))


@compiled
def _play(state: Array, move: int) -> None:
    seat = state[TURN]
    state[HANDS + seat] &= ~move
    state[PLAYED + seat] |= move & DECK
    if not state[TABLE]:
        state[LAST_LED + seat] = move
    elif state[CALLER] < 0 and cuts(state, move):
        state[CUT], state[CUT_PAYER] = cut_price(state), state[OWNER]
    state[TABLE], state[OWNER] = move, seat
    if not state[HANDS + seat] or (state[CALLER] >= 0 and state[CALLER] != seat):
        _end(state, move)


@compiled
def apply(state: Array, move: int) -> None:
    """Makes the mover's move, and passes the turn on."""
    seat = state[TURN]
    if move == CALL:
        state[TO_ASK], state[CALLER] = 0, seat
        return
    if state[TO_ASK]:
        state[TO_ASK], state[TURN] = state[TO_ASK] - 1, (seat + 1) % state[SEATS]
        return
    at_fault = seat if is_fault(state, move) else -1
    if move:
        _play(state, move)
    else:
        _pass(state)
    if state[OVER]:
        return
    state[AT_FAULT], state[TURN] = at_fault, next_of((1 << state[SEATS]) - 1 & ~state[PASSED], seat)
    if state[TURN] == state[OWNER]:
        _pay_for_cut(state)
        state[TABLE] = state[PASSED] = 0


@compiled
def replay(state: Array, moves: Array) -> None:
    """Makes a view's past moves, so that the state remembers who played and passed on what."""
    for move in moves:
        apply(state, move)


@compiled
def outcomes(states: Array, happened: Array) -> None:
    """Marks each seat's outcomes: winning, being frozen, being stuck with a 2 or a four, and paying đền."""
    for index in range(len(states)):
        state = states[index]
        for seat in range(state[SEATS]):
            row, hand, settled = happened[index, seat], int(state[HANDS + seat]), state[OVER] == SETTLED
            row[0], row[1] = state[WINNER] == seat, settled and bit_count(hand) == HAND_SIZE
            row[2], row[3] = settled and stuck_coins(state, hand) > 0, settled and state[AT_FAULT] == seat


@compiled
def play_at_random(states: Array, seed: int, scratch: Array) -> int:
    """Finishes each deal with random moves, but no call, and returns how many it made."""
    made = 0
    for state in states:
        while not state[OVER]:
            seed = seed * 6364136223846793005 + 1442695040888963407
            apply(state, 0 if state[TO_ASK] else scratch[(seed >> 40 & 0xFFFF) * legal(state, scratch) >> 16])
            made += 1
    return made
