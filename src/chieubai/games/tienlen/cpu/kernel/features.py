"""This module computes the nets' features for Tiến lên.

Only `critic_features` and the truths in `belief_features` look at hidden cards.
"""

import math

from chieubai.climbing.cards import DECK, TWO, TWOS
from chieubai.engine.kernel_cards import guess_hands, of_rank, ranks_with
from chieubai.engine.kernel_helpers import (
    SEATS,
    TURN,
    Array,
    FeatureSpan,
    as_float,
    bit_count,
    compiled,
    lowest_bit,
    next_of,
    one_hot,
    put,
)
from chieubai.games.tienlen.cpu.kernel import play as p
from chieubai.games.tienlen.cpu.kernel.feature_layout import (
    BELIEF,
    HAND,
    HIGH_CARDS,
    MOVE,
    PLAN,
    RANKS,
    RIVAL,
    SEAT,
    TABLE,
    VIEW,
)
from chieubai.games.tienlen.cpu.kernel.hand_plan import DANGERS, burden, holds_bomb, plan, ways_to_beat
from chieubai.games.tienlen.cpu.kernel.threats import bomb_risk, danger_to, held_by, put_answers, skipped_share, unseen

_DANGER_SCALE = 1 << 20
"""A set's danger is multiplied by this, so that it can be kept among a plan's integers."""


@compiled
def _put_cards(row: Array, span: FeatureSpan, cards: int) -> None:
    at, high = span.start, span.end - HIGH_CARDS
    for copy in range((high - at) // RANKS):
        ranks = ranks_with(cards, copy + 1)
        for rank in range(RANKS):
            row[at + RANKS * copy + rank] = ranks >> 4 * rank & 1
    for card in range(HIGH_CARDS):
        row[high + card] = cards >> 52 - HIGH_CARDS + card & 1


@compiled
def _put_hand(row: Array, state: Array, seat: int, hand: int, face_up: bool, sets: Array) -> int:
    """Writes a hand's features. Leaves its plan in `sets`, with each set's danger, and returns the number of sets."""
    _put_cards(row, HAND.cards, hand)
    count = plan(hand, state[p.NORTHERN], sets)
    total = dangers = worst = second = third = 0.0
    safest, sure, weak = 1.0, 0.0, 0.0
    for index in range(count):
        held = sets[index]
        kind, danger = p.kind_of(held), danger_to(state, held, state[p.PLAYING] & ~(1 << seat), face_up)
        sets[DANGERS + index] = int(danger * _DANGER_SCALE)
        if kind <= p.PAIR:
            one_hot(row, HAND.singles if kind == p.SINGLE else HAND.pairs, p.top_of(held) >> 2)
        row[HAND.kinds.start + min(kind - 1, 4)] += 0.4
        total, dangers, safest = total + burden(held), dangers + danger, min(safest, danger)
        sure, weak = sure + (danger == 0), weak + (danger > 0.6)
        worst, second, third = max(worst, danger), max(second, min(worst, danger)), max(third, min(second, danger))
    one_hot(row, HAND.sets, count)
    size, stuck = bit_count(hand) / 8, (p.twos_worth(hand) + holds_bomb(sets, count)) / 30
    only_twos = as_float(hand != 0 and hand & ~TWOS == 0)
    put(row, HAND.totals, (size, count / 4, total / 2, dangers / 3, sure / 2, weak / 3, stuck, only_twos))
    put(row, HAND.dangers, (second, third, safest, as_float(second == 0)))
    return count


@compiled
def _put_plan(row: Array, sets: Array, count: int) -> tuple[float, float]:
    """Writes a plan's features. Returns its burden, and the chance that all sets but the weakest hold the lead."""
    total = control = 0.0
    holds, weakest, lowest, second, highest = 1.0, 0.0, 52, 52, 0
    for index in range(count):
        held, danger = sets[index], sets[DANGERS + index] / _DANGER_SCALE
        kind, top = p.kind_of(held), p.top_of(held)
        if kind <= p.TRIPLE or kind == p.STRAIGHT:
            place = kind - 1 if kind <= p.TRIPLE else min(held >> 56, 5)
            row[PLAN.sets.start + place] += 0.5
            row[PLAN.dangers.start + place] += int(danger * 256) / 512  # exact in any width of float
        if kind == p.SINGLE:
            lowest, second, highest = min(lowest, top), min(second, max(lowest, top)), max(highest, top)
        total, control = total + burden(held), control + (1 - danger) * (1 - danger)
        holds, weakest = holds * (1 - min(weakest, danger)), max(weakest, danger)
    put(row, PLAN.control, (control / 2, holds, math.sqrt(holds), weakest))
    put(row, PLAN.singles, (2 - lowest / 26, 2 - second / 26, highest / 26))
    return total, holds


@compiled
def _put_table(row: Array, state: Array) -> None:
    table = state[p.TABLE]
    one_hot(row, TABLE.kind, p.kind_of(table))
    height = (p.top_of(table) + 1) / 26 if table else 0.0
    put(row, TABLE.value, (bit_count(table & DECK) / 4, height, p.twos_worth(table) / 20, state[p.STACK] / 40))
    one_hot(row, TABLE.outs, state[p.OUTS])
    one_hot(row, TABLE.seats, state[SEATS] - 2)
    one_hot(row, TABLE.scoring, state[p.SCORING] - 1)
    one_hot(row, TABLE.late_cut, state[p.LATE_CUT] - 1)
    put(row, TABLE.options, (state[p.REFUND], state[p.LAST_TWO], state[p.MUST_BLOCK], state[p.NORTHERN]))
    put(row, TABLE.penalised, (as_float(bit_count(state[p.FROZEN])), as_float(state[p.FOULS])))


@compiled
def _mean_height(cards: int) -> float:
    total = 0
    for rank in range(13):
        total += rank * bit_count(of_rank(cards, rank))
    return total / 12 / max(1, bit_count(cards))


@compiled
def _put_rival(row: Array, state: Array, seat: int) -> None:
    held, played, led = held_by(state, seat), state[p.PLAYED + seat], state[p.LAST_LED + seat]
    one_hot(row, RIVAL.held, held)
    owns = as_float(state[p.TABLE] != 0 and state[p.OWNER] == seat)
    put(row, RIVAL.standing, (held / 8, as_float(held == 13), as_float(state[p.PASSED] >> seat & 1), owns))
    if held:
        passes = state[p.PASSED_SINGLE + seat] / 26, state[p.PASSED_PAIR + seat] / 26, state[p.PASSES + seat] / 5
        put(row, RIVAL.passes, passes)
        twos, high = bit_count(played & TWOS), bit_count(played >> 40 & 255)
        put(row, RIVAL.played, (_mean_height(played), twos / 2, high / 2))
        put(row, RIVAL.led, ((p.top_of(led) + 1) / 26 if led else 0.0, as_float(p.kind_of(led) == p.SINGLE)))


@compiled
def _put_view(row: Array, state: Array) -> None:
    seat, hand = state[TURN], state[p.HANDS + state[TURN]]
    _put_cards(row, VIEW.hand, hand)
    _put_cards(row, VIEW.unseen, unseen(state))
    _put_table(row[VIEW.table.start :], state)
    put(row, VIEW.held, (bit_count(hand) / 8, as_float(bit_count(hand) == 13)))
    rival = seat
    for index in range(3):  # those still playing come first, so that the next player is always in one place
        rival = next_of(state[p.PLAYING], rival)
        if rival == seat:
            break
        _put_rival(row[VIEW.rivals.start + index * RIVAL.size :], state, rival)
    put(row, VIEW.passes, (state[p.PASSED_PAIR + seat] / 26, state[p.PASSED_SINGLE + seat] / 26))
    for step in range(1, state[SEATS]):
        row[VIEW.playing.end - step] = state[p.PLAYING] >> (seat + step) % state[SEATS] & 1
    gone = state[p.TABLE] != 0 and not state[p.PLAYING] >> state[p.OWNER] & 1
    put(row, VIEW.owner_gone, (as_float(gone and next_of(state[p.PLAYING], state[p.OWNER]) == seat), as_float(gone)))


@compiled
def _put_own_plan(row: Array, state: Array, sets: Array) -> tuple[int, float, float]:
    """Writes the features of the mover's plan. Returns its number of sets, their burden, and the risk of a bomb."""
    hand, pool, rival = state[p.HANDS + state[TURN]], unseen(state), state[TURN]
    count = plan(hand, state[p.NORTHERN], sets)
    for index in range(count):
        sets[DANGERS + index] = int(
            danger_to(state, sets[index], state[p.PLAYING] & ~(1 << rival), False) * _DANGER_SCALE
        )
    total, risk = _put_plan(row[VIEW.plan.start :], sets, count)[0], bomb_risk(state, pool)
    put(row, VIEW.totals, (count / 4, total / 2))
    put(row, VIEW.bombs, (3 * risk,))
    for index in range(bit_count(state[p.PLAYING]) - 1):
        rival = next_of(state[p.PLAYING], rival)
        for kind in range(3):
            row[VIEW.skipped.start + 3 * index + kind] = skipped_share(state, rival, p.make(0, kind + 1, 1), pool)
    return count, total, risk


@compiled
def _put_move_plan(
    row: Array, state: Array, move: int, sets: Array, count: int, before: tuple[int, float, float]
) -> None:
    """Writes how a move changes the plan. `sets` holds the plan of the hand that the move leaves."""
    sets_before, burden_before, risk = before
    total, holds = _put_plan(row[MOVE.plan.start :], sets, count)
    put(row, MOVE.cut, (risk * p.twos_worth(move) / 4, risk * p.twos_worth(state[p.HANDS + state[TURN]]) / 8))
    if not move:
        return
    pool, top, table = unseen(state), p.top_of(move), state[p.TABLE]
    harm = total + burden(move) - burden_before
    put(row, MOVE.change, (as_float(count + 1 - sets_before), harm, as_float(harm < 0.01)))
    above = bit_count(pool >> top)
    put(
        row,
        MOVE.height,
        (2 / (1 + above), above / max(1, bit_count(pool)), (top - p.top_of(table)) / 20 * (table != 0)),
    )
    higher = lower = 0
    safest = 0.0
    for index in range(count):
        if sets[index] >> 52 == move >> 52:
            higher, lower = higher + (p.top_of(sets[index]) > top), lower + (p.top_of(sets[index]) < top)
            safest = max(safest, 1 - sets[DANGERS + index] / _DANGER_SCALE)
    put(row, MOVE.follow_up, (as_float(higher > 0), higher / 2, lower / 2, safest))
    put(row, MOVE.run_out, (holds * (1 - danger_to(state, move, _answering(state), False)),))
    put_answers(row[MOVE.answers.start :], state, move, pool)


@compiled
def _answering(state: Array) -> int:
    """Returns a bit for each rival who may still answer in this round."""
    return state[p.PLAYING] & ~state[p.PASSED] & ~(1 << state[TURN])


@compiled
def _put_move(row: Array, state: Array, move: int, sets: Array) -> int:
    """Writes a move's own features. Leaves the plan of the remaining hand in `sets`, and returns its length."""
    hand = state[p.HANDS + state[TURN]]
    count = _put_hand(row[MOVE.hand_left.start :], state, state[TURN], hand & ~move, False, sets)
    one_hot(row, MOVE.kind, p.kind_of(move))
    if move:
        top, answering = p.top_of(move), _answering(state)
        following = next_of(answering, state[TURN])
        danger = danger_to(state, move, answering, False)
        last_card = following >= 0 and held_by(state, following) == 1 and p.kind_of(move) == p.SINGLE
        put(row, MOVE.value, (bit_count(move & DECK) / 4, top / 26, (top & 3) / 3, p.twos_worth(move) / 20, danger))
        cuts = as_float(p.cuts(move, state[p.TABLE], state[p.NORTHERN]))
        put(row, MOVE.effects, (as_float(danger == 0), cuts, as_float(last_card and hand >> top > 1), burden(move)))
    return count


@compiled
def observe(states: Array, moves: Array, starts: Array, views: Array, rows: Array, sets: Array) -> None:
    """Writes the features of each mover's view and of each of its moves."""
    for index in range(len(states)):
        state = states[index]
        views[index] = 0
        _put_view(views[index], state)
        before = _put_own_plan(views[index], state, sets)
        for choice in range(starts[index], starts[index + 1]):
            rows[choice] = 0
            count = _put_move(rows[choice], state, moves[choice], sets)
            _put_move_plan(rows[choice], state, moves[choice], sets, count, before)


@compiled
def _put_seat(row: Array, state: Array, seat: int, sets: Array) -> None:
    hand, held, table = state[p.HANDS + seat], held_by(state, seat), state[p.TABLE]
    count = _put_hand(row[SEAT.hand.start :], state, seat, hand, True, sets) if held else 0
    _put_plan(row[SEAT.plan.start :], sets, count)
    one_hot(row, SEAT.place, state[p.PLACE + seat] - 1)
    one_hot(row, SEAT.held, held)
    frozen = state[p.FROZEN] >> seat & 1
    owed = (p.stuck(hand, state[p.NORTHERN]) if frozen else p.twos_worth(state[p.FOUL_CARDS + seat])) / 30
    put(
        row,
        SEAT.penalties,
        (as_float(frozen), owed, as_float(state[p.FOUL_ORDER + seat]), as_float(state[p.BLAMED] == seat)),
    )
    put(row, SEAT.standing, (as_float(held == 13), as_float(state[p.PASSED] >> seat & 1)))
    if table:
        can_beat = held > 0 and ways_to_beat(table, hand, state[p.NORTHERN]) > 0
        planned = False
        for choice in range(count):
            planned |= p.beats(sets[choice], table, state[p.NORTHERN])
        put(row, SEAT.answers, (as_float(state[p.OWNER] == seat), as_float(can_beat), as_float(planned)))


@compiled
def critic_features(states: Array, seats: Array, tables: Array, sets: Array) -> None:
    """Writes the features of each state's table and of every hand, starting from the mover's."""
    for index in range(len(states)):
        state = states[index]
        _put_table(tables[index], state)
        for step in range(state[SEATS]):
            _put_seat(seats[index, step], state, (state[TURN] + step) % state[SEATS], sets)


@compiled
def _put_belief(row: Array, state: Array, seat: int, card: int, pool: int) -> None:
    played, led, rank = state[p.PLAYED + seat], state[p.LAST_LED + seat], card >> 2
    _put_rival(row[BELIEF.rival.start :], state, seat)
    share, above = held_by(state, seat) / bit_count(pool), bit_count(pool >> card) / bit_count(pool)
    put(row, BELIEF.card, (math.log(share), share, above, rank / 6, as_float(rank == TWO), (card & 3) / 3))
    one_hot(row, BELIEF.copies, bit_count(of_rank(pool, rank)) - 1)
    same, beside = of_rank(played, rank), 0xF0F << 4 * rank >> 4
    lower = as_float(0 < same < 1 << card)
    put(row, BELIEF.played, (as_float(same != 0), bit_count(same) / 2, lower, bit_count(played & beside) / 2))
    put(row, BELIEF.neighbours, (bit_count(played >> card) / 4, bit_count(pool & beside) / 4))
    _put_margin(row, BELIEF.passed_single, card - 52 + state[p.PASSED_SINGLE + seat])
    _put_margin(row, BELIEF.passed_pair, card - 52 + state[p.PASSED_PAIR + seat])
    _put_margin(row, BELIEF.led, lowest_bit(led) - card if led else 0)
    put(row, BELIEF.rules, (as_float(state[p.NORTHERN]), state[p.SCORING] / 2, state[p.OUTS] / 2))
    for kind in range(3):
        row[BELIEF.skipped.start + kind] = state[p.SKIPPED + 3 * seat + kind] >> card & 1


@compiled
def _put_margin(row: Array, span: FeatureSpan, cards: int) -> None:
    put(row, span, (as_float(cards > 0), max(cards, 0) / 20))


@compiled
def belief_features(states: Array, rows: Array, truths: Array) -> None:
    """Writes the features and the truth of each belief: that the rival so many seats on holds a given card."""
    for index in range(len(states)):
        state = states[index]
        pool = unseen(state)
        for step in range(1, state[SEATS]):
            seat = (state[TURN] + step) % state[SEATS]
            for card in range(52 if held_by(state, seat) else 0):
                if pool >> card & 1:
                    guess = 52 * (step - 1) + card
                    truths[index, guess] = state[p.HANDS + seat] >> card & 1
                    _put_belief(rows[index, guess], state, seat, card, pool)


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array) -> None:
    """Implements `Kernel.guess`."""
    for index in range(len(states)):
        guess_hands(states[index], p.HANDS, unseen(states[index]), beliefs, randoms[index], cards, holders)
