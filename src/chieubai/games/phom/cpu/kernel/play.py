"""This module plays the rules of Phỏm on a kernel's states. It checks nothing: a test holds it to the referee.

A move holds its cards as a mask, then the number of the meld that a card is sent to, and then its verb.
"""

from chieubai.core.deck import DECK
from chieubai.engine.kernel_helpers import OVER, OWN_FIELDS, SEATS, TURN, Array, bit_count, compiled, pay
from chieubai.games.phom.cpu.kernel import melding as m
from chieubai.games.phom.legal_moves import MOST_TAKES
from chieubai.games.phom.payments import CHOT_COINS, MOM_COINS, OUT_COINS, STAKE
from chieubai.games.phom.rules import RULEBOOK

# The rules, in one field each. TAKE_PRICES has three: those of a player's first, second and third take.
CHOT_STOCK, DEN, TRON_COINS, MAY_SEND, TAKE_PRICES = range(OWN_FIELDS, OWN_FIELDS + 5)
# One field each. LIABLE is the seat that owes for an ù because of a chốt, and PAID_DEN the one that did pay, or -1.
# SENT_TO_OTHERS has a bit for each seat.
OFFERED, STOCK_LEFT, LIABLE, SENT_TO_OTHERS, MELD_COUNT, WINNER, PAID_DEN = range(TAKE_PRICES + 3, TAKE_PRICES + 10)
# One field for each seat. LAYING_ORDER counts from 1, and is 0 before the seat's first laying turn. LAID is the cards
# in its melds: RUNS are those of them in runs, and FOURTHS the cards that its threes of a rank lack.
HANDS, TAKEN, LAYING_ORDER, LAID, RUNS, FOURTHS, THREW, LAST_THROWN, DECLINED = range(PAID_DEN + 1, PAID_DEN + 37, 4)
MOST_MELDS = 12
MELDS = DECLINED + 4
OWNERS = MELDS + MOST_MELDS
STOCK = OWNERS + MOST_MELDS
"""Each card is a mask, and the top card comes last."""
FIELDS = STOCK + 15

MELD_SHIFT, VERB_SHIFT = 52, 56
DRAW, TAKE, DISCARD, LAY, SEND, OUT = (verb << VERB_SHIFT for verb in range(1, 7))
VERB = 7 << VERB_SHIFT
MOST_MOVES = 80

DEN_LATEST, DEN_FIRST = (RULEBOOK.place_of("den", value) for value in ("latest", "first"))


@compiled
def hand_of(state: Array, seat: int) -> int:
    return int(state[HANDS + seat])


@compiled
def taken_in_hand(state: Array, seat: int) -> int:
    """Returns the cards that the seat has taken and not yet laid."""
    return int(state[HANDS + seat] & state[TAKEN + seat])


@compiled
def takes(state: Array, seat: int) -> int:
    return bit_count(state[TAKEN + seat])


@compiled
def seat_after(state: Array, seat: int, steps: int) -> int:
    return int((seat + steps) % state[SEATS])


@compiled
def of_all_seats(state: Array, field: int) -> int:
    """Returns the union of every seat's mask in that field."""
    return int(state[field] | state[field + 1] | state[field + 2] | state[field + 3])


@compiled
def showing(state: Array) -> int:
    """Returns the cards that lie face up."""
    return of_all_seats(state, THREW) | of_all_seats(state, TAKEN) | of_all_seats(state, LAID)


@compiled
def is_laying(state: Array) -> bool:
    """Returns whether the mover has drawn or taken, and this is a laying turn."""
    return state[OFFERED] == 0 and state[STOCK_LEFT] < state[SEATS]


@compiled
def take_price(state: Array, taker: int) -> int:
    """Returns what the seat would be paid for a take before the next draw."""
    if state[STOCK_LEFT] <= state[CHOT_STOCK]:
        return CHOT_COINS
    return int(state[TAKE_PRICES + min(takes(state, taker), MOST_TAKES - 1)])


@compiled
def can_take(state: Array, seat: int, card: int, scratch: Array) -> bool:
    """Returns whether the seat's hand could take this card."""
    hand = hand_of(state, seat)
    if not card & m.completers(hand):
        return False
    return m.list_arrangements(hand | card, taken_in_hand(state, seat) | card, scratch) > 0


@compiled
def out_coins(state: Array, scratch: Array) -> int:
    """Returns what each rival would owe if the mover went out now, or 0 if the mover can't."""
    seat = state[TURN]
    left = bit_count(m.unmelded(hand_of(state, seat), taken_in_hand(state, seat), scratch))
    if left > 1:
        return 0
    return OUT_COINS if left or state[SENT_TO_OTHERS] >> seat & 1 else int(state[TRON_COINS])


@compiled
def may_discard(state: Array, card: int, scratch: Array) -> bool:
    """Returns whether the mover, who has drawn or taken, may discard this card."""
    seat = state[TURN]
    rest, taken = hand_of(state, seat) ^ card, taken_in_hand(state, seat)
    if not rest or card & taken or takes(state, seat) == MOST_TAKES:
        return False
    if is_laying(state):
        return not taken and not m.in_any_meld(rest)
    return not taken or m.list_arrangements(rest, taken, scratch) > 0


@compiled
def legal(state: Array, moves: Array, scratch: Array) -> int:
    """Lists every legal move, and returns how many there are."""
    seat = state[TURN]
    hand, taken = hand_of(state, seat), taken_in_hand(state, seat)
    if state[OFFERED]:
        moves[0], moves[1] = DRAW, TAKE
        return 1 + int(can_take(state, seat, int(state[OFFERED]), scratch))
    moves[0], count = OUT, int(out_coins(state, scratch) > 0)
    if is_laying(state):
        first = count
        for index in range(first, first + m.list_melds(hand, taken, moves[first:])):
            meld = int(moves[index])
            if m.list_arrangements(hand ^ meld, taken & ~meld, scratch):
                moves[count], count = LAY | meld, count + 1
        for number in range(state[MELD_COUNT] if state[MAY_SEND] and state[LAID + seat] and not taken else 0):
            fitting = hand & m.extenders(int(state[MELDS + number]))
            while fitting:
                moves[count], count = SEND | number << MELD_SHIFT | fitting & -fitting, count + 1
                fitting &= fitting - 1
    while hand:
        if may_discard(state, hand & -hand, scratch):
            moves[count], count = DISCARD | hand & -hand, count + 1
        hand &= hand - 1
    return count


@compiled
def apply(state: Array, move: int, scratch: Array) -> None:
    """Makes the move for the seat whose turn it is."""
    seat, verb, cards = state[TURN], move & VERB, move & DECK
    state[HANDS + seat] &= ~cards
    if verb in (DRAW, TAKE):
        _gain_card(state, verb == TAKE)
    elif verb == DISCARD:
        state[THREW + seat] |= cards
        state[LAST_THROWN + seat] = cards
        if state[STOCK_LEFT]:
            state[OFFERED], state[TURN] = cards, seat_after(state, seat, 1)
        else:
            _count_hands(state)
    elif verb == LAY:
        state[OWNERS + state[MELD_COUNT]] = seat
        state[MELD_COUNT] += 1
        _add_to_meld(state, state[MELD_COUNT] - 1, cards)
    elif verb == SEND:
        number = move >> MELD_SHIFT & 15
        state[SENT_TO_OTHERS] |= int(state[OWNERS + number] != seat) << seat
        _add_to_meld(state, number, cards)
    else:
        _go_out(state, out_coins(state, scratch))


@compiled
def _gain_card(state: Array, by_taking: bool) -> None:
    seat, offered = state[TURN], state[OFFERED]
    if by_taking:
        pay(state, seat_after(state, seat, -1), seat, take_price(state, seat))
        is_chot = state[STOCK_LEFT] <= state[CHOT_STOCK]
        if is_chot and (state[DEN] == DEN_LATEST or (state[DEN] == DEN_FIRST and state[LIABLE] < 0)):
            state[LIABLE] = seat
        state[TAKEN + seat] |= offered
        state[HANDS + seat] |= offered
    else:
        state[STOCK_LEFT] -= 1
        state[DECLINED + seat] |= offered
        state[HANDS + seat] |= state[STOCK + state[STOCK_LEFT]]
    state[OFFERED] = 0
    if is_laying(state) and not state[LAYING_ORDER + seat]:
        latest = 0
        for other in range(state[SEATS]):
            latest = max(latest, state[LAYING_ORDER + other])
        state[LAYING_ORDER + seat] = latest + 1


@compiled
def _add_to_meld(state: Array, number: int, cards: int) -> None:
    state[MELDS + number] |= cards
    meld, owner = int(state[MELDS + number]), state[OWNERS + number]
    state[LAID + owner] |= cards
    if m.is_run(meld):
        state[RUNS + owner] |= cards
    else:
        state[FOURTHS + owner] = state[FOURTHS + owner] & ~cards | m.extenders(meld)


@compiled
def _go_out(state: Array, coins: int) -> None:
    seat, den = state[TURN], state[LIABLE]
    if takes(state, seat) == MOST_TAKES:
        den = seat_after(state, seat, -1)
    state[OVER], state[WINNER], state[PAID_DEN] = 1, seat, -1 if den == seat else den
    for other in range(state[SEATS]):
        if other != seat:
            pay(state, state[PAID_DEN] if state[PAID_DEN] >= 0 else other, seat, coins)


@compiled
def _standing(state: Array, seat: int) -> int:
    """Returns a number that is lower for a better place."""
    return 8 * (m.points(hand_of(state, seat)) if state[LAID + seat] else 999) + int(state[LAYING_ORDER + seat])


@compiled
def _count_hands(state: Array) -> None:
    winner = 0
    for seat in range(state[SEATS]):
        if _standing(state, seat) < _standing(state, winner):
            winner = seat
    for seat in range(state[SEATS]):
        ahead = 0
        for other in range(state[SEATS]):
            ahead += int(_standing(state, other) < _standing(state, seat))
        if ahead:
            pay(state, seat, winner, ahead * STAKE if state[LAID + seat] else MOM_COINS)
    state[OVER], state[WINNER] = 2, winner


@compiled
def outcomes(states: Array, happened: Array) -> None:
    """Implements `Kernel.outcomes`: winning, ending móm, and paying đền. OVER is 2 if the hands were counted."""
    for index in range(len(states)):
        state = states[index]
        for seat in range(state[SEATS] if state[OVER] else 0):
            happened[index, seat, 0] = state[WINNER] == seat
            happened[index, seat, 1] = state[OVER] == 2 and state[LAID + seat] == 0
            happened[index, seat, 2] = state[PAID_DEN] == seat


@compiled
def play_at_random(states: Array, seed: int, moves: Array, scratch: Array) -> int:
    """Finishes each deal with random moves, and returns how many it made."""
    made = 0
    for state in states:
        while not state[OVER]:
            seed = seed * 6364136223846793005 + 1442695040888963407
            apply(state, moves[(seed >> 40 & 0xFFFF) * legal(state, moves, scratch) >> 16], scratch)
            made += 1
    return made
