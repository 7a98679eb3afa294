"""This module reads what everyone has seen of a seat's play: which cards it may hold, and which it could take."""

from chieubai.core.deck import DECK
from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled, lowest_bit, one_hot, put
from chieubai.games.phom.cpu.kernel import melding as m
from chieubai.games.phom.cpu.kernel import play as p
from chieubai.games.phom.cpu.kernel.feature_layout import CLUES, SHOWN


@compiled
def unseen(state: Array) -> int:
    """Returns the cards that the mover neither holds nor can see."""
    return DECK & ~p.showing(state) & ~p.hand_of(state, state[TURN])


@compiled
def hidden_count(state: Array, seat: int) -> int:
    """Returns how many of the seat's cards the others can't see."""
    return bit_count(state[p.HANDS + seat] & ~state[p.TAKEN + seat])


@compiled
def has_laid_down(state: Array, seat: int) -> bool:
    """Returns whether the seat has ended a laying turn, and isn't in another."""
    return state[p.LAYING_ORDER + seat] > 0 and not (seat == state[TURN] and p.is_laying(state))


@compiled
def draws_left(state: Array, seat: int) -> int:
    """Returns how many more times the seat will draw, if nobody takes a card."""
    first = state[TURN] if state[p.OFFERED] else state[TURN] + 1
    return int((state[p.STOCK_LEFT] - (seat - first) % state[SEATS] + state[SEATS] - 1) // state[SEATS])


@compiled
def put_shown(row: Array, state: Array, seat: int) -> None:
    """Writes the features of what everyone has seen the seat do."""
    threw, last, order = int(state[p.THREW + seat]), int(state[p.LAST_THROWN + seat]), state[p.LAYING_ORDER + seat]
    one_hot(row, SHOWN.takes, min(p.takes(state, seat), 2) - 1)
    done, has_meld = has_laid_down(state, seat), state[p.LAID + seat] != 0
    held = bit_count(state[p.HANDS + seat]) / 6
    put(
        row,
        SHOWN.laying,
        (as_float(done), as_float(done and not has_meld), held, order / 4, draws_left(state, seat) / 3),
    )
    put(row, SHOWN.liable, (as_float(state[p.LIABLE] == seat),))
    mean, lowest = m.points(threw) / max(1, bit_count(threw)), m.points(threw & -threw)
    kept_under = as_float(done and has_meld) * m.points(last) * held
    put(row, SHOWN.thrown, (bit_count(threw) / 3, mean / 8, lowest / 8, m.points(last) / 8, kept_under / 8))


@compiled
def put_clues(row: Array, state: Array, seat: int, card: int, pool: int) -> None:
    """Writes how the card is related to what the seat has thrown, declined and taken, and to the unseen cards."""
    threw, declined, taken = state[p.THREW + seat], state[p.DECLINED + seat], p.taken_in_hand(state, seat)
    alike, beside, near = m.of_ranks_with(card, 1) ^ card, m.neighbours(card), m.within_two(card)
    put(row, CLUES.threw, (_any(threw & alike), _any(threw & beside), _any(threw & near & ~beside)))
    put(row, CLUES.declined, (_any(declined & alike), _any(declined & near)))
    put(row, CLUES.taken, (_any(taken & alike), _any(taken & beside), _any(taken & near & ~beside)))
    above = m.points(card) - m.points(int(state[p.LAST_THROWN + seat])) if threw else 0
    put(row, CLUES.height, (above / 6, as_float(above > 0), bit_count(threw & (1 << lowest_bit(card)) - 1) / 2))
    put(row, CLUES.unseen, (bit_count(pool & alike) / 2, bit_count(pool & beside) / 2, bit_count(pool & near) / 3))


@compiled
def _any(cards: int) -> float:
    return as_float(cards != 0)


@compiled
def ways_to_take(state: Array, seat: int, card: int, pool: int) -> tuple[int, int, float]:
    """Counts the pairs of unseen cards that would let the seat take this one: in a run, and of its rank.

    The last figure is their total, with less for each pair that the seat's play speaks against.
    """
    runs, alike, likely = 0, 0, 0.0
    for place in range(3):
        pair = (card | card << 4 | card << 8) >> 4 * place ^ card
        if bit_count(pair & pool) == 2:
            runs, likely = runs + 1, likely + _plausibility(state, seat, pair, card)
    others = m.of_ranks_with(card, 1) ^ card
    left = others
    while left:
        pair, left = others ^ left & -left, left & left - 1
        if bit_count(pair & pool) == 2:
            alike, likely = alike + 1, likely + _plausibility(state, seat, pair, card)
    return runs, alike, likely


@compiled
def _plausibility(state: Array, seat: int, pair: int, card: int) -> float:
    """Returns a rough weight for the seat's holding this cạ: 1, or less if it threw or declined a card that fits."""
    fitting, threw = m.completers(pair) & ~card, int(state[p.THREW + seat])
    weight = 0.15 if fitting & (threw | state[p.DECLINED + seat]) else 1.0
    return weight * (0.6 if pair & (m.within_two(threw) | m.of_ranks_with(threw, 1)) else 1.0)


@compiled
def take_risk(state: Array, card: int, pool: int) -> float:
    """Returns a rough chance that the next player could take this discard of the mover's."""
    seat = p.seat_after(state, state[TURN], 1)
    free = hidden_count(state, seat) - 2 * bit_count(p.taken_in_hand(state, seat))
    if not state[p.STOCK_LEFT] or free < 2:
        return 0.0
    pairs = max(1, bit_count(pool) * (bit_count(pool) - 1))
    return min(1.0, 1.5 * free * (free - 1) / pairs * ways_to_take(state, seat, card, pool)[2])


@compiled
def take_cost(state: Array) -> int:
    """Returns about what the mover loses if the next player takes the discard: its price, and đền for a third."""
    seat = p.seat_after(state, state[TURN], 1)
    return p.take_price(state, seat) + 5 + (25 * (state[SEATS] - 1) if p.takes(state, seat) == 2 else 0)
