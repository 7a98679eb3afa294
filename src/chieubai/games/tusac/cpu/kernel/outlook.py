"""A hand of 20 cards in numbers: how far it is from going out, what would help, and what it would pay."""

import numpy as np

from chieubai.engine.compiled import Array, compiled, one_hot, put, real
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.layout import EASIEST_FAMILIES, HELP, OUTLOOK, PACE, UNTIDY, UNTIDY_FAMILIES
from chieubai.games.tusac.cpu.kernel.tables import COUNT, HELD, MEMBERS, UNIT

# What is noted of each family. Takes and draws count the cards in the pool, by the rubbish that they would clear.
(LOOSE, LENH, QUAN, CLEARS_0, CLEARS_1, CLEARS_2, MIXED, STRONG, TAKE_LENH, KHUIS) = range(10)
(DRAW_0, DRAW_1, DRAW_2, DRAW_LENH, QUANS, FINISHING, FINISH_LENH, FINISH_KINDS, COLD, COLD_FINISH, NOTES) = range(
    10, 21
)


@compiled
def note_family(notes: Array, state: Array, family: int, cards: int, pool: Array) -> None:
    """`pool` counts each card that may yet come, and then says of each whether the table has shown no use for it."""
    notes[:] = 0
    loose, lenh = p.rubbish(state, family, cards), p.held_lenh(state, family, cards)
    notes[LOOSE], notes[LENH] = loose, lenh
    notes[QUAN] = HELD[state[p.LOCKS], 0, family >> 2, cards, 1] > -64 * loose - 1
    for place in range(4 if family == 8 else 3):
        card = MEMBERS[family, place]
        live, shapes = pool[card], p.spares(state, cards, card)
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
            notes[CLEARS_0 + min(best, 2)] += live * (best_shape > 0)
            notes[MIXED] += live * (best_shape >= 4 and best > 0)
            notes[STRONG] += live * (shapes & 0b1100 != 0)
            notes[TAKE_LENH] += live * gain
            notes[KHUIS] += live * (best_shape == p.KHUI)
            notes[COLD] += live * pool[28 + card] * (best > 0)
        if best == loose:
            notes[FINISHING] += live
            notes[FINISH_LENH] += live * gain
            notes[FINISH_KINDS] += 1
            notes[COLD_FINISH] += live * pool[28 + card]
        if not state[p.LOCKS]:
            clears = loose - p.rubbish(state, family, cards + UNIT[card])
            notes[DRAW_0 + min(max(clears, 0), 2)] += live * (clears >= 0)
            notes[DRAW_LENH] += live * (p.held_lenh(state, family, cards + UNIT[card]) - lenh)
            notes[QUANS] += live * (COUNT[cards, place] == 3)


@compiled
def promise(notes: Array) -> float:
    """A rough worth of one family, in cards of rubbish."""
    return real(0.05 * (notes[CLEARS_1] + 2 * notes[CLEARS_2]) + 0.1 * notes[LENH] - notes[LOOSE])


@compiled
def put_outlook(row: Array, pace: Array, state: Array, notes: Array, laid_lenh: int, doubled: bool, size: int) -> None:
    """`notes` has a row for each family, and a tenth for their sums. In layout 1, `pace` is empty."""
    sums = notes[9]
    sums[:] = 0
    untidy = takes_needed = hopeless = 0
    for family in range(9):
        for note in range(NOTES):
            sums[note] += notes[family, note]
        if notes[family, LOOSE]:
            untidy += 1
            takes_needed += notes[family, LOOSE] - (notes[family, CLEARS_2] > 0)
            hopeless += notes[family, CLEARS_1] + notes[family, CLEARS_2] == 0
    loose, lenh = int(sums[LOOSE]), laid_lenh + int(sums[LENH])
    doubled |= sums[QUAN] > 0 and state[p.DOUBLE] != p.DOUBLE_OFF
    one_hot(row, OUTLOOK.rubbish, loose)
    short, pay = max(0, state[p.MINIMUM] - lenh), p.worth(state, lenh, doubled)
    put(row, OUTLOOK.distance, (loose / 4, takes_needed / 4, untidy / 3, hopeless / 2, size / 12))
    put(row, OUTLOOK.value, (lenh / 8, real(doubled), min(short, 12) / 4, pay / 20))
    takes = sums[CLEARS_0] / 6, sums[CLEARS_1] / 6, sums[CLEARS_2] / 6, sums[MIXED] / 6, sums[STRONG] / 6
    put(row, OUTLOOK.takes, takes)
    put(row, OUTLOOK.draws, (sums[DRAW_1] / 6, sums[DRAW_2] / 6, sums[COLD] / 6))
    gains = sums[TAKE_LENH] / 20, sums[DRAW_LENH] / 30, sums[DRAW_0] / 20, sums[KHUIS] / 2, sums[QUANS] / 2
    put(row, OUTLOOK.gains, gains)
    finishing = row[OUTLOOK.finishing.start :]
    for family in range(9):
        if (
            notes[family, LOOSE] == loose
            and lenh + notes[family, FINISH_LENH] / max(1, notes[family, FINISHING]) >= state[p.MINIMUM]
        ):
            finishing[0] += notes[family, FINISHING] / 4
            finishing[1] += notes[family, FINISH_LENH] / 6
            finishing[2] += notes[family, FINISH_KINDS] / 2
            finishing[3] += notes[family, COLD_FINISH] / 4
    put(row, OUTLOOK.promise, (min(np.float64(finishing[0]), 1.5) * pay / 20,))
    _put_untidy(row, pace, notes)


@compiled
def _put_untidy(row: Array, pace: Array, notes: Array) -> None:
    """The families that hold rubbish, those with most help first. Their colours don't matter."""
    waits = squares = longest = shortest = 0.0
    for family in range(9):
        noted = notes[family]
        if noted[LOOSE]:
            mine, slot = noted[CLEARS_1] + 3 * noted[CLEARS_2], 0
            for other in range(9):
                theirs = notes[other, CLEARS_1] + 3 * notes[other, CLEARS_2]
                slot += (notes[other, LOOSE] > 0) & ((theirs > mine) | ((theirs == mine) & (other < family)))
            if slot < UNTIDY_FAMILIES:
                facts = noted[LOOSE] / 2, noted[CLEARS_1] / 4, noted[CLEARS_2] / 3
                put(row[OUTLOOK.untidy.start + slot * UNTIDY.size :], UNTIDY.facts, facts)
            wait = noted[LOOSE] / (1 + mine)
            waits, squares = waits + wait, squares + wait * wait
            longest, shortest = max(longest, wait), max(shortest, 1 / wait)
            if len(pace) and slot < EASIEST_FAMILIES:
                more = wait, noted[COLD] / 3, noted[MIXED] / 3, noted[FINISHING] / 3, noted[FINISH_LENH] / 6
                put(pace[PACE.families.start + slot * HELP.size :], HELP.facts, more)
    if len(pace):
        put(pace, PACE.waits, (waits / 2, squares / 2, longest, shortest / 6))
