"""Guessing the hidden hands: which cards each rival holds, and how much rubbish they have left."""

import math

from chieubai.engine.compiled import SEATS, TURN, Array, Span, compiled, one_hot, put, real
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.features import lately, lately_kin, put_card, put_shown, unseen
from chieubai.games.tusac.cpu.kernel.layout import CLUE, MOST_RUBBISH
from chieubai.games.tusac.cpu.kernel.tables import FAMILY, UNIT

_A_SEAT = 28 + MOST_RUBBISH
_PULL = 1.5
"""In log-odds, for each card of rubbish that a guessed hand is from the number drawn for it."""


@compiled
def clues(states: Array, rows: Array, truths: Array) -> None:
    """A guess is the share of a card's unseen copies that a rival holds, or that it has so much rubbish."""
    for index in range(len(states)):
        state, hidden = states[index], 0
        for card in range(28):
            hidden += unseen(state, card)
        for step in range(1, state[SEATS]):
            seat, thrown = (state[TURN] + step) % state[SEATS], 0
            for card in range(28):
                thrown += state[p.THREW + 28 * seat + card] > 0
            for item in range(_A_SEAT):
                guess = _A_SEAT * (step - 1) + item
                row, share = rows[index, guess], max(1, state[p.SIZE + seat]) / hidden
                put_shown(row[CLUE.seat.start :], state, seat)
                put(row, CLUE.share, (math.log(share), share, real(state[p.LOCKS]), thrown / 6))
                put(row, CLUE.minimum, (min(state[p.MINIMUM], 30) / 10,))
                one_hot(row, CLUE.rubbish, item - 28)
                if item >= 28:
                    truths[index, guess] = min(state[p.LOOSE + seat], MOST_RUBBISH - 1) == item - 28
                    put(row, CLUE.amount, (1.0, (item - 28) / 4, (item - 28) / 4 * state[p.TAKES + seat] / 3))
                elif unseen(state, item):
                    truths[index, guess] = p.copies(state, seat, item) / unseen(state, item)
                    _put_card_clues(row, state, seat, item)


@compiled
def _put_card_clues(row: Array, state: Array, seat: int, card: int) -> None:
    put_card(row[CLUE.card.start :], state, card, 1)
    _put_lately(row, CLUE.let_go, state, p.LET_GO, seat, card)
    _put_lately(row, CLUE.threw, state, p.THREW, seat, card)
    if card == state[p.OFFER]:
        put(row, CLUE.offered, (1.0, real(state[p.SOURCE] == seat), real(state[p.HOW] == p.PASSED_ON)))


@compiled
def _put_lately(row: Array, span: Span, state: Array, field: int, seat: int, card: int) -> None:
    others = 0.0
    for other in range(state[SEATS]):
        others += lately(state, field, other, card) * (other != seat and other != state[TURN])
    put(row, span, (lately(state, field, seat, card), lately_kin(state, field, seat, card), others / 2))


@compiled
def _move_card(state: Array, holder: int, card: int, by: int) -> None:
    if holder:
        p.change(state, (state[TURN] + holder) % state[SEATS], FAMILY[card], by * UNIT[card], by)


@compiled
def _fit(state: Array, beliefs: Array, aims: Array, holder: int, card: int) -> float:
    """How well it suits the holder to have this card, and the hand that it now has. Holder 0 is the stock."""
    if not holder:
        return real(beliefs[3 * _A_SEAT + card])
    seat = (state[TURN] + holder) % state[SEATS]
    if p.copies(state, seat, card) == 4 and not state[p.DRAWS + seat]:
        return -99.0  # a dealt quằn would have been laid
    return real(beliefs[_A_SEAT * (holder - 1) + card] - _PULL * abs(state[p.LOOSE + seat] - aims[holder]))


@compiled
def _swap(state: Array, cards: Array, holders: Array, a: int, b: int) -> None:
    _move_card(state, holders[a], cards[a], -1)
    _move_card(state, holders[b], cards[b], -1)
    cards[a], cards[b] = cards[b], cards[a]
    _move_card(state, holders[a], cards[a], 1)
    _move_card(state, holders[b], cards[b], 1)


@compiled
def _draw_aim(beliefs: Array, holder: int, chance: float) -> int:
    first, total = _A_SEAT * (holder - 1) + 28, 0.0
    for loose in range(MOST_RUBBISH):
        total += math.exp(beliefs[first + loose])
    for loose in range(MOST_RUBBISH):
        chance -= math.exp(beliefs[first + loose]) / total
        if chance < 0:
            return loose
    return MOST_RUBBISH - 1


@compiled
def guess(states: Array, beliefs: Array, randoms: Array, cards: Array, holders: Array, aims: Array) -> None:
    """Shuffle the unseen cards, then swap pairs of them as often as the beliefs favour it.

    Here `beliefs` are log-chances, with the stock's last. Cards placed one by one would leave every rival far from
    going out, so each is first given an amount of rubbish to aim at.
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
            size, aims[holder] = state[p.SIZE + seat], _draw_aim(beliefs, holder, chance[-holder])
            state[p.HANDS + 9 * seat : p.HANDS + 9 * seat + 9] = 0
            state[p.SIZE + seat] = state[p.LOOSE + seat] = 0
            for at in range(dealt, dealt + size):
                holders[at] = holder
                _move_card(state, holder, cards[at], 1)
            dealt += size
        for swap in range(count, len(chance) - 5 if dealt else 0, 3):
            a, b = int(chance[swap] * dealt), int(chance[swap + 1] * count)
            if holders[a] != holders[b]:
                before = _fit(state, beliefs, aims, holders[a], cards[a]) + _fit(
                    state, beliefs, aims, holders[b], cards[b]
                )
                _swap(state, cards, holders, a, b)
                after = _fit(state, beliefs, aims, holders[a], cards[a]) + _fit(
                    state, beliefs, aims, holders[b], cards[b]
                )
                if after < before and chance[swap + 2] >= math.exp(after - before):
                    _swap(state, cards, holders, a, b)
        state[p.STOCK_LEFT] = min(state[p.STOCK_LEFT], count - dealt)
        for at in range(count - dealt):
            state[p.STOCK + at] = cards[dealt + at]
