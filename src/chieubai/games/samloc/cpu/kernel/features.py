"""This module computes the nets' features for Sâm lốc.

Only `critic_features` and the truths in `belief_features` look at hidden cards.
"""

import math

from chieubai.climbing.cards import DECK, TWO, TWOS
from chieubai.engine.kernel_cards import guess_hands, of_rank
from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled, one_hot, put
from chieubai.games.samloc.cpu.kernel import play as p
from chieubai.games.samloc.cpu.kernel.feature_layout import ANSWER, BELIEF, HAND, MOVE, RANKS, RIVAL, SEAT, TABLE, VIEW
from chieubai.games.samloc.cpu.kernel.hand_plan import fill_from_view, fill_safety, plan, rivals_of, safety, unseen
from chieubai.games.samloc.rules import HAND_SIZE


@compiled
def _put_hand(row: Array, state: Array, seat: int, hand: int, tables: Array, sets: Array) -> tuple[int, float]:
    """Writes a hand's features. Leaves its plan in `sets`, and returns what `plan` does."""
    rivals = rivals_of(state, seat)
    count, run_out = plan(state, tables, rivals, hand, False, sets)
    dangers = control = sure = worst = second = third = 0.0
    by_shape, lowest = HAND.dangers.start, TWO + 1
    for index in range(count):
        shape, top = p.shape_of(sets[index]), p.top_of(sets[index])
        safe, danger = safety(tables, sets[index], rivals)
        if shape <= p.PAIR:
            one_hot(row, HAND.singles if shape == p.SINGLE else HAND.pairs, top)
        row[HAND.shapes.start + min(shape - 1, 5)] += 0.5
        row[by_shape + min(shape - 1, 5)] += int(danger * 256) / 512  # exact in any width of float
        dangers, control, sure = dangers + danger, control + safe, sure + as_float(danger == 0)
        worst, second, third = max(worst, danger), max(second, min(worst, danger)), max(third, min(second, danger))
        lowest = min(lowest, top) if shape == p.SINGLE else lowest
    one_hot(row, HAND.sets, count)
    size, stuck = bit_count(hand), p.stuck_coins(state, hand)
    shares = size / 6, count / 4, dangers / 3, control / 2, sure / 2, (dangers - control) / 3
    put(row, HAND.totals, (*shares, stuck / 15, p.owed(state, hand) / 20))
    put(row, HAND.weakest, (worst, second, third, (TWO + 1 - lowest) / 8))
    put(row, HAND.run_out, (run_out, math.sqrt(run_out), as_float(run_out == 1)))
    twos = bit_count(hand & TWOS)
    put(row, HAND.twos, (twos / 2, as_float(twos > 0 and count <= 2), as_float(size > 0 and size == twos)))
    return count, run_out


@compiled
def _put_table(row: Array, state: Array) -> None:
    table = state[p.TABLE]
    one_hot(row, TABLE.shape, min(p.shape_of(table), 6))
    height = (p.top_of(table) + 1) / 7 if table else 0.0
    put(row, TABLE.value, (height, as_float(p.is_twos(table)), state[p.CUT] / 30))
    one_hot(row, TABLE.asking, state[SEATS] - state[p.TO_ASK] if state[p.TO_ASK] else -1)
    put(row, TABLE.sam, (as_float(state[p.CALLER] >= 0),))
    one_hot(row, TABLE.seats, state[SEATS] - 2)
    put(row, TABLE.prices, ((20 - state[p.CUT_COINS]) / 10,))
    for flag in range(5):
        row[TABLE.rules.start + flag] = state[p.LOW_RUNS + flag]


@compiled
def _put_rival(row: Array, state: Array, seat: int) -> None:
    held, played, led = bit_count(state[p.HANDS + seat]), int(state[p.PLAYED + seat]), state[p.LAST_LED + seat]
    one_hot(row, RIVAL.held, held - 1)
    owns = as_float(state[p.TABLE] != 0 and state[p.OWNER] == seat)
    put(row, RIVAL.standing, (held / 6, as_float(held == HAND_SIZE), as_float(state[p.PASSED] >> seat & 1), owns))
    put(
        row,
        RIVAL.passes,
        (state[p.PASSED_SINGLE + seat] / 7, state[p.PASSED_PAIR + seat] / 7, state[p.PASSES + seat] / 4),
    )
    total = 0
    for rank in range(RANKS):
        total += rank * bit_count(of_rank(played, rank))
    put(
        row,
        RIVAL.played,
        (total / 8 / max(1, bit_count(played)), bit_count(played & TWOS) / 2, bit_count(played >> 40) / 3),
    )
    put(row, RIVAL.led, ((p.top_of(led) + 1) / 7 if led else 0.0, as_float(p.shape_of(led) == p.SINGLE)))


@compiled
def _put_answers(row: Array, state: Array, move: int, tables: Array) -> None:
    """Writes what each rival who is still in the round could do about the move, starting with the next."""
    shape, size = p.shape_of(move), bit_count(move & DECK)
    for step in range(1, state[SEATS]):
        rival = (state[TURN] + step) % state[SEATS]
        if not state[p.PASSED] >> rival & 1:
            chance, held = 1 - tables[rival, shape, p.top_of(move)], bit_count(state[p.HANDS + rival])
            lowest_passed = state[(p.PASSED_SINGLE if shape == p.SINGLE else p.PASSED_PAIR) + rival]
            passed_lower = as_float(shape <= p.PAIR and TWO + 1 - lowest_passed <= p.top_of(move))
            facts = chance, chance * passed_lower, chance * as_float(held == size), chance * as_float(held == HAND_SIZE)
            put(row[(step - 1) * ANSWER.size :], ANSWER.facts, facts)


@compiled
def _put_move(row: Array, state: Array, move: int, sets_before: int, tables: Array, sets: Array) -> None:
    seat = state[TURN]
    hand = int(state[p.HANDS + seat])
    count, run_out = _put_hand(row[MOVE.hand_left.start :], state, seat, hand & ~move, tables, sets)
    if move == p.CALL:
        put(row, MOVE.call, (1.0, 2 * run_out, (2 * run_out - 1) * (state[SEATS] - 1)))
        return
    one_hot(row, MOVE.shape, min(p.shape_of(move), 6))
    fault, is_first = as_float(p.is_fault(state, move)), as_float(move != 0 and bit_count(hand) == HAND_SIZE)
    cut = p.cut_price(state) / 20 if state[p.CALLER] < 0 and p.cuts(state, move) else 0.0
    blocks, goes_out = as_float(move != 0 and state[p.CALLER] >= 0), as_float(not hand & ~move)
    put(row, MOVE.effects, (fault, is_first, cut, blocks, goes_out, (count + int(move != 0) - sets_before) / 2))
    if not move:
        return
    safe, danger = safety(tables, move, rivals_of(state, seat) & ~state[p.PASSED])
    top, gap = p.top_of(move), p.top_of(move) - p.top_of(state[p.TABLE]) if state[p.TABLE] else 0
    put(row, MOVE.value, (bit_count(move & DECK) / 3, top / 7, gap / 5, safe, danger, safe * run_out))
    higher, lower, safest = 0, 0, 0.0
    for index in range(count):
        if p.shape_of(sets[index]) == p.shape_of(move):
            higher, lower = higher + int(p.top_of(sets[index]) > top), lower + int(p.top_of(sets[index]) < top)
            safest = max(safest, safety(tables, sets[index], rivals_of(state, seat))[0])
    put(row, MOVE.follow_up, (higher / 2, lower / 2, safest))
    _put_answers(row[MOVE.answers.start :], state, move, tables)


@compiled
def observe(states: Array, moves: Array, starts: Array, views: Array, rows: Array, tables: Array, sets: Array) -> None:
    """Writes the features of each mover's view and of each of its moves."""
    for index in range(len(states)):
        state, row = states[index], views[index]
        seat, pool, fewest, frozen = state[TURN], unseen(state), HAND_SIZE, 0
        row[:] = 0
        fill_from_view(tables, state)
        _put_table(row[VIEW.table.start :], state)
        for step in range(state[SEATS]):  # the mover's own row is just before the rivals'
            held = bit_count(state[p.HANDS + (seat + step) % state[SEATS]])
            _put_rival(row[VIEW.own.start + step * RIVAL.size :], state, (seat + step) % state[SEATS])
            if step:
                fewest, frozen = min(fewest, held), frozen + int(held == HAND_SIZE)
        for rank in range(RANKS):
            row[VIEW.unseen.start + rank] = bit_count(of_rank(pool, rank)) / 4
        answering = bit_count(rivals_of(state, seat) & ~state[p.PASSED])
        put(row, VIEW.threat, (2 / (1 + fewest), frozen / 2, as_float(answering == 1)))
        count, _ = _put_hand(row[VIEW.hand.start :], state, seat, int(state[p.HANDS + seat]), tables, sets)
        for choice in range(starts[index], starts[index + 1]):
            rows[choice] = 0
            _put_move(rows[choice], state, moves[choice], count, tables, sets)


@compiled
def critic_features(states: Array, seats: Array, table_rows: Array, tables: Array, sets: Array) -> None:
    """Writes the features of each state's table and of every hand, starting from the mover's."""
    for index in range(len(states)):
        state, table = states[index], states[index, p.TABLE]
        _put_table(table_rows[index], state)
        for seat in range(state[SEATS]):
            fill_safety(tables[seat], state, int(state[p.HANDS + seat]), bit_count(state[p.HANDS + seat]))
        for step in range(state[SEATS]):
            seat, row = (state[TURN] + step) % state[SEATS], seats[index, step]
            count, _ = _put_hand(row[SEAT.hand.start :], state, seat, int(state[p.HANDS + seat]), tables, sets)
            _put_rival(row[SEAT.shown.start :], state, seat)
            calls, at_fault = as_float(state[p.CALLER] == seat), as_float(state[p.AT_FAULT] == seat)
            was_cut = as_float(state[p.CUT] > 0 and state[p.CUT_PAYER] == seat)
            put(row, SEAT.standing, (calls, at_fault, was_cut, as_float(step < state[p.TO_ASK])))
            if table and not state[p.PASSED] >> seat & 1:
                planned, safest = 0.0, 0.0
                for choice in range(count):
                    if p.beats(state, sets[choice]):
                        answering = rivals_of(state, seat) & ~state[p.PASSED]
                        planned, safest = 1.0, max(safest, safety(tables, sets[choice], answering)[0])
                can_beat = 1 - tables[seat, p.shape_of(table), p.top_of(table)]
                put(row, SEAT.answers, (can_beat, planned, safest, can_beat * as_float(p.is_twos(table))))


@compiled
def belief_features(states: Array, rows: Array, truths: Array) -> None:
    """Writes the features and the truth of each belief: that the rival so many seats on holds a given card."""
    for index in range(len(states)):
        state = states[index]
        pool = unseen(state)
        for step in range(1, state[SEATS]):
            seat = (state[TURN] + step) % state[SEATS]
            played, led = int(state[p.PLAYED + seat]), state[p.LAST_LED + seat]
            share = bit_count(state[p.HANDS + seat]) / bit_count(pool)
            for card in range(52):
                if not pool >> card & 1:
                    continue
                row, rank = rows[index, 52 * (step - 1) + card], card >> 2
                truths[index, 52 * (step - 1) + card] = state[p.HANDS + seat] >> card & 1
                _put_rival(row[BELIEF.rival.start :], state, seat)
                put(row, BELIEF.card, (math.log(share), share, rank / 6, as_float(rank == TWO), state[SEATS] / 4))
                one_hot(row, BELIEF.copies, bit_count(of_rank(pool, rank)) - 1)
                same, beside = bit_count(of_rank(played, rank)), bit_count(played & 0xF0F << 4 * rank >> 4)
                put(row, BELIEF.played, (as_float(same > 0), beside / 2, bit_count(played >> card) / 4))
                over_single = rank - TWO - 1 + state[p.PASSED_SINGLE + seat]
                over_pair = rank - TWO - 1 + state[p.PASSED_PAIR + seat]
                under_led = p.top_of(led) - rank if led else 0
                put(row, BELIEF.passed_single, (as_float(over_single > 0), max(over_single, 0) / 5))
                put(row, BELIEF.passed_pair, (as_float(over_pair > 0), max(over_pair, 0) / 5))
                put(row, BELIEF.led, (as_float(under_led > 0), max(under_led, 0) / 5))


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array) -> None:
    """Implements `Kernel.guess`. A rival may be given only 2s, and then can't go out."""
    for index in range(len(states)):
        guess_hands(states[index], p.HANDS, unseen(states[index]), beliefs, randoms[index], cards, holders)
