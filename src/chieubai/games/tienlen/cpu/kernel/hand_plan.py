"""This module finds a hand's plan, which is its best split into sets, and counts the ways to beat a set."""

import numpy as np

from chieubai.climbing.cards import DECK, RED, SPADES, TWO, TWOS
from chieubai.engine.kernel_cards import lowest_cards, of_rank, ranks_with
from chieubai.engine.kernel_helpers import Array, as_float, bit_count, compiled, lowest_bit
from chieubai.games.tienlen.cpu.kernel.play import (
    FOUR,
    PAIR,
    PAIRS,
    SINGLE,
    STRAIGHT,
    TRIPLE,
    bomb,
    kind_of,
    make,
    run_starts,
    top_of,
)

PLAN_SCRATCH = 64
DANGERS = 48
"""The scratch array is free for callers from this index on."""
_LONG = 6
"""A longer straight is no less of a burden."""
_TRIED, _NEXT, _BEST = 16, 24, 32
"""Where `plan` keeps the runs being tried, the next run to try at each depth, and the best runs so far."""


def _burden(kind: int, length: int, rank: int) -> float:
    if kind in (PAIRS, FOUR):
        return -1.0
    if kind == STRAIGHT:
        return 1.75 - 0.27 * length - (0.2 - 0.03 * length) * rank
    height = rank / TWO
    if kind == SINGLE:
        return 1 - 0.55 * height - 0.9 * height**3 - 0.45 * (rank == TWO)
    return 0.95 - 0.8 * height - 1.3 * height**3 if kind == PAIR else 0.55 - 0.6 * height - 0.9 * height**3


_BURDENS = np.fromfunction(np.vectorize(_burden), (PAIRS + 1, _LONG + 1, TWO + 1))


@compiled
def burden(move: int) -> float:
    """Returns about the number of leads that a set needs, less the number that it wins."""
    return as_float(_BURDENS[kind_of(move), min(move >> 56, _LONG), top_of(move) >> 2])


@compiled
def _by_rank(cards: int, northern: int, sets: Array) -> int:
    """Splits the cards into sets of one rank, writes them to `sets`, and returns how many there are."""
    count = 0
    while cards:
        here = of_rank(cards, lowest_bit(cards) >> 2)
        cards ^= here
        if northern and bit_count(here) == 2 and bit_count(here & RED) == 1:
            sets[count] = make(here & ~RED, SINGLE, 1)
            count, here = count + 1, here & RED
        sets[count] = make(here, bit_count(here), 1)
        count += 1
    return count


@compiled
def _next_run(cards: int, code: int, northern: int) -> tuple[int, int]:
    """Returns the first run at or after a code, and its code. A code packs the low rank, suit or width, and length."""
    starts = run_starts(cards, 1)
    while starts >> 4 * (code >> 6):
        code = max(code, lowest_bit(starts & -1 << 4 * (code >> 6)) >> 2 << 6)
        low, way, length = code >> 6, code >> 4 & 3, max(code & 15, 3)
        if way > 1 and not northern:
            code = low + 1 << 6
            continue
        pool, width = (cards & SPADES << way, 1) if northern else (cards, way + 1)
        run, rank = 0, low
        while rank < min(low + length, TWO) and bit_count(of_rank(pool, rank)) >= width:
            run |= lowest_cards(of_rank(pool, rank), width)
            rank += 1
        if rank == low + length:
            return make(run, STRAIGHT if width == 1 else PAIRS, length), code & ~15 | length
        code = (code | 15) + 1
    return 0, code


@compiled
def plan(hand: int, northern: int, sets: Array) -> int:
    """Writes the sets with the least burden, and returns how many. It tries every choice of runs, depth first."""
    best, best_runs, depth, rest, fresh = 99.0, 0, 0, hand, True
    sets[_NEXT] = 0
    while depth >= 0:
        if fresh:
            total = 0.0
            for index in range(_by_rank(rest, northern, sets)):
                total += burden(sets[index])
            for index in range(depth):
                total += burden(sets[_TRIED + index])
            if total < best:
                best, best_runs = total, depth
                for index in range(depth):
                    sets[_BEST + index] = sets[_TRIED + index]
        run, code = _next_run(rest, sets[_NEXT + depth], northern)
        fresh = run != 0
        if fresh:
            sets[_TRIED + depth], sets[_NEXT + depth], sets[_NEXT + depth + 1] = run, code + 1, code
            rest, depth = rest & ~run, depth + 1
        else:
            depth -= 1
            rest |= sets[_TRIED + max(depth, 0)] & DECK
    rest = hand
    for index in range(best_runs):
        rest &= ~sets[_BEST + index]
    count = _by_rank(rest, northern, sets)
    for index in range(best_runs):
        sets[count + index] = sets[_BEST + index]
    return count + best_runs


@compiled
def _combinations(number: int, some: int) -> int:
    """Returns the ways to choose 1 to 4 of a rank's cards."""
    if some == 1:
        return number
    if some == 2:
        return number * (number - 1) // 2
    return (number > 2) * (3 * number - 8) if some == 3 else number // 4


@compiled
def ways_to_beat(move: int, pool: int, northern: int) -> int:
    """Returns how many higher sets of the same kind the pool holds. Cuts aren't counted."""
    kind, length, top = kind_of(move), move >> 56, top_of(move)
    width = 1 if kind == STRAIGHT else 2 if kind == PAIRS else kind
    if northern and kind != TRIPLE and kind != FOUR:
        pool &= (3 * SPADES << (top & 2) if kind == PAIR else SPADES << (top & 3)) | 15 << 4 * TWO
    if kind == SINGLE:
        return bit_count(pool >> top)
    ways, tops = 0, ranks_with(pool if length == 1 else pool & ~TWOS, width) >> (top & ~3) << (top & ~3)
    while tops:
        rank = lowest_bit(tops) >> 2
        tops &= tops - 1
        here = of_rank(pool, rank)
        found = _combinations(bit_count(here), width) - _combinations(bit_count(here & (1 << top) - 1), width)
        for lower in range(rank - length + 1, rank if found else 0):
            found *= _combinations(bit_count(of_rank(pool, lower)), width)
        ways += found
    return ways


@compiled
def holds_bomb(sets: Array, count: int) -> int:
    """Returns the worth of the best bomb among the sets, or 0."""
    best = 0
    for index in range(count):
        best = max(best, bomb(sets[index]))
    return best
