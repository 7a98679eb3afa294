"""This module estimates how safe each set is from each rival, and finds a hand's plan: its best split into sets."""

from chieubai.climbing.cards import DECK, TWO
from chieubai.engine.kernel_cards import DRAWS, of_rank, ranks_with
from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled, lowest_bit
from chieubai.games.samloc.cpu.kernel import play as p

SAFETY_ROWS = p.SHAPES + 1
"""A seat's table has a row of ranks for each shape. Row 0 and the last row are working space."""
_RUNS, _TRIAL = 16, 96
PLAN_SCRATCH = _TRIAL + 16
"""A plan's sets are at the start of its scratch array. The hand's straights follow, and then the split being tried."""


@compiled
def unseen(state: Array) -> int:
    """Returns the cards that the mover neither holds nor has seen played."""
    seen = state[p.HANDS + state[TURN]]
    for seat in range(4):
        seen |= state[p.PLAYED + seat]
    return int(DECK & ~seen)


@compiled
def _chance_of_at_least(wanted: int, copies: int, pool: int, held: int) -> float:
    """Returns the chance that a hand drawn from the pool has so many of a rank's copies."""
    ways = 0.0
    for count in range(wanted, min(copies, held) + 1):
        ways += DRAWS[copies, count] * DRAWS[pool - copies, held - count]
    return as_float(ways / DRAWS[pool, held])


@compiled
def fill_safety(table: Array, state: Array, pool: int, held: int) -> None:
    """Writes, for each shape and rank, about the chance that a hand of so many cards from the pool can't beat it.

    If the pool is the hand itself, each is exactly 0 or 1.
    """
    size, no_four, present, stretch = bit_count(pool), 1.0, table[0], table[p.SHAPES]
    for shape in range(p.FOUR, p.SINGLE, -1):
        safe = 1.0
        for rank in range(TWO, -1, -1):
            table[shape, rank] = safe
            safe *= 1 - _chance_of_at_least(shape, bit_count(of_rank(pool, rank)), size, held)
        no_four = safe if shape == p.FOUR else no_four
    for rank in range(TWO + 1):
        table[p.SINGLE, rank] = DRAWS[size - bit_count(pool >> 4 * rank + 4), held] / DRAWS[size, held]
    for shape in range(p.SINGLE, p.PAIR + state[p.CUTS_PAIRS]):
        table[shape, TWO] = no_four
    for place in range(p.PLACES):
        copies = bit_count(of_rank(pool, p.rank_at(place))) if place >= 2 or state[p.LOW_RUNS] else 0
        present[place] = stretch[place] = _chance_of_at_least(1, copies, size, held)
    for length in range(2, p.SHAPES - p.STRAIGHT_OFFSET):
        # A hand that has some ranks has less room for others.
        room, safe = 1 - 0.55 * (length - 1) / held * (1 - held / size) if length <= held else 0.0, 1.0
        for high in range(p.PLACES - 1, 1, -1):
            stretch[high] *= room * present[high - length + 1] if high >= length - 1 else 0.0
            if length >= 3:
                table[length + p.STRAIGHT_OFFSET, p.rank_at(high)] = safe
            safe *= 1 - stretch[high] * (1 - present[high + 1] if high + 1 < p.PLACES else 1.0)


@compiled
def fill_from_view(tables: Array, state: Array) -> None:
    """Fills each rival's table from what the mover can see."""
    pool = unseen(state)
    for seat in range(state[SEATS]):
        if seat != state[TURN]:
            fill_safety(tables[seat], state, pool, bit_count(state[p.HANDS + seat]))


@compiled
def rivals_of(state: Array, seat: int) -> int:
    """Returns a bit for each other seat."""
    return int((1 << state[SEATS]) - 1 ^ 1 << seat)


@compiled
def safety(tables: Array, move: int, rivals: int) -> tuple[float, float]:
    """Returns the chance that none of the rivals can beat the set, and the mean chance that one of them can."""
    safe, danger = 1.0, 0.0
    for seat in range(4):
        if rivals >> seat & 1:
            one = tables[seat, p.shape_of(move), p.top_of(move)]
            safe, danger = safe * one, danger + 1 - one
    return safe, danger / max(1, bit_count(rivals))


@compiled
def _without(hand: int, run: int) -> int:
    """Takes a straight's ranks from the hand, in the lowest suits left. Returns -1 if the hand lacks one."""
    ranks = ranks_with(run & DECK, 1)
    if ranks & ~ranks_with(hand, 1):
        return -1
    while ranks:
        here = hand & 15 * (ranks & -ranks)
        hand, ranks = hand ^ here & -here, ranks & ranks - 1
    return hand


@compiled
def _try_split(tables: Array, rivals: int, rest: int, runs: int, sets: Array) -> tuple[int, float, float, int]:
    """Completes the trial split, which has so many straights, with the rest of the hand in sets of one rank.

    Returns its number of sets, their burden, the chance that all but the last stand, and the index of that last one.
    """
    count, burden, others, weakest, last = runs, 0.0, 1.0, 2.0, -1
    while rest:
        here = of_rank(rest, lowest_bit(rest) >> 2)
        sets[_TRIAL + count], rest, count = p.make(here, bit_count(here), lowest_bit(here) >> 2), rest ^ here, count + 1
    for index in range(count):
        safe, danger = safety(tables, sets[_TRIAL + index], rivals)
        burden += 0.3 + danger - 0.02 * p.top_of(sets[_TRIAL + index])
        if safe < weakest and not p.is_twos(sets[_TRIAL + index]):
            others, weakest, last = others * min(weakest, 1.0), safe, index
        else:
            others *= safe
    return count, burden, others if last >= 0 or not count else 0.0, last


@compiled
def plan(state: Array, tables: Array, rivals: int, hand: int, for_sam: bool, sets: Array) -> tuple[int, float]:
    """Writes the split with the least burden, or `for_sam` the likeliest to stand, with its weakest set last.

    Returns its number of sets, and the best chance that any split has of playing out unbeaten. Ten cards hold three
    straights at most; an index of `runs` stands for no straight.
    """
    runs, least, most, found = p.list_straights(state, hand, sets[_RUNS:]), 99.0, 0.0, 0
    for a in range(runs + 1):
        after_a = _without(hand, sets[_RUNS + a]) if a < runs else hand
        for b in range(a, runs + 1):
            after_b = _without(after_a, sets[_RUNS + b]) if b < runs else after_a
            for c in range(b, runs + 1 if after_b >= 0 else 0):
                rest = _without(after_b, sets[_RUNS + c]) if c < runs else after_b
                if rest < 0:
                    continue
                sets[_TRIAL], sets[_TRIAL + 1], sets[_TRIAL + 2] = sets[_RUNS + a], sets[_RUNS + b], sets[_RUNS + c]
                chosen = int(a < runs) + int(b < runs) + int(c < runs)
                count, burden, chance, last = _try_split(tables, rivals, rest, chosen, sets)
                most, cost = max(most, chance), 0.001 * burden - chance if for_sam else burden
                if cost < least:
                    least, found = cost, count
                    for index in range(count):
                        sets[index] = sets[_TRIAL + (last + 1 + index) % count]
    return found, most


@compiled
def in_lowest_suits(hand: int, move: int) -> int:
    """Returns the same set as the kernel lists it. A plan's set of one rank may have given its lowest to a straight."""
    cards, ranks = 0, ranks_with(move & DECK, 1)
    while ranks:
        here, ranks = hand & 15 * (ranks & -ranks), ranks & ranks - 1
        for _ in range(p.shape_of(move) if p.shape_of(move) <= p.FOUR else 1):
            cards, here = cards | here & -here, here & here - 1
    return move & ~DECK | cards
