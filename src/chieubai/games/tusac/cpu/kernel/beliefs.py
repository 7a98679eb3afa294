"""This module guesses the hidden hands: which cards each rival holds, and how much rubbish they have left."""

import math

from chieubai.engine.kernel_helpers import SEATS, TURN, Array, FeatureSpan, as_float, compiled, one_hot, put
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.feature_layout import BELIEF, MOST_RUBBISH
from chieubai.games.tusac.cpu.kernel.features import put_card, put_shown, recency, sibling_recency, unseen
from chieubai.games.tusac.cpu.kernel.tables import FAMILY, UNIT

_BELIEFS_A_SEAT = 28 + MOST_RUBBISH
_RUBBISH_PENALTY = 1.5
"""The log-odds that a guessed hand loses for each card of rubbish that it is from its target."""


@compiled
def belief_features(states: Array, rows: Array, truths: Array) -> None:
    """Writes the features and the truth of each belief.

    A belief is the share of a card's unseen copies that a rival holds, or that the rival has so much rubbish.
    """
    for index in range(len(states)):
        state, hidden = states[index], 0
        for card in range(28):
            hidden += unseen(state, card)
        for step in range(1, state[SEATS]):
            seat, thrown = (state[TURN] + step) % state[SEATS], 0
            for card in range(28):
                thrown += state[p.THREW + 28 * seat + card] > 0
            for item in range(_BELIEFS_A_SEAT):
                guess = _BELIEFS_A_SEAT * (step - 1) + item
                row, share = rows[index, guess], max(1, state[p.SIZE + seat]) / hidden
                put_shown(row[BELIEF.seat.start :], state, seat)
                put(row, BELIEF.share, (math.log(share), share, as_float(state[p.LOCKS]), thrown / 6))
                put(row, BELIEF.minimum, (min(state[p.MINIMUM], 30) / 10,))
                one_hot(row, BELIEF.rubbish, item - 28)
                if item >= 28:
                    truths[index, guess] = min(state[p.LOOSE + seat], MOST_RUBBISH - 1) == item - 28
                    put(row, BELIEF.amount, (1.0, (item - 28) / 4, (item - 28) / 4 * state[p.TAKES + seat] / 3))
                elif unseen(state, item):
                    truths[index, guess] = p.copies(state, seat, item) / unseen(state, item)
                    _put_card_belief(row, state, seat, item)


@compiled
def _put_card_belief(row: Array, state: Array, seat: int, card: int) -> None:
    put_card(row[BELIEF.card.start :], state, card, 1)
    _put_recency(row, BELIEF.let_go, state, p.LET_GO, seat, card)
    _put_recency(row, BELIEF.threw, state, p.THREW, seat, card)
    if card == state[p.OFFER]:
        put(row, BELIEF.offered, (1.0, as_float(state[p.SOURCE] == seat), as_float(state[p.HOW] == p.PASSED_ON)))


@compiled
def _put_recency(row: Array, span: FeatureSpan, state: Array, field: int, seat: int, card: int) -> None:
    others = 0.0
    for other in range(state[SEATS]):
        others += recency(state, field, other, card) * (other != seat and other != state[TURN])
    put(row, span, (recency(state, field, seat, card), sibling_recency(state, field, seat, card), others / 2))


@compiled
def _move_card(state: Array, holder: int, card: int, by: int) -> None:
    if holder:
        p.change(state, (state[TURN] + holder) % state[SEATS], FAMILY[card], by * UNIT[card], by)


@compiled
def _fit(state: Array, beliefs: Array, targets: Array, holder: int, card: int) -> float:
    """Returns how well it suits the holder to have this card, and the hand that it now has. Holder 0 is the stock."""
    if not holder:
        return as_float(beliefs[3 * _BELIEFS_A_SEAT + card])
    seat = (state[TURN] + holder) % state[SEATS]
    if p.copies(state, seat, card) == 4 and not state[p.DRAWS + seat]:
        return -99.0  # a dealt quằn would have been laid
    return as_float(
        beliefs[_BELIEFS_A_SEAT * (holder - 1) + card] - _RUBBISH_PENALTY * abs(state[p.LOOSE + seat] - targets[holder])
    )


@compiled
def _swap(state: Array, cards: Array, holders: Array, a: int, b: int) -> None:
    _move_card(state, holders[a], cards[a], -1)
    _move_card(state, holders[b], cards[b], -1)
    cards[a], cards[b] = cards[b], cards[a]
    _move_card(state, holders[a], cards[a], 1)
    _move_card(state, holders[b], cards[b], 1)


@compiled
def _draw_target(beliefs: Array, holder: int, chance: float) -> int:
    """Draws the amount of rubbish that the holder's guessed hand should have."""
    first, total = _BELIEFS_A_SEAT * (holder - 1) + 28, 0.0
    for loose in range(MOST_RUBBISH):
        total += math.exp(beliefs[first + loose])
    for loose in range(MOST_RUBBISH):
        chance -= math.exp(beliefs[first + loose]) / total
        if chance < 0:
            return loose
    return MOST_RUBBISH - 1


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array, targets: Array) -> None:
    """Shuffles the unseen cards, and then swaps pairs of them as often as the beliefs favour it.

    Here `beliefs` are log-chances, with the stock's last. Cards placed one by one would leave every rival far from
    going out, so each rival is first given a target amount of rubbish.
    """
    for index in range(len(states)):
        state, chance, count, dealt = states[index], randoms[index], 0, 0
        for card in range(28):
            for _ in range(unseen(state, card)):
                other = int(chance[count] * (count + 1))
                cards[count], holders[count] = cards[other], 0
                cards[other] = card
                count += 1
        for holder in range(1, state[SEATS]):
            seat = (state[TURN] + holder) % state[SEATS]
            size, targets[holder] = state[p.SIZE + seat], _draw_target(beliefs, holder, chance[-holder])
            state[p.HANDS + 9 * seat : p.HANDS + 9 * seat + 9] = 0
            state[p.SIZE + seat] = state[p.LOOSE + seat] = 0
            for at in range(dealt, dealt + size):
                holders[at] = holder
                _move_card(state, holder, cards[at], 1)
            dealt += size
        for swap in range(count, len(chance) - 5 if dealt else 0, 3):
            a, b = int(chance[swap] * dealt), int(chance[swap + 1] * count)
            if holders[a] != holders[b]:
                before = _fit(state, beliefs, targets, holders[a], cards[a]) + _fit(
                    state, beliefs, targets, holders[b], cards[b]
                )
                _swap(state, cards, holders, a, b)
                after = _fit(state, beliefs, targets, holders[a], cards[a]) + _fit(
                    state, beliefs, targets, holders[b], cards[b]
                )
                if after < before and chance[swap + 2] >= math.exp(after - before):
                    _swap(state, cards, holders, a, b)
        state[p.STOCK_LEFT] = min(state[p.STOCK_LEFT], count - dealt)
        for at in range(count - dealt):
            state[p.STOCK + at] = cards[dealt + at]
