"""What the nets are shown of Tiến lên. Only `reveal` and the truths in `clues` look at hidden cards."""

import math

import numpy as np

from chieubai.bots.learned.compiled import SEATS, TURN, Array, bit_count, compiled, lowest_bit, one_hot, put, real
from chieubai.bots.learned.kernel import Sizes
from chieubai.bots.tienlen.kernel import play as p
from chieubai.bots.tienlen.kernel.plan import burden, holds_bomb, plan, ways_to_beat

_HAND = 94
_OWN = 179
"""Where the features after the rivals' begin."""
SIZES = Sizes(seen=_OWN + 7, move=_HAND + 16, seat=_HAND + 14, table=26, clue=44, guesses=3 * 52)
_DRAWS = np.array([[math.comb(cards, drawn) for drawn in range(14)] for cards in range(53)], np.float64)


@compiled
def unseen(state: Array) -> int:
    seen = state[p.HANDS + state[TURN]]
    for seat in range(4):
        seen |= state[p.PLAYED + seat]
    return p.DECK & ~seen


@compiled
def _held(state: Array, seat: int) -> int:
    return bit_count(state[p.HANDS + seat]) if state[p.PLAYING] >> seat & 1 else 0


@compiled
def _danger(state: Array, move: int, rivals: int, face_up: bool) -> float:
    """From 0 to 1: roughly the chance that one of the rivals can beat the set."""
    size, northern, expected = bit_count(move & p.DECK), state[p.NORTHERN], 0.0
    if face_up:
        for seat in range(4):
            expected += rivals >> seat & 1 and ways_to_beat(move, state[p.HANDS + seat], northern) > 0
        return 0.4 + 0.2 * expected if expected else 0.0
    pool = unseen(state)
    ways = ways_to_beat(move, pool, northern)
    for seat in range(4 if ways else 0):
        expected += (rivals >> seat & 1) * _DRAWS[_held(state, seat), size]
    expected *= ways / max(1.0, _DRAWS[bit_count(pool), size])
    return 0.1 + 0.9 * (1 - math.exp(-0.5 * expected)) if expected else 0.0


@compiled
def _put_cards(row: Array, at: int, cards: int, depth: int) -> int:
    for copy in range(depth):
        ranks = p.ranks_with(cards, copy + 1)
        for rank in range(13):
            row[at + 13 * copy + rank] = ranks >> 4 * rank & 1
    for card in range(8):  # the suits of aces and 2s
        row[at + 13 * depth + card] = cards >> 44 + card & 1
    return at + 13 * depth + 8


@compiled
def _put_hand(row: Array, state: Array, seat: int, hand: int, face_up: bool, sets: Array) -> int:
    """Leaves the hand's plan in `sets`, and returns its length."""
    at = _put_cards(row, 0, hand, 3)
    count = plan(hand, state[p.NORTHERN], sets)
    total = dangers = worst = second = third = 0.0
    safest, sure, weak = 1.0, 0.0, 0.0
    for index in range(count):
        held = sets[index]
        kind, danger = p.kind_of(held), _danger(state, held, state[p.PLAYING] & ~(1 << seat), face_up)
        if kind <= p.PAIR:
            row[at + 13 * (kind - 1) + (p.top_of(held) >> 2)] = 1
        row[at + 26 + min(kind - 1, 4)] += 0.4
        total, dangers, safest = total + burden(held), dangers + danger, min(safest, danger)
        sure, weak = sure + (danger == 0), weak + (danger > 0.6)
        worst, second, third = max(worst, danger), max(second, min(worst, danger)), max(third, min(second, danger))
    at = one_hot(row, at + 31, count, 4)
    size, stuck = bit_count(hand) / 8, (p.twos_worth(hand) + holds_bomb(sets, count)) / 30
    only_twos = real(hand != 0 and hand & ~p.TWOS == 0)
    at = put(row, at, (size, count / 4, total / 2, dangers / 3, sure / 2, weak / 3, stuck, only_twos))
    put(row, at, (second, third, safest, real(second == 0)))
    return count


@compiled
def _put_table(row: Array, at: int, state: Array) -> int:
    table = state[p.TABLE]
    at = one_hot(row, at, p.kind_of(table), 7)
    height = (p.top_of(table) + 1) / 26 if table else 0.0
    at = put(row, at, (bit_count(table & p.DECK) / 4, height, p.twos_worth(table) / 20, state[p.STACK] / 40))
    at = one_hot(row, at, state[p.OUTS], 3)
    at = one_hot(row, at, state[SEATS] - 2, 2)
    at = one_hot(row, at, state[p.SCORING] - 1, 2)
    at = one_hot(row, at, state[p.LATE_CUT] - 1, 2)
    for option in range(4):
        row[at + option] = state[p.REFUND + option]
    return put(row, at + 4, (real(bit_count(state[p.FROZEN])), real(state[p.FOULS])))


@compiled
def _mean_height(cards: int) -> float:
    total = 0
    for rank in range(13):
        total += rank * bit_count(p.of_rank(cards, rank))
    return total / 12 / max(1, bit_count(cards))


@compiled
def _put_rival(row: Array, at: int, state: Array, seat: int) -> int:
    held, played, led = _held(state, seat), state[p.PLAYED + seat], state[p.LAST_LED + seat]
    at = one_hot(row, at, held, 7)
    owns = real(state[p.TABLE] != 0 and state[p.OWNER] == seat)
    at = put(row, at, (held / 8, real(held == 13), real(state[p.PASSED] >> seat & 1), owns))
    if not held:
        return at + 8
    passes = state[p.PASSED_SINGLE + seat] / 26, state[p.PASSED_PAIR + seat] / 26, state[p.PASSES + seat] / 5
    at = put(row, at, passes)
    at = put(row, at, (_mean_height(played), bit_count(played & p.TWOS) / 2, bit_count(played >> 40 & 255) / 2))
    return put(row, at, ((p.top_of(led) + 1) / 26 if led else 0.0, real(p.kind_of(led) == p.SINGLE)))


@compiled
def _put_move(row: Array, at: int, state: Array, move: int, hand: int) -> None:
    at = one_hot(row, at, p.kind_of(move), 7)
    if move:
        top, answering = p.top_of(move), state[p.PLAYING] & ~state[p.PASSED] & ~(1 << state[TURN])
        following = p.next_of(answering, state[TURN])
        danger = _danger(state, move, answering, False)
        last_card = following >= 0 and _held(state, following) == 1 and p.kind_of(move) == p.SINGLE
        at = put(row, at, (bit_count(move & p.DECK) / 4, top / 26, (top & 3) / 3, p.twos_worth(move) / 20, danger))
        cuts = real(p.cuts(move, state[p.TABLE], state[p.NORTHERN]))
        put(row, at, (real(danger == 0), cuts, real(last_card and hand >> top > 1), burden(move)))


@compiled
def observe(states: Array, seen: Array, moves: Array, rows: Array, starts: Array, sets: Array) -> int:
    starts[0] = 0
    for index in range(len(states)):
        state, first, row = states[index], starts[index], seen[index]
        if first + p.MOST_CHOICES > len(moves):
            return index
        seat, hand = state[TURN], state[p.HANDS + state[TURN]]
        row[:] = 0
        at = _put_cards(row, _put_cards(row, 0, hand, 2), unseen(state), 4)
        at = put(row, _put_table(row, at, state), (bit_count(hand) / 8, real(bit_count(hand) == 13)))
        rival = seat
        for _ in range(3):  # those still playing come first, so that the next player is always in one place
            rival = p.next_of(state[p.PLAYING], rival)
            if rival == seat:
                break
            at = _put_rival(row, at, state, rival)
        owner_gone = state[p.TABLE] != 0 and not state[p.PLAYING] >> state[p.OWNER] & 1
        at = put(row, _OWN, (state[p.PASSED_PAIR + seat] / 26, state[p.PASSED_SINGLE + seat] / 26))
        for step in range(1, state[SEATS]):
            row[at + 3 - step] = state[p.PLAYING] >> (seat + step) % state[SEATS] & 1
        put(row, at + 3, (real(owner_gone and p.next_of(state[p.PLAYING], state[p.OWNER]) == seat), real(owner_gone)))
        starts[index + 1] = first + p.choices(state, moves[first:])
        for choice in range(first, starts[index + 1]):
            rows[choice] = 0
            _put_hand(rows[choice], state, seat, hand & ~moves[choice], False, sets)
            _put_move(rows[choice], _HAND, state, moves[choice], hand)
    return len(states)


@compiled
def reveal(states: Array, seats: Array, tables: Array, sets: Array) -> None:
    for index in range(len(states)):
        state = states[index]
        _put_table(tables[index], 0, state)
        for step in range(state[SEATS]):
            seat, row, table = (state[TURN] + step) % state[SEATS], seats[index, step], state[p.TABLE]
            hand, held = state[p.HANDS + seat], _held(state, seat)
            count = _put_hand(row, state, seat, hand, True, sets) if held else 0
            at = one_hot(row, _HAND, state[p.PLACE + seat] - 1, 2)
            at = one_hot(row, at, held, 3)
            frozen = state[p.FROZEN] >> seat & 1
            owed = (p.stuck(hand, state[p.NORTHERN]) if frozen else p.twos_worth(state[p.FOUL_CARDS + seat])) / 30
            at = put(row, at, (real(frozen), owed, real(state[p.FOUL_ORDER + seat]), real(state[p.BLAMED] == seat)))
            at = put(row, at, (real(held == 13), real(state[p.PASSED] >> seat & 1)))
            if table:
                can_beat = held > 0 and ways_to_beat(table, hand, state[p.NORTHERN]) > 0
                planned = False
                for choice in range(count):
                    planned |= p.beats(sets[choice], table, state[p.NORTHERN])
                put(row, at, (real(state[p.OWNER] == seat), real(can_beat), real(planned)))


@compiled
def clues(states: Array, rows: Array, truths: Array) -> None:
    """A guess is that the rival so many seats on holds a card."""
    for index in range(len(states)):
        state = states[index]
        pool = unseen(state)
        for step in range(1, state[SEATS]):
            seat = (state[TURN] + step) % state[SEATS]
            played, led = state[p.PLAYED + seat], state[p.LAST_LED + seat]
            for card in range(52 if _held(state, seat) else 0):
                if not pool >> card & 1:
                    continue
                guess, rank = 52 * (step - 1) + card, card >> 2
                row = rows[index, guess]
                truths[index, guess] = state[p.HANDS + seat] >> card & 1
                at = _put_rival(row, 0, state, seat)
                share, above = _held(state, seat) / bit_count(pool), bit_count(pool >> card) / bit_count(pool)
                at = put(row, at, (math.log(share), share, above, rank / 6, real(rank == p.TWO), (card & 3) / 3))
                at = one_hot(row, at, bit_count(p.of_rank(pool, rank)) - 1, 4)
                same, beside = p.of_rank(played, rank), played & 0xF0F << 4 * rank >> 4
                at = put(
                    row, at, (real(same != 0), bit_count(same) / 2, real(0 < same < 1 << card), bit_count(beside) / 2)
                )
                at = put(row, at, (bit_count(played >> card) / 4, bit_count(pool & 0xF0F << 4 * rank >> 4) / 4))
                for field in (p.PASSED_SINGLE, p.PASSED_PAIR):
                    over = card - 52 + state[field + seat]
                    at = put(row, at, (real(over > 0), max(over, 0) / 20))
                under = lowest_bit(led) - card if led else 0
                put(
                    row,
                    at,
                    (
                        real(under > 0),
                        max(under, 0) / 20,
                        real(state[p.NORTHERN]),
                        state[p.SCORING] / 2,
                        state[p.OUTS] / 2,
                    ),
                )


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array) -> None:
    """Shuffle the unseen cards, then swap pairs of them between holders as often as the beliefs favour it."""
    for index in range(len(states)):
        state, chance = states[index], randoms[index]
        pool, count = unseen(state), 0
        for card in range(52):
            if pool >> card & 1:
                other = int(chance[count] * (count + 1))
                cards[count], holders[count] = cards[other], 0
                cards[other] = card
                count += 1
        dealt = 0
        for step in range(1, state[SEATS]):
            for _ in range(bit_count(state[p.HANDS + (state[TURN] + step) % state[SEATS]])):
                holders[dealt] = step
                dealt += 1
        for swap in range(count, min(len(chance), 19 * count) - 2, 3):
            a, b = int(chance[swap] * count), int(chance[swap + 1] * count)
            gain = _odds(beliefs, holders[a], cards[b]) - _odds(beliefs, holders[a], cards[a])
            gain += _odds(beliefs, holders[b], cards[a]) - _odds(beliefs, holders[b], cards[b])
            if gain >= 0 or chance[swap + 2] < math.exp(gain):
                cards[a], cards[b] = cards[b], cards[a]
        for step in range(1, state[SEATS]):
            state[p.HANDS + (state[TURN] + step) % state[SEATS]] = 0
        for at in range(min(dealt, count)):
            state[p.HANDS + (state[TURN] + holders[at]) % state[SEATS]] |= 1 << cards[at]


@compiled
def _odds(beliefs: Array, holder: int, card: int) -> float:
    return real(beliefs[52 * (holder - 1) + card]) if holder else 0.0
