"""This module plays the rules of Tiến lên on a kernel's states. It checks nothing: a test holds it to the referee.

A move is one integer: its cards, then its kind and its length in ranks. A pass is 0.
"""

from chieubai.climbing.cards import DECK, RED, SPADES, TWO, TWOS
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
    lowest_bit,
    next_of,
    pay,
)
from chieubai.games.tienlen.payments import BLACK_TWO, EACH_CARD, LAST_PLACE, RED_TWO, THIRD_PLACE
from chieubai.games.tienlen.rules import HAND_SIZE, RULEBOOK
from chieubai.games.tienlen.sets import Bomb

# One field each. PLAYING, PASSED and FROZEN have a bit for each seat.
(PLAYING, PASSED, FROZEN, TABLE, UNDER, OWNER, FIRST_TO_ANSWER, MUST_HOLD, STACK, LAST_CUT, OUTS, FOULS, BLAMED) = (
    range(OWN_FIELDS, OWN_FIELDS + 13)
)
# The first two hold the place of their value in the rulebook, and the rest are flags.
SCORING, LATE_CUT, REFUND, LAST_TWO, MUST_BLOCK, NORTHERN = range(BLAMED + 1, BLAMED + 7)
# One field for each seat. A foul is ending on 2s. From PLAYED on, they only remember the play, for the net.
(HANDS, PLACE, FOUL_ORDER, FOUL_CARDS, PLAYED, PASSED_SINGLE, PASSED_PAIR, LAST_LED, PASSES, SKIPPED) = range(
    NORTHERN + 1, NORTHERN + 41, 4
)
FIELDS = SKIPPED + 3 * 4

SINGLE, PAIR, TRIPLE, FOUR, STRAIGHT, PAIRS = range(1, 7)
BY_PLACES, BY_COUNT = (RULEBOOK.place_of("scoring", value) for value in ("places", "count"))
NEVER_LATE, ANY_BOMB_LATE = (RULEBOOK.place_of("late_cut", value) for value in ("off", "any"))
_THREE_PAIRS, _FOUR, _FOUR_PAIRS = Bomb.THREE_PAIRS, Bomb.FOUR, Bomb.FOUR_PAIRS  # numba can't look inside a class
MOST_MOVES = 128


@compiled
def make(cards: int, kind: int, length: int) -> int:
    """Packs a set into a move."""
    return cards | kind << 52 | length << 56


@compiled
def kind_of(move: int) -> int:
    return move >> 52 & 15


@compiled
def top_of(move: int) -> int:
    """Returns the move's highest card."""
    return highest_bit(move & DECK)


@compiled
def bomb(move: int) -> int:
    """Returns what the move is worth as a bomb, or 0 if it isn't one."""
    kind, length = kind_of(move), move >> 56
    if kind == PAIRS:
        return _THREE_PAIRS if length == 3 else _FOUR_PAIRS if length == 4 else 0
    return _FOUR if kind == FOUR else 0


@compiled
def twos_worth(cards: int) -> int:
    """Returns the coins that the 2s among these cards cost when they are cut or stuck."""
    return BLACK_TWO * bit_count(cards & TWOS & ~RED) + RED_TWO * bit_count(cards & TWOS & RED)


@compiled
def cuts(move: int, table: int, northern: int) -> bool:
    """Returns whether the move is a bomb that cuts the set on the table."""
    mine, theirs = bomb(move), bomb(table)
    if not mine or not table:
        return False
    if theirs:
        return mine > theirs or (mine == theirs and top_of(move) > top_of(table))
    cuts_a_pair = mine >= _FOUR and not northern
    return table & TWOS != 0 and (kind_of(table) == SINGLE or (kind_of(table) == PAIR and cuts_a_pair))


@compiled
def beats(move: int, table: int, northern: int) -> bool:
    """Returns whether the move may be played on the set on the table."""
    if move >> 52 != table >> 52:
        return cuts(move, table, northern)
    top, to_beat, kind = top_of(move), top_of(table), kind_of(move)
    if northern and not move & TWOS and kind != TRIPLE and kind != FOUR:
        return top > to_beat and (top ^ to_beat) & (2 if kind == PAIR else 3) == 0
    return top > to_beat


@compiled
def least_late_bomb(state: Array) -> int:
    """Returns the least bomb that a seat may play after it has passed."""
    if state[LATE_CUT] == NEVER_LATE:
        return _FOUR_PAIRS + 1
    return _THREE_PAIRS if state[LATE_CUT] == ANY_BOMB_LATE else _FOUR_PAIRS


@compiled
def run_starts(cards: int, width: int) -> int:
    """Returns the spade of each rank from which three singles run, or with a width of 2, three pairs."""
    ranks = ranks_with(cards & ~TWOS, width)
    return ranks & ranks >> 4 & ranks >> 8


@compiled
def _add_if_legal(state: Array, move: int, moves: Array, count: int) -> int:
    """Appends the move to `moves` if the mover may make it, and returns the new count."""
    table = state[TABLE]
    if state[MUST_HOLD] & ~move or (table and not beats(move, table, state[NORTHERN])):
        return count
    if state[PASSED] >> state[TURN] & 1 and bomb(move) < least_late_bomb(state):
        return count
    moves[count] = move
    return count + 1


@compiled
def _add_runs(state: Array, cards: int, width: int, moves: Array, count: int) -> int:
    """Appends the legal straights, or with a width of 2 the runs of pairs, and returns the new count."""
    starts = run_starts(cards, width)
    while starts:
        low, below = lowest_bit(starts) >> 2, 0
        starts &= starts - 1
        for rank in range(low, TWO):
            here = of_rank(cards, rank)
            if bit_count(here) < width:
                break
            tops = here ^ lowest_cards(here, width - 1) if rank >= low + 2 else 0
            while tops:
                run = below | lowest_cards(here, width - 1) | tops & -tops
                count = _add_if_legal(state, make(run, STRAIGHT if width == 1 else PAIRS, rank - low + 1), moves, count)
                tops &= tops - 1
            below |= lowest_cards(here, width)
    return count


@compiled
def legal(state: Array, moves: Array) -> int:
    """Lists one set for each kind, length and top card, with the lowest suits below the top. Returns how many."""
    hand, table, northern = state[HANDS + state[TURN]], state[TABLE], state[NORTHERN]
    wanted, count = kind_of(table), 0
    bombs = not table or table & TWOS != 0 or bomb(table) > 0
    tops = hand
    if table:
        tops = hand >> top_of(table) << top_of(table) & 15 * ranks_with(hand, wanted) if wanted <= FOUR else 0
        tops |= 8 * ranks_with(hand, 4) if bombs else 0
    while tops:
        top = tops & -tops
        tops ^= top
        below = of_rank(hand, lowest_bit(top) >> 2) & top - 1
        for size in range(1 if bombs else wanted, 1 + min(bit_count(below) + 1, 4 if bombs else wanted)):
            others = below & top >> 1 & 5 * SPADES if northern and size == PAIR else lowest_cards(below, size - 1)
            if bit_count(others) == size - 1:
                count = _add_if_legal(state, make(top | others, size, 1), moves, count)
    if not table or wanted == STRAIGHT:
        for suit in range(4 if northern else 1):
            count = _add_runs(state, hand & SPADES << suit if northern else hand, 1, moves, count)
    if not northern and (bombs or wanted == PAIRS):
        count = _add_runs(state, hand, 2, moves, count)
    if table:
        moves[count] = 0
    return count + (table != 0)


@compiled
def _bomb_at(cards: int, index: int, northern: int) -> int:
    """Returns the bomb with that index if the cards hold it. Each rank has three: a four, three pairs, four pairs."""
    low, length = index // 3, (1, 3, 4)[index % 3]
    found = 0
    for rank in range(low, low + length):
        if rank >= TWO or bit_count(of_rank(cards, rank)) < (4 if length == 1 else 2) or (northern and length > 1):
            return 0
        found |= lowest_cards(of_rank(cards, rank), 4 if length == 1 else 2)
    return make(found, FOUR if length == 1 else PAIRS, length)


@compiled
def stuck(hand: int, northern: int) -> int:
    """Returns what a loser pays for the 2s and bombs in this hand. Thirteen cards hold three bombs at most."""
    best = 0
    for i in range(3 * TWO if ranks_with(hand, 4) or run_starts(hand, 2) else 0):
        first = _bomb_at(hand, i, northern)
        for j in range(i, 3 * TWO if first else 0):
            second = _bomb_at(hand & ~first, j, northern)
            best = max(best, bomb(first) + bomb(second))
            for k in range(j, 3 * TWO if second else 0):
                best = max(best, bomb(first) + bomb(second) + bomb(_bomb_at(hand & ~first & ~second, k, northern)))
    return best + twos_worth(hand)


@compiled
def _loses(state: Array, seat: int) -> bool:
    if state[SCORING] != BY_PLACES:
        return bool(state[PLACE + seat] != 1)
    return bool(state[FROZEN] >> seat & 1 if state[FROZEN] else state[PLACE + seat] == state[SEATS])


@compiled
def outcomes(states: Array, happened: Array) -> None:
    """Marks each seat's outcomes: going out first, paying for last place, being frozen, and being stuck."""
    for index in range(len(states)):
        state = states[index]
        for seat in range(state[SEATS]):
            row, loses = happened[index, seat], _loses(state, seat)
            left = state[HANDS + seat] | state[FOUL_CARDS + seat] if loses or state[FOUL_ORDER + seat] else 0
            row[0], row[1] = state[PLACE + seat] == 1, loses and state[SCORING] == BY_PLACES
            row[2], row[3] = state[FROZEN] >> seat & 1, stuck(left, state[NORTHERN]) > 0


@compiled
def _settle(state: Array) -> None:
    """Ends the deal: gives the remaining places, and makes the payments."""
    state[OVER] = 1
    seats, frozen, by_places = state[SEATS], state[FROZEN], state[SCORING] == BY_PLACES
    ranked = seats - bit_count(frozen)
    winner = second = third = -1
    for seat in range(seats):
        if state[FOUL_ORDER + seat]:
            state[PLACE + seat] = ranked + 1 - state[FOUL_ORDER + seat]
        elif state[PLAYING] >> seat & 1:
            state[PLACE + seat] = state[OUTS] + 1
        place = state[PLACE + seat]
        winner, second, third = (
            seat if place == 1 else winner,
            seat if place == 2 else second,
            seat if place == 3 else third,
        )
    for seat in range(seats):
        left = state[HANDS + seat] | state[FOUL_CARDS + seat]
        is_frozen = frozen >> seat & 1
        loses = _loses(state, seat)
        if loses:
            amount = EACH_CARD * bit_count(left) if state[SCORING] == BY_COUNT else LAST_PLACE
            pay(state, seat if state[BLAMED] < 0 else state[BLAMED], winner, amount)
            pay(state, seat, winner, amount * is_frozen)
        if loses or state[FOUL_ORDER + seat]:
            pay(state, seat, winner, stuck(left, state[NORTHERN]))
    if by_places and seats == 4 and ranked >= 2:
        pay(state, winner if ranked == 2 else third if state[BLAMED] < 0 else state[BLAMED], second, THIRD_PLACE)


@compiled
def _missed_block(state: Array, last: int) -> bool:
    """Returns whether the seat before the winner could have played a single that the last card doesn't beat."""
    if kind_of(last) != SINGLE or not state[TABLE] or state[FIRST_TO_ANSWER] != state[TURN]:
        return False
    for card in range(top_of(state[TABLE]) + 1, 52):
        single = make(1 << card, SINGLE, 1)
        playable = state[HANDS + state[OWNER]] >> card & 1 and (
            not state[UNDER] or beats(single, state[UNDER], state[NORTHERN])
        )
        if playable and not beats(last, single, state[NORTHERN]):
            return True
    return False


@compiled
def _go_out(state: Array, move: int) -> None:
    """Takes the mover out of play after its last move, and ends the deal if that settles it."""
    seat = state[TURN]
    state[PLAYING] &= ~(1 << seat)
    if move & TWOS and state[LAST_TWO]:
        state[FOULS] += 1
        state[FOUL_ORDER + seat], state[FOUL_CARDS + seat] = state[FOULS], move & DECK
    else:
        state[OUTS] += 1
        state[PLACE + seat] = state[OUTS]
        if state[OUTS] == 1:
            if state[MUST_BLOCK] and _missed_block(state, move):
                state[BLAMED] = state[OWNER]
            for other in range(state[SEATS]):
                state[FROZEN] |= (bit_count(state[HANDS + other]) == HAND_SIZE) << other
            state[PLAYING] &= ~state[FROZEN]
    if bit_count(state[PLAYING]) <= 1 or (state[OUTS] and state[SCORING] != BY_PLACES):
        _settle(state)


@compiled
def skipped_at(seat: int, move: int) -> int:
    """Returns the field that holds the top cards that a seat passed up, on singles, on pairs or on other sets."""
    return SKIPPED + 3 * seat + min(kind_of(move), TRIPLE) - 1


@compiled
def _record_skipped(state: Array, below: int) -> None:
    table = state[TABLE]
    state[skipped_at(state[TURN], table)] |= (1 << below) - 1 & -2 << top_of(table)


@compiled
def _play(state: Array, move: int) -> None:
    seat, table = state[TURN], state[TABLE]
    state[HANDS + seat] &= ~move
    state[PLAYED + seat] |= move & DECK
    if not table:
        state[LAST_LED + seat] = move
    elif cuts(move, table, state[NORTHERN]):
        if state[REFUND]:
            pay(state, state[OWNER], state[LAST_CUT], state[STACK])
        state[STACK] += twos_worth(table) or bomb(table)
        state[LAST_CUT] = state[OWNER]
        pay(state, state[OWNER], seat, state[STACK])
    else:
        _record_skipped(state, top_of(move) & ~3)
    if not state[HANDS + seat]:
        _go_out(state, move)
    state[PASSED] &= ~(1 << seat)
    state[TABLE], state[UNDER], state[OWNER], state[MUST_HOLD] = move, table, seat, 0
    state[FIRST_TO_ANSWER] = next_of(state[PLAYING] & ~state[PASSED], seat)


@compiled
def _pass(state: Array) -> None:
    seat, kind = state[TURN], kind_of(state[TABLE])
    if not state[PASSED] >> seat & 1:
        state[PASSES + seat] += 1
        _record_skipped(state, 52)
        if kind in (SINGLE, PAIR):
            field = (PASSED_SINGLE if kind == SINGLE else PASSED_PAIR) + seat
            state[field] = max(state[field], 52 - top_of(state[TABLE]))  # how far down the lowest was
    state[PASSED] |= 1 << seat


@compiled
def apply(state: Array, move: int) -> None:
    """Makes the mover's move, and passes the turn on."""
    if move:
        _play(state, move)
    else:
        _pass(state)
    if state[OVER]:
        return
    best = make(15 << 44, FOUR, 1) if state[NORTHERN] else make(0xCCCC << 32, PAIRS, 4)
    second_chance = bomb(best) >= least_late_bomb(state) and cuts(best, state[TABLE], state[NORTHERN])
    asked = state[PLAYING] if second_chance else state[PLAYING] & ~state[PASSED]
    state[TURN] = next_of(asked | 1 << state[OWNER], state[TURN])
    if state[TURN] == state[OWNER]:
        state[TURN] = next_of(state[PLAYING], state[OWNER] - 1)
        state[TABLE] = state[PASSED] = state[STACK] = 0


@compiled
def sensible_moves(state: Array, moves: Array) -> int:
    """Lists the legal moves, less ending on 2s where that loses and can be helped. Returns how many."""
    count = legal(state, moves)
    hand = state[HANDS + state[TURN]]
    if state[LAST_TWO] and count > 1 and not hand & ~TWOS:
        for index in range(count):
            if moves[index] & DECK == hand:
                moves[index] = moves[count - 1]
                return count - 1
    return count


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
        apply(state, scratch[0])


@compiled
def step(states: Array, moves: Array, scratch: Array) -> None:
    """Makes each state's move, and then any that are forced."""
    for index in range(len(states)):
        apply(states[index], moves[index])
        skip_forced(states[index], scratch)


@compiled
def replay(state: Array, seats: Array, moves: Array) -> None:
    """Makes a view's past moves, so that the state remembers who played and passed on what."""
    for index in range(len(moves)):
        state[TURN] = seats[index]
        if moves[index] or state[TABLE]:
            apply(state, moves[index])


@compiled
def play_at_random(states: Array, seed: int, scratch: Array) -> int:
    """Finishes each deal with random moves, and returns how many it made."""
    made = 0
    for state in states:
        while not state[OVER]:
            seed = seed * 6364136223846793005 + 1442695040888963407
            apply(state, scratch[(seed >> 40 & 0xFFFF) * legal(state, scratch) >> 16])
            made += 1
    return made
