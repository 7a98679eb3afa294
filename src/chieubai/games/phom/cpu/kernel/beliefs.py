"""This module guesses the hidden hands: which cards each rival holds, and how many of their cards are in melds."""

import math

from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled, lowest_bit, one_hot, put
from chieubai.games.phom.cpu.kernel import melding as m
from chieubai.games.phom.cpu.kernel import play as p
from chieubai.games.phom.cpu.kernel import rivals
from chieubai.games.phom.cpu.kernel.feature_layout import BELIEF, BELIEFS_A_SEAT, MELDED_COUNTS

_MELDED_PENALTY = 1.5
"""The log-odds that a guessed hand loses for each melded card by which it is off its target."""
_TRIES = 8
_RESERVED = 128
"""The random numbers at the end of a guess's row, for the taken cards' melds and the rivals' targets."""
_SWAPS_A_CARD = 9


@compiled
def belief_features(states: Array, rows: Array, truths: Array) -> None:
    """Writes the features and the truth of each belief: that a rival holds a card, or has so many cards in melds."""
    for index in range(len(states)):
        state = states[index]
        pool = rivals.unseen(state)
        sendable = m.neighbours(p.of_all_seats(state, p.RUNS)) | p.of_all_seats(state, p.FOURTHS)
        for step in range(1, state[SEATS]):
            seat = p.seat_after(state, state[TURN], step)
            hand, share = p.hand_of(state, seat), max(1, rivals.hidden_count(state, seat)) / bit_count(pool)
            for item in range(BELIEFS_A_SEAT):
                if item < 52 and not pool >> item & 1:
                    continue
                guess = BELIEFS_A_SEAT * (step - 1) + item
                row = rows[index, guess]
                rivals.put_shown(row[BELIEF.shown.start :], state, seat)
                put(
                    row,
                    BELIEF.share,
                    (math.log(share), share, state[p.STOCK_LEFT] / state[SEATS] / 2, state[SEATS] / 4),
                )
                if item < 52:
                    truths[index, guess] = hand >> item & 1
                    put(row, BELIEF.card, (1.0, m.points(1 << item) / 8, as_float(sendable >> item & 1)))
                    rivals.put_clues(row[BELIEF.clues.start :], state, seat, 1 << item, pool)
                else:
                    truths[index, guess] = bit_count(m.in_any_meld(hand)) == item - 52
                    one_hot(row, BELIEF.melded, item - 52)


@compiled
def _card_odds(beliefs: Array, step: int, card: int) -> float:
    """Returns the log-odds that the rival so many seats on holds the card. Step 0 stands for the undealt cards."""
    return as_float(beliefs[BELIEFS_A_SEAT * (step - 1) + lowest_bit(card)]) if step else 0.0


@compiled
def _draw_partners(beliefs: Array, step: int, taken: int, pool: int, chance: float) -> int:
    """Draws two cards from the pool that make a meld with a taken card. Returns 0 if there are none."""
    others, total = m.of_ranks_with(taken, 1) ^ taken, 0.0
    for is_drawing in (False, True):
        left, passed = others, 0.0
        for place in range(6):
            pair = (taken | taken << 4 | taken << 8) >> 4 * place ^ taken if place < 3 else others ^ left & -left
            left &= left - 1 if place >= 3 else -1
            if bit_count(pair & pool) == 2:
                passed += math.exp(_card_odds(beliefs, step, pair) + _card_odds(beliefs, step, m.top_card(pair)))
                if is_drawing and passed >= chance * total:
                    return pair
        total = passed
    return 0


@compiled
def _give_taken_cards_melds(state: Array, beliefs: Array, pool: int, chance: Array) -> int:
    """Leaves each rival only its taken cards and a meld for each, and returns the rest of the pool.

    One card's partners may be the only ones that another could have, so it tries several times. If it still fails,
    which only an impossible history makes likely, that card counts as not taken.
    """
    used, left = 0, pool
    for attempt in range(_TRIES):
        left, failed = pool, False
        for step in range(1, state[SEATS]):
            seat = p.seat_after(state, state[TURN], step)
            each = state[p.HANDS + seat] = p.taken_in_hand(state, seat)
            while each:
                card, each, used = int(each & -each), each & each - 1, used + 1
                pair = _draw_partners(beliefs, step, card, left, chance[-used])
                state[p.HANDS + seat] |= pair
                left, failed = left ^ pair, failed or pair == 0
                if not pair and attempt == _TRIES - 1:
                    state[p.TAKEN + seat] ^= card
        if not failed:
            break
    return left


@compiled
def _draw_target(beliefs: Array, step: int, chance: float) -> int:
    """Draws the number of melded cards that the rival's guessed hand should have."""
    first, total = BELIEFS_A_SEAT * (step - 1) + 52, 0.0
    for melded in range(MELDED_COUNTS):
        total += 1 / (1 + math.exp(-beliefs[first + melded]))
    for melded in range(MELDED_COUNTS):
        chance -= 1 / (1 + math.exp(-beliefs[first + melded])) / total
        if chance < 0:
            return melded
    return 0


@compiled
def _swap_gain(state: Array, beliefs: Array, targets: Array, step: int, lost: int, gained: int) -> float:
    """Returns how much better the holder's hand would fit the beliefs, with one card in place of another."""
    if not step:
        return 0.0
    hand = p.hand_of(state, p.seat_after(state, state[TURN], step))
    before, after = bit_count(m.in_any_meld(hand)), bit_count(m.in_any_meld(hand ^ lost ^ gained))
    nearer = abs(before - targets[step]) - abs(after - targets[step])
    return _card_odds(beliefs, step, gained) - _card_odds(beliefs, step, lost) + _MELDED_PENALTY * nearer


@compiled
def _toggle(state: Array, step: int, cards: int) -> None:
    if step:
        state[p.HANDS + p.seat_after(state, state[TURN], step)] ^= cards


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array, targets: Array) -> None:
    """Gives each taken card a meld, shuffles the other unseen cards, and swaps them as often as the beliefs favour it.

    Cards placed one by one would make too few melds, so each rival is first given a target number of melded cards.
    """
    for index in range(len(states)):
        state, chance, count, dealt = states[index], randoms[index], 0, 0
        for step in range(1, state[SEATS]):
            targets[step] = bit_count(state[p.HANDS + p.seat_after(state, state[TURN], step)])
        pool = _give_taken_cards_melds(state, beliefs, rivals.unseen(state), chance)
        while pool:
            other = int(chance[count] * (count + 1))
            cards[count], holders[count] = cards[other], 0
            cards[other], pool, count = pool & -pool, pool & pool - 1, count + 1
        for step in range(1, state[SEATS]):
            for _ in range(targets[step] - bit_count(state[p.HANDS + p.seat_after(state, state[TURN], step)])):
                holders[dealt] = step
                _toggle(state, step, cards[dealt])
                dealt += 1
            targets[step] = _draw_target(beliefs, step, chance[step - _RESERVED])
        for swap in range(count, min(len(chance) - _RESERVED, (1 + 3 * _SWAPS_A_CARD) * count) - 2 if dealt else 0, 3):
            a, b = int(chance[swap] * dealt), int(chance[swap + 1] * count)
            if holders[a] != holders[b]:
                one, another = int(cards[a]), int(cards[b])
                gain = _swap_gain(state, beliefs, targets, holders[a], one, another)
                gain += _swap_gain(state, beliefs, targets, holders[b], another, one)
                if gain >= 0 or chance[swap + 2] < math.exp(gain):
                    _toggle(state, holders[a], one | another)
                    _toggle(state, holders[b], one | another)
                    cards[a], cards[b] = another, one
        for at in range(state[p.STOCK_LEFT]):
            state[p.STOCK + at] = cards[dealt + at]
