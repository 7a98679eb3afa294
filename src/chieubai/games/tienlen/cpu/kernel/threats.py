"""This module estimates what the rivals could do to a set, from the unseen cards and the plays that they passed on."""

import math

from chieubai.climbing.cards import DECK, TWOS
from chieubai.engine.kernel_cards import DRAWS, of_rank, ranks_with
from chieubai.engine.kernel_helpers import TURN, Array, as_float, bit_count, compiled, lowest_bit, next_of, put
from chieubai.games.tienlen.cpu.kernel import play as p
from chieubai.games.tienlen.cpu.kernel.feature_layout import ANSWER
from chieubai.games.tienlen.cpu.kernel.hand_plan import ways_to_beat


@compiled
def unseen(state: Array) -> int:
    """Returns the cards that the mover neither holds nor has seen played."""
    seen = state[p.HANDS + state[TURN]]
    for seat in range(4):
        seen |= state[p.PLAYED + seat]
    return DECK & ~seen


@compiled
def held_by(state: Array, seat: int) -> int:
    """Returns how many cards the seat holds, or 0 if it is no longer playing."""
    return bit_count(state[p.HANDS + seat]) if state[p.PLAYING] >> seat & 1 else 0


@compiled
def danger_to(state: Array, move: int, rivals: int, face_up: bool) -> float:
    """Returns roughly the chance that one of the rivals can beat the set. With `face_up`, it looks at their hands."""
    size, northern, expected = bit_count(move & DECK), state[p.NORTHERN], 0.0
    if face_up:
        for seat in range(4):
            expected += rivals >> seat & 1 and ways_to_beat(move, state[p.HANDS + seat], northern) > 0
        return 0.4 + 0.2 * expected if expected else 0.0
    pool = unseen(state)
    ways = ways_to_beat(move, pool, northern)
    for seat in range(4 if ways else 0):
        expected += (rivals >> seat & 1) * DRAWS[held_by(state, seat), size]
    expected *= ways / max(1.0, DRAWS[bit_count(pool), size])
    return 0.1 + 0.9 * (1 - math.exp(-0.5 * expected)) if expected else 0.0


@compiled
def _chance_of_one(ways: int, size: int, held: int, pool: int) -> float:
    """Returns the chance that a hand drawn from the pool has one of so many sets. It is exact for singles."""
    if size == 1:
        return as_float(1 - DRAWS[pool - ways, held] / max(1.0, DRAWS[pool, held]))
    return 1 - math.exp(-0.7 * ways * DRAWS[held, size] / max(1.0, DRAWS[pool, size]))


@compiled
def skipped_share(state: Array, seat: int, move: int, cards: int) -> float:
    """Returns the share of these cards that the seat could have answered that kind of set with, and didn't."""
    return bit_count(state[p.skipped_at(seat, move)] & cards) / max(1, bit_count(cards))


@compiled
def put_answers(row: Array, state: Array, move: int, pool: int) -> None:
    """Writes what each rival who is still playing could do about the move, starting with the next."""
    ways, size = ways_to_beat(move, pool, state[p.NORTHERN]), bit_count(move & DECK)
    above, rival = pool >> p.top_of(move) << p.top_of(move), state[TURN]
    for index in range(bit_count(state[p.PLAYING]) - 1):
        rival = next_of(state[p.PLAYING], rival)
        held = held_by(state, rival)
        if not state[p.PASSED] >> rival & 1:
            chance = _chance_of_one(ways, size, held, bit_count(pool))
            skipped = skipped_share(state, rival, move, above)
            facts = chance, skipped, chance * (1 - skipped), chance * (held == size), chance * (0 < held - size < 3)
            put(row[index * ANSWER.size :], ANSWER.facts, facts)


@compiled
def bomb_risk(state: Array, pool: int) -> float:
    """Returns roughly the chance that a rival holds four of a kind or three pairs in a row."""
    fours, runs = bit_count(ranks_with(pool & ~TWOS, 4)), 0.0
    starts = 0 if state[p.NORTHERN] else p.run_starts(pool, 2)
    while starts:
        low, ways = lowest_bit(starts) >> 2, 1.0
        starts &= starts - 1
        for rank in range(low, low + 3):
            ways *= DRAWS[bit_count(of_rank(pool, rank)), 2]
        runs += ways
    expected, size = 0.0, bit_count(pool)
    for seat in range(4):
        held = held_by(state, seat) * (seat != state[TURN])
        expected += fours * DRAWS[held, 4] / max(1.0, DRAWS[size, 4])
        expected += 0.4 * runs * DRAWS[held, 6] / max(1.0, DRAWS[size, 6])
    return 1 - math.exp(-expected)
