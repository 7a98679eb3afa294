"""This module measures a hand of 20 cards: how far it is from going out, what would help, and what it would pay."""

import numpy as np

from chieubai.engine.kernel_helpers import Array, as_float, compiled, one_hot, put
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.feature_layout import (
    EASIEST_FAMILIES,
    EASY_FAMILY,
    HAND,
    PACE,
    UNTIDY,
    UNTIDY_FAMILIES,
)
from chieubai.games.tusac.cpu.kernel.tables import COUNT, HELD, MEMBERS, UNIT

# The statistics of each family. Takes and draws count the cards in the pool, by the rubbish that they would clear.
(LOOSE, LENH, QUAN, CLEARS_0, CLEARS_1, CLEARS_2, MIXED, STRONG, TAKE_LENH, KHUIS) = range(10)
(DRAW_0, DRAW_1, DRAW_2, DRAW_LENH, QUANS, FINISHING, FINISH_LENH, FINISH_KINDS, UNWANTED, UNWANTED_FINISH, STATS) = (
    range(10, 21)
)


@compiled
def measure_family(stats: Array, state: Array, family: int, cards: int, pool: Array) -> None:
    """Fills `stats` for these cards of one family.

    The first half of `pool` counts each card that may yet come. The second says how little use the table has shown for
    it.
    """
    stats[:] = 0
    loose, lenh = p.rubbish(state, family, cards), p.held_lenh(state, family, cards)
    stats[LOOSE], stats[LENH] = loose, lenh
    stats[QUAN] = HELD[state[p.LOCKS], 0, family >> 2, cards, 1] > -64 * loose - 1
    for place in range(4 if family == 8 else 3):
        card = MEMBERS[family, place]
        live, shapes = pool[card], p.takeable_shapes(state, cards, card)
        if not live or COUNT[cards, place] == 4:
            continue
        best, best_shape, gain = -1, 0, 0
        for shape in range(8 if shapes else 0):
            if shapes >> shape & 1:
                rest = cards - p.part(card, shape)
                clears = loose - p.rubbish(state, family, rest)
                more = p.taken_lenh(state, card, shape) + p.held_lenh(state, family, rest) - lenh
                if clears > best or (clears == best and more > gain):
                    best, best_shape, gain = clears, shape, more
        if best >= 0:
            stats[CLEARS_0 + min(best, 2)] += live * (best_shape > 0)
            stats[MIXED] += live * (best_shape >= 4 and best > 0)
            stats[STRONG] += live * (shapes & 0b1100 != 0)
            stats[TAKE_LENH] += live * gain
            stats[KHUIS] += live * (best_shape == p.KHUI)
            stats[UNWANTED] += live * pool[28 + card] * (best > 0)
        if best == loose:
            stats[FINISHING] += live
            stats[FINISH_LENH] += live * gain
            stats[FINISH_KINDS] += 1
            stats[UNWANTED_FINISH] += live * pool[28 + card]
        if not state[p.LOCKS]:
            clears = loose - p.rubbish(state, family, cards + UNIT[card])
            stats[DRAW_0 + min(max(clears, 0), 2)] += live * (clears >= 0)
            stats[DRAW_LENH] += live * (p.held_lenh(state, family, cards + UNIT[card]) - lenh)
            stats[QUANS] += live * (COUNT[cards, place] == 3)


@compiled
def family_worth(stats: Array) -> float:
    """Returns a rough worth of one family, in cards of rubbish."""
    return as_float(0.05 * (stats[CLEARS_1] + 2 * stats[CLEARS_2]) + 0.1 * stats[LENH] - stats[LOOSE])


@compiled
def put_hand(row: Array, pace: Array, state: Array, stats: Array, laid_lenh: int, doubled: bool, size: int) -> None:
    """Writes a hand's HAND features to `row`, and its PACE features to `pace`.

    `stats` has a row for each family, and a tenth for their sums.
    """
    sums = stats[9]
    sums[:] = 0
    untidy = takes_needed = hopeless = 0
    for family in range(9):
        for stat in range(STATS):
            sums[stat] += stats[family, stat]
        if stats[family, LOOSE]:
            untidy += 1
            takes_needed += stats[family, LOOSE] - (stats[family, CLEARS_2] > 0)
            hopeless += stats[family, CLEARS_1] + stats[family, CLEARS_2] == 0
    loose, lenh = int(sums[LOOSE]), laid_lenh + int(sums[LENH])
    doubled |= sums[QUAN] > 0 and state[p.DOUBLE] != p.DOUBLE_OFF
    one_hot(row, HAND.rubbish, loose)
    short, pay = max(0, state[p.MINIMUM] - lenh), p.worth(state, lenh, doubled)
    put(row, HAND.distance, (loose / 4, takes_needed / 4, untidy / 3, hopeless / 2, size / 12))
    put(row, HAND.value, (lenh / 8, as_float(doubled), min(short, 12) / 4, pay / 20))
    takes = sums[CLEARS_0] / 6, sums[CLEARS_1] / 6, sums[CLEARS_2] / 6, sums[MIXED] / 6, sums[STRONG] / 6
    put(row, HAND.takes, takes)
    put(row, HAND.draws, (sums[DRAW_1] / 6, sums[DRAW_2] / 6, sums[UNWANTED] / 6))
    gains = sums[TAKE_LENH] / 20, sums[DRAW_LENH] / 30, sums[DRAW_0] / 20, sums[KHUIS] / 2, sums[QUANS] / 2
    put(row, HAND.gains, gains)
    finishing = row[HAND.finishing.start :]
    for family in range(9):
        if (
            stats[family, LOOSE] == loose
            and lenh + stats[family, FINISH_LENH] / max(1, stats[family, FINISHING]) >= state[p.MINIMUM]
        ):
            finishing[0] += stats[family, FINISHING] / 4
            finishing[1] += stats[family, FINISH_LENH] / 6
            finishing[2] += stats[family, FINISH_KINDS] / 2
            finishing[3] += stats[family, UNWANTED_FINISH] / 4
    put(row, HAND.expected_pay, (min(np.float64(finishing[0]), 1.5) * pay / 20,))
    _put_untidy(row, pace, stats)


@compiled
def _put_untidy(row: Array, pace: Array, stats: Array) -> None:
    """Writes the families that hold rubbish, those that most cards would help first. Their colours don't matter."""
    waits = squares = longest = shortest = 0.0
    for family in range(9):
        own = stats[family]
        if own[LOOSE]:
            mine, slot = own[CLEARS_1] + 3 * own[CLEARS_2], 0
            for other in range(9):
                theirs = stats[other, CLEARS_1] + 3 * stats[other, CLEARS_2]
                slot += (stats[other, LOOSE] > 0) & ((theirs > mine) | ((theirs == mine) & (other < family)))
            if slot < UNTIDY_FAMILIES:
                facts = own[LOOSE] / 2, own[CLEARS_1] / 4, own[CLEARS_2] / 3
                put(row[HAND.untidy.start + slot * UNTIDY.size :], UNTIDY.facts, facts)
            wait = own[LOOSE] / (1 + mine)
            waits, squares = waits + wait, squares + wait * wait
            longest, shortest = max(longest, wait), max(shortest, 1 / wait)
            if slot < EASIEST_FAMILIES:
                more = wait, own[UNWANTED] / 3, own[MIXED] / 3, own[FINISHING] / 3, own[FINISH_LENH] / 6
                put(pace[PACE.families.start + slot * EASY_FAMILY.size :], EASY_FAMILY.facts, more)
    put(pace, PACE.waits, (waits / 2, squares / 2, longest, shortest / 6))
