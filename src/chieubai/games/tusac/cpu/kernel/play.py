"""This module plays the rules of Tứ Sắc on a kernel's states. It checks nothing: a test holds it to the referee.

A move is a card to discard, TAKE plus a shape, OUT or PASS. The seats that could claim a card are asked in turn.
"""

from chieubai.engine.kernel_helpers import COINS, OVER, OWN_FIELDS, SEATS, TURN, Array, compiled, lowest_bit
from chieubai.games.tusac.cards import HAND_SIZE
from chieubai.games.tusac.cpu.kernel.tables import (
    BEST,
    COUNT,
    FAMILY,
    HELD,
    PART,
    PLACE,
    RUBBISH,
    SOLDIERS_LENH,
    TAKEABLE_SHAPES,
    UNIT,
)
from chieubai.games.tusac.deal import LEFT_UNTURNED
from chieubai.games.tusac.groups import GOING_OUT_COINS, GOING_OUT_LENH, KHUI_LENH, MIXED_LENH, QUAN_LENH, THREE_LENH
from chieubai.games.tusac.rules import RULEBOOK

# One field each. TO_ASK has a bit for each seat. The claim is the best made so far.
(OFFER, HOW, SOURCE, NEAR, TO_ASK, CLAIM, CLAIMANT, CLAIM_RANK, STOCK_LEFT) = range(OWN_FIELDS, OWN_FIELDS + 9)
MUST_KHUI, MUST_THREE, LOCKS, DEAR_SOLDIERS, DOUBLE, MINIMUM = range(STOCK_LEFT + 1, STOCK_LEFT + 7)
# One field for each seat.
SIZE, LOOSE, LAID_LENH, LAID_DOUBLE, TAKES, DRAWS, HANDS = range(MINIMUM + 1, MINIMUM + 29, 4)
SHOWING = HANDS + 4 * 9
# For each seat and card: 0, or one more than the seat's draws when it last let that card go by, or threw it away.
LET_GO = SHOWING + 28
THREW = LET_GO + 4 * 28
STOCK = THREW + 4 * 28
"""The top card comes last."""
FIELDS = STOCK + 112

TAKE, OUT, PASS = 32, 62, 63
DISCARDED, TURNED, PASSED_ON = range(3)
DOUBLE_FOUR, DOUBLE_OFF = (RULEBOOK.place_of("double", value) for value in ("four", "off"))
THREE, KHUI = 2, 3
MOST_MOVES = 32


@compiled
def cards_of(state: Array, seat: int, family: int) -> int:
    """Returns the seat's cards of one family, as an index into the lookup tables."""
    return state[HANDS + 9 * seat + family]


@compiled
def copies(state: Array, seat: int, card: int) -> int:
    """Returns how many copies of the card the seat holds."""
    return COUNT[cards_of(state, seat, FAMILY[card]), PLACE[card]]


@compiled
def rubbish(state: Array, family: int, cards: int) -> int:
    """Returns how many of a family's cards fit in no group."""
    return RUBBISH[state[LOCKS], family >> 2, cards]


@compiled
def held_lenh(state: Array, family: int, cards: int) -> int:
    """Returns the lệnh of a family's cards, at their best."""
    return BEST[state[LOCKS], state[DEAR_SOLDIERS], family >> 2, cards] & 63


@compiled
def part(card: int, shape: int) -> int:
    """Returns the cards from the hand that make a group of that shape with the card."""
    return PART[FAMILY[card] >> 2, PLACE[card], shape]


@compiled
def takeable_shapes(state: Array, cards: int, card: int) -> int:
    """Returns a bit for each shape in which these cards of its family could take the card."""
    return TAKEABLE_SHAPES[state[LOCKS], FAMILY[card] >> 2, cards, PLACE[card]]


@compiled
def part_size(shape: int) -> int:
    return shape if shape < 4 else 3 if shape == 7 else 2


@compiled
def taken_lenh(state: Array, card: int, shape: int) -> int:
    """Returns the lệnh of the group that a take of that shape lays."""
    if shape >= 4:
        return SOLDIERS_LENH[state[DEAR_SOLDIERS]] if shape == 7 else MIXED_LENH
    if shape == KHUI:
        return KHUI_LENH
    return shape + 1 if card < 4 else THREE_LENH if shape == THREE else 0


@compiled
def change(state: Array, seat: int, family: int, by: int, size: int) -> None:
    """Adds `by` to one of a seat's families and `size` to its number of cards, and updates its rubbish."""
    cards = cards_of(state, seat, family)
    state[HANDS + 9 * seat + family] = cards + by
    state[LOOSE + seat] += rubbish(state, family, cards + by) - rubbish(state, family, cards)
    state[SIZE + seat] += size


@compiled
def worth(state: Array, lenh: int, doubled: bool) -> int:
    """Returns what each rival would pay for so many lệnh, if there were no minimum."""
    return (1 + doubled) * (lenh + GOING_OUT_LENH) + GOING_OUT_COINS if state[LOCKS] else (1 + doubled) * lenh


@compiled
def payment(state: Array, lenh: int, doubled: bool) -> int:
    """Returns what each rival pays for so many lệnh: nothing, below the minimum."""
    return 0 if lenh < state[MINIMUM] else worth(state, lenh, doubled)


@compiled
def _pays(state: Array, seat: int, card: int, shape: int) -> int:
    """Returns what a complete hand is paid, after a take of that shape if there is a card. It doubles if that pays."""
    lenh, doubled, cheapest_quan = state[LAID_LENH + seat], state[LAID_DOUBLE + seat] != 0, 99
    if card >= 0:
        lenh += taken_lenh(state, card, shape)
        doubled |= shape == KHUI and state[DOUBLE] == DOUBLE_FOUR
    for family in range(9):
        cards = cards_of(state, seat, family) - (part(card, shape) if card >= 0 and FAMILY[card] == family else 0)
        lenh += held_lenh(state, family, cards)
        with_quan = HELD[state[LOCKS], state[DEAR_SOLDIERS], family >> 2, cards, 1]
        if with_quan >= 0 and state[DOUBLE] != DOUBLE_OFF:
            cheapest_quan = min(cheapest_quan, held_lenh(state, family, cards) - with_quan)
    return max(payment(state, lenh, doubled), payment(state, lenh - cheapest_quan, True))


@compiled
def winnings(state: Array, seat: int, card: int) -> int:
    """Returns what each rival pays if the seat goes out on this card, or with -1 on its hand alone. 0 if it can't."""
    if card < 0:
        return 0 if state[LOOSE + seat] else _pays(state, seat, -1, 0)
    family, best = FAMILY[card], 0
    cards = cards_of(state, seat, family)
    shapes = takeable_shapes(state, cards, card) if state[LOOSE + seat] == rubbish(state, family, cards) else 0
    for shape in range(8 if shapes else 0):
        if shapes >> shape & 1 and not rubbish(state, family, cards - part(card, shape)):
            best = max(best, _pays(state, seat, card, shape))
    return best


@compiled
def _leaves_a_discard(state: Array, seat: int, shape: int) -> bool:
    locked = 0
    for card in range(28 if state[LOCKS] else 0):
        locked += 3 * (copies(state, seat, card) == 3 and not (shape == KHUI and card == state[OFFER]))
    return bool(state[SIZE + seat] - part_size(shape) > locked)


@compiled
def _open_shapes(state: Array, seat: int) -> int:
    """Returns a bit for each shape that this seat's place at the table lets it take."""
    if not state[LOCKS]:
        return 0b11111110
    if state[HOW] == TURNED and state[OFFER] < 4:
        return 0b11001 if seat == state[NEAR] else 0b1000
    return 0b11111110 if seat == state[NEAR] else 0b1100


@compiled
def _is_waiting(state: Array, seat: int) -> bool:
    """Returns whether some card would let the seat go out. With 20 cards, one family must hold all the rubbish."""
    for card in range(28 if state[LOOSE + seat] <= 3 else 0):
        if winnings(state, seat, card) > 0:
            return True
    return False


@compiled
def _claims(state: Array, seat: int, moves: Array) -> int:
    """Lists the seat's answers to the offered card, and returns how many. With 0 it isn't asked."""
    card = state[OFFER]
    family = FAMILY[card]
    cards = cards_of(state, seat, family)
    shapes = takeable_shapes(state, cards, card)
    if not shapes:
        return 0
    goes_out, before = winnings(state, seat, card) > 0, rubbish(state, family, cards)
    moves[0] = OUT
    count, bound = int(goes_out), False
    shapes &= _open_shapes(state, seat)
    while shapes:
        shape = lowest_bit(shapes)
        shapes &= shapes - 1
        more = rubbish(state, family, cards - part(card, shape)) - before
        completes = goes_out and state[LOOSE + seat] + more == 0
        if (state[LOCKS] and more > 0) or (
            state[MINIMUM] and not completes and not _leaves_a_discard(state, seat, shape)
        ):
            continue
        if shape == KHUI and state[MUST_KHUI]:
            moves[int(goes_out)] = TAKE + shape
            return int(goes_out) + (not completes)
        bound |= state[LOCKS] != 0 and (shape == KHUI or (state[HOW] == TURNED and card < 4))
        bound |= shape == THREE and state[MUST_THREE] != 0 and not _is_waiting(state, seat)
        moves[count] = TAKE + shape
        count += not completes
    moves[count] = PASS
    return count + (count > 0 and not bound)


@compiled
def rubbish_change(state: Array, seat: int, card: int) -> int:
    """Returns how the hand's rubbish would change without the card."""
    cards = cards_of(state, seat, FAMILY[card])
    return rubbish(state, FAMILY[card], cards - UNIT[card]) - rubbish(state, FAMILY[card], cards)


@compiled
def legal(state: Array, moves: Array) -> int:
    """Lists the mover's legal moves, and returns how many. Going out comes first, if it is open."""
    seat = state[TURN]
    if state[OFFER] >= 0:
        return _claims(state, seat, moves)
    moves[0] = OUT
    count = int(winnings(state, seat, -1) > 0)
    short = not state[LOOSE + seat] and not count
    for card in range(28):
        held = copies(state, seat, card)
        moves[count] = card
        count += held > 0 and (not state[LOCKS] or (held < 3 and (short or rubbish_change(state, seat, card) < 0)))
    return count


@compiled
def _go_out(state: Array, seat: int, card: int) -> None:
    amount = winnings(state, seat, card)
    for other in range(state[SEATS]):
        state[COINS + other] += amount * (state[SEATS] - 1) if other == seat else -amount
    state[OVER] = 1


@compiled
def outcomes(states: Array, happened: Array) -> None:
    """Marks each seat's outcomes: going out, and discarding the card that the winner goes out on."""
    for index in range(len(states)):
        state = states[index]
        for seat in range(state[SEATS]):
            fed = state[OFFER] >= 0 and state[HOW] == DISCARDED and state[SOURCE] == seat
            happened[index, seat, 0], happened[index, seat, 1] = (
                state[COINS + seat] > 0,
                fed and state[COINS + seat] < 0,
            )


@compiled
def open_offer(state: Array, card: int, how: int, source: int) -> None:
    """Puts a card on offer, and sets which seats are to be asked."""
    state[OFFER], state[HOW], state[SOURCE], state[CLAIM_RANK] = card, how, source, 99
    state[NEAR] = source if how == TURNED else (source + 1) % state[SEATS]
    everyone = (1 << state[SEATS]) - 1
    state[TO_ASK] = everyone if how == TURNED else everyone ^ 1 << source if how == DISCARDED else 1 << state[NEAR]


@compiled
def record_unclaimed(state: Array) -> None:
    """Records that the seats which could have claimed the offered card let it go by."""
    for seat in range(state[SEATS]):
        if seat != state[SOURCE] or state[HOW] != DISCARDED:
            state[LET_GO + 28 * seat + state[OFFER]] = state[DRAWS + seat] + 1


@compiled
def _award(state: Array) -> None:
    """Gives the offered card to the best claim."""
    seat, card, shape = state[CLAIMANT], state[OFFER], state[CLAIM] - TAKE
    if state[CLAIM] == OUT:
        _go_out(state, seat, card)
        return
    change(state, seat, FAMILY[card], -part(card, shape), -part_size(shape))
    for other in range(28):
        state[SHOWING + other] += COUNT[part(card, shape), PLACE[other]] * (FAMILY[other] == FAMILY[card])
    state[LAID_LENH + seat] += taken_lenh(state, card, shape)
    state[LAID_DOUBLE + seat] |= shape == KHUI and state[DOUBLE] == DOUBLE_FOUR
    state[TAKES + seat] += 1
    state[TURN], state[OFFER] = seat, -1


@compiled
def _close_offer(state: Array) -> None:
    """Moves on once every seat has answered: to the best claim, to a second offer, or to the stock."""
    seat = state[NEAR]
    if state[CLAIM_RANK] < 99:
        _award(state)
    elif state[HOW] == TURNED:
        open_offer(state, state[OFFER], PASSED_ON, seat)
    elif state[STOCK_LEFT] <= LEFT_UNTURNED * state[LOCKS]:
        state[OVER] = 1
    else:
        record_unclaimed(state)
        state[STOCK_LEFT] -= 1
        card = state[STOCK + state[STOCK_LEFT]]
        if state[LOCKS]:
            state[SHOWING + card] += 1
            open_offer(state, card, TURNED, seat)
        else:
            change(state, seat, FAMILY[card], UNIT[card], 1)
            state[DRAWS + seat] += 1
            state[TURN], state[OFFER] = seat, -1


@compiled
def _rank(state: Array, move: int) -> int:
    """Returns a claim's priority. The lowest wins."""
    shape = move - TAKE
    if move == OUT:
        return 0
    if state[LOCKS]:
        return 4 - shape if shape < 4 else 4
    return 2 if shape >= 4 and state[OFFER] < 24 else 1


@compiled
def apply(state: Array, move: int, scratch: Array) -> None:
    """Makes the mover's move, and passes the turn on."""
    seat = state[TURN]
    if state[OFFER] >= 0:
        state[TO_ASK] &= ~(1 << seat)
        rank = 4 * _rank(state, move) + (seat - state[NEAR]) % state[SEATS]
        if move != PASS and rank < state[CLAIM_RANK]:
            state[CLAIM], state[CLAIMANT], state[CLAIM_RANK] = move, seat, rank
    elif move == OUT:
        _go_out(state, seat, -1)
    else:
        change(state, seat, FAMILY[move], -UNIT[move], -1)
        state[SHOWING + move] += 1
        state[THREW + 28 * seat + move] = state[DRAWS + seat] + 1
        open_offer(state, move, DISCARDED, seat)
    while state[OFFER] >= 0 and not state[OVER]:
        if not state[TO_ASK]:
            _close_offer(state)
            continue
        state[TURN] = lowest_bit(state[TO_ASK])
        if _claims(state, state[TURN], scratch):
            return
        state[TO_ASK] &= state[TO_ASK] - 1


@compiled
def sensible_moves(state: Array, moves: Array) -> int:
    """Lists just going out if that is open, and otherwise the legal moves less discards that wreck a group."""
    count, seat = legal(state, moves), state[TURN]
    if moves[0] == OUT:
        return 1
    if state[OFFER] >= 0 or state[MINIMUM]:
        return count
    least, kept = 9, 0
    for index in range(count):
        least = min(least, rubbish_change(state, seat, moves[index]))
    for index in range(count):
        moves[kept] = moves[index]
        kept += rubbish_change(state, seat, moves[index]) <= least + 1
    return kept


@compiled
def list_moves(states: Array, moves: Array, starts: Array, every: bool) -> int:
    """Implements `Kernel.list_moves`."""
    starts[0] = 0
    for index in range(len(states)):
        state, first = states[index], starts[index]
        if first + MOST_MOVES > len(moves):
            return index
        starts[index + 1] = first + (legal(state, moves[first:]) if every else sensible_moves(state, moves[first:]))
    return len(states)


@compiled
def skip_forced(state: Array, scratch: Array) -> None:
    """Makes moves for as long as the mover has only one sensible move."""
    while not state[OVER] and sensible_moves(state, scratch) == 1:
        apply(state, scratch[0], scratch)


@compiled
def step(states: Array, moves: Array, scratch: Array) -> None:
    """Makes each state's move, and then any that are forced."""
    for index in range(len(states)):
        apply(states[index], moves[index], scratch)
        skip_forced(states[index], scratch)


@compiled
def deal(states: Array, decks: Array, scratch: Array, skip: bool) -> None:
    """Deals each deck: the hands come off its front, seat by seat. TURN must be the dealer."""
    for index in range(len(states)):
        state, deck, dealt = states[index], decks[index], 0
        for seat in range(state[SEATS]):
            for _ in range(HAND_SIZE + (seat == state[TURN])):
                change(state, seat, FAMILY[deck[dealt]], UNIT[deck[dealt]], 1)
                dealt += 1
            for card in range(28):
                if copies(state, seat, card) == 4:
                    change(state, seat, FAMILY[card], -4 * UNIT[card], -4)
                    state[SHOWING + card] = 4
                    state[LAID_LENH + seat] += QUAN_LENH
                    state[LAID_DOUBLE + seat] = state[DOUBLE] != DOUBLE_OFF
        state[STOCK_LEFT] = 112 - dealt
        for place in range(112 - dealt):
            state[STOCK + place] = deck[111 - place]
        if skip:
            skip_forced(state, scratch)


@compiled
def play_at_random(states: Array, seed: int, scratch: Array) -> int:
    """Finishes each deal with random moves, and returns how many it made."""
    made = 0
    for state in states:
        while not state[OVER]:
            seed = seed * 6364136223846793005 + 1442695040888963407
            apply(state, scratch[(seed >> 40 & 0xFFFF) * legal(state, scratch) >> 16], scratch)
            made += 1
    return made
