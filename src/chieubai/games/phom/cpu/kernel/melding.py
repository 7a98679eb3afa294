"""This module finds melds, cạ and points in masks of cards, for the kernel."""

from chieubai.core.deck import DECK
from chieubai.engine.kernel_cards import ranks_with
from chieubai.engine.kernel_helpers import Array, bit_count, compiled, highest_bit, lowest_bit

_MOST_MELDS, _MOST_ARRANGEMENTS = 64, 256
ARRANGEMENTS = _MOST_MELDS
"""Where arrangements begin in the scratch array. Each is two items: all its melded cards, and its first meld."""
SCRATCH = ARRANGEMENTS + 2 * _MOST_ARRANGEMENTS

_ONES, _TWOS, _FOURS, _EIGHTS = (sum(15 << 4 * rank for rank in range(13) if rank + 1 & bit) for bit in (1, 2, 4, 8))
"""The cards whose points have each binary digit."""


@compiled
def points(cards: int) -> int:
    low = bit_count(cards & _ONES) + 2 * bit_count(cards & _TWOS)
    return low + 4 * bit_count(cards & _FOURS) + 8 * bit_count(cards & _EIGHTS)


@compiled
def top_card(cards: int) -> int:
    """Returns the highest of the cards as a mask, or 0 if there are none."""
    return 1 << highest_bit(cards) if cards else 0


@compiled
def of_ranks_with(cards: int, least: int) -> int:
    """Returns all four cards of each rank of which there are at least so many, from 1 to 4."""
    return 15 * ranks_with(cards, least)


@compiled
def neighbours(cards: int) -> int:
    """Returns the cards that are one rank from any of these, in the same suit."""
    return (cards << 4 | cards >> 4) & DECK


@compiled
def within_two(cards: int) -> int:
    """Returns the cards that are one or two ranks from any of these, in the same suit."""
    return (cards << 4 | cards >> 4 | cards << 8 | cards >> 8) & DECK


@compiled
def completers(cards: int) -> int:
    """Returns the other cards that would make a meld with two of these."""
    runs = cards << 4 & cards << 8 | cards >> 4 & cards >> 8 | cards << 4 & cards >> 4
    return (runs | of_ranks_with(cards, 2)) & DECK & ~cards


@compiled
def in_any_meld(cards: int) -> int:
    """Returns those of the cards that are in some meld, though the melds may overlap."""
    starts = cards & cards >> 4 & cards >> 8
    return starts | starts << 4 | starts << 8 | cards & of_ranks_with(cards, 3)


@compiled
def is_run(meld: int) -> bool:
    return highest_bit(meld) - lowest_bit(meld) > 3


@compiled
def extenders(meld: int) -> int:
    """Returns the cards of which any one could be added to the meld."""
    return (neighbours(meld) if is_run(meld) else of_ranks_with(meld, 1)) & ~meld


@compiled
def list_melds(hand: int, taken: int, melds: Array) -> int:
    """Lists the hand's melds that hold at most one taken card, longest first from each card. Returns their number."""
    count, left = 0, in_any_meld(hand)
    while left:
        card = left & -left
        left ^= card
        first, run = count, card
        while hand & top_card(run) << 4:
            run |= top_card(run) << 4
        while bit_count(run) >= 3:
            melds[count], run, count = run, run ^ top_card(run), count + 1
        alike = hand & of_ranks_with(card, 1) & -card
        if bit_count(alike) >= 3:
            melds[count], count = alike, count + 1
        if bit_count(alike) == 4:
            for suit in range(1, 4):
                melds[count], count = alike ^ card << suit, count + 1
        kept = first
        for index in range(first, count):
            if bit_count(melds[index] & taken) <= 1:
                melds[kept], kept = melds[index], kept + 1
        count = kept
    return count


@compiled
def _add_arrangement(scratch: Array, found: int, melded: int, first: int, taken: int) -> int:
    if taken & ~melded:
        return found
    scratch[ARRANGEMENTS + 2 * found], scratch[ARRANGEMENTS + 2 * found + 1] = melded, first
    return found + 1


@compiled
def list_arrangements(hand: int, taken: int, scratch: Array) -> int:
    """Lists the ways to meld the hand that give each taken card a meld of its own. Returns their number.

    Ten cards make three melds at most.
    """
    count, found = list_melds(hand, taken, scratch), _add_arrangement(scratch, 0, 0, 0, taken)
    for a in range(count):
        one = int(scratch[a])
        found = _add_arrangement(scratch, found, one, one, taken)
        for b in range(a + 1, count):
            if not one & scratch[b]:
                two = one | int(scratch[b])
                found = _add_arrangement(scratch, found, two, one, taken)
                for c in range(b + 1, count):
                    if not two & scratch[c]:
                        found = _add_arrangement(scratch, found, two | int(scratch[c]), one, taken)
    return found


@compiled
def unmelded(hand: int, taken: int, scratch: Array) -> int:
    """Returns the cards left out of the hand's best arrangement: one that goes out, or has the fewest points.

    Returns -1 if some taken card can't have a meld of its own.
    """
    best, least = -1, 9999
    for index in range(list_arrangements(hand, taken, scratch)):
        rest = hand & ~int(scratch[ARRANGEMENTS + 2 * index])
        cost = 200 * min(bit_count(rest), 2) + points(rest)
        if cost < least:
            best, least = rest, cost
    return best


@compiled
def sendable(cards: int, runs: int, fourths: int) -> int:
    """Returns those of the cards that could be sent, one after another, to these runs or as these fourth cards."""
    sent, more = 0, cards & neighbours(runs)
    while more:
        sent |= more
        more = cards & neighbours(more) & ~sent
    return sent | cards & fourths
