"""This module computes the nets' features for Tứ Sắc. Only `critic_features` looks at hidden cards."""

from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, compiled, one_hot, put
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.feature_layout import CARD, FEEDS, MOVE, PUBLIC, SEAT, SHOWN, TABLE, VIEW
from chieubai.games.tusac.cpu.kernel.hand_features import family_worth, measure_family, put_hand
from chieubai.games.tusac.cpu.kernel.tables import COUNT, FAMILY, MEMBERS, PLACE, UNIT
from chieubai.games.tusac.deal import LEFT_UNTURNED

STATS_ROWS = 12
"""The rows of statistics: one for each of the nine families, one for their sums, and two for trial discards."""


@compiled
def unseen(state: Array, card: int) -> int:
    """Returns how many copies of the card the mover neither holds nor can see."""
    return 4 - state[p.SHOWING + card] - p.copies(state, state[TURN], card)


@compiled
def recency(state: Array, field: int, seat: int, card: int) -> float:
    """Returns how lately the seat let the card go by or threw it: 0 for never, and less with each draw since."""
    when = state[field + 28 * seat + card]
    return as_float(3 / (4 + state[p.DRAWS + seat] - when)) if when else 0.0


@compiled
def sibling_recency(state: Array, field: int, seat: int, card: int) -> float:
    """Returns half the total `recency` of the other cards in this card's family."""
    total = 0.0
    for other in MEMBERS[FAMILY[card]]:
        if other >= 0 and other != card:
            total += recency(state, field, seat, other)
    return total / 2


@compiled
def _fill_unwanted(pool: Array, state: Array, seat: int) -> None:
    """Fills the second half of `pool` with how little use the other seats have shown for each card."""
    for card in range(28):
        pool[28 + card] = 0
        for other in range(state[SEATS]):
            if other != seat:
                pool[28 + card] += max(recency(state, p.LET_GO, other, card), recency(state, p.THREW, other, card)) / 3


@compiled
def _put_public(row: Array, state: Array) -> None:
    left, minimum = state[p.STOCK_LEFT] - LEFT_UNTURNED * state[p.LOCKS], min(state[p.MINIMUM], 30)
    facts = left / 20, 2 / (left + 1), as_float(state[p.LOCKS]), as_float(state[p.DEAR_SOLDIERS]), minimum / 10
    put(row, PUBLIC.stock_and_rules, facts)
    one_hot(row, PUBLIC.double, state[p.DOUBLE] - 1)
    one_hot(row, PUBLIC.seats, state[SEATS] - 2)
    if state[p.OFFER] >= 0:
        one_hot(row, PUBLIC.offered, state[p.HOW])
        one_hot(row, PUBLIC.near, (state[p.NEAR] - state[TURN]) % state[SEATS])


@compiled
def put_shown(row: Array, state: Array, seat: int) -> None:
    """Writes the features of what everyone can see of the seat."""
    laid = state[p.SIZE + seat] / 12, state[p.LAID_LENH + seat] / 6, as_float(state[p.LAID_DOUBLE + seat])
    put(row, SHOWN.laid, laid)
    put(row, SHOWN.turns, (1.0, state[p.TAKES + seat] / 3, state[p.DRAWS + seat] / 4))


@compiled
def put_card(row: Array, state: Array, card: int, least_unseen: int) -> None:
    """Writes the features of a card, and of how many of it and its siblings are unseen."""
    one_hot(row, CARD.piece, 0 if card < 4 else 1 + (FAMILY[card] >> 2))
    one_hot(row, CARD.unseen, unseen(state, card) - least_unseen)
    fewest, siblings = 4, 0
    for other in MEMBERS[FAMILY[card]]:
        if other >= 0 and other != card:
            fewest, siblings = min(fewest, unseen(state, other)), siblings + unseen(state, other)
    put(row, CARD.siblings, (fewest / 3, siblings / 6, state[p.SHOWING + card] / 2))


@compiled
def _put_feeds(row: Array, state: Array, seat: int, card: int) -> None:
    same = recency(state, p.LET_GO, seat, card), recency(state, p.THREW, seat, card)
    put(row, FEEDS.same, same)
    put(
        row, FEEDS.siblings, (sibling_recency(state, p.LET_GO, seat, card), sibling_recency(state, p.THREW, seat, card))
    )
    put(row, FEEDS.need, ((1 - max(same)) * (state[p.TAKES + seat] + state[p.DRAWS + seat] / 3) / 4,))


@compiled
def _put_fits(row: Array, state: Array, card: int, pool: Array) -> None:
    """Writes the ways in which unseen cards could make a mixed group with the card, and what the hand loses by it."""
    ways = wanted_ways = 0.0
    members = MEMBERS[FAMILY[card]]
    for first in range(4):
        for second in range(first):
            one, other = members[first], members[second]
            if one >= 0 and one != card and other != card:
                ways += pool[one] * pool[other]
                wanted_ways += pool[one] * pool[other] * (1 - pool[28 + one]) * (1 - pool[28 + other])
    put(
        row,
        MOVE.fits,
        (ways / 16, wanted_ways / 16, pool[28 + card], as_float(p.rubbish_change(state, state[TURN], card))),
    )


@compiled
def _best_discard(state: Array, stats: Array, pool: Array, changed: int, cards_there: int) -> int:
    """Returns the likeliest discard, or -1, and updates the statistics of the family that loses it."""
    best, choice = -99.0, -1
    for card in range(28):
        family = FAMILY[card]
        cards = cards_there if family == changed else p.cards_of(state, state[TURN], family)
        held = COUNT[cards, PLACE[card]]
        if held and not (state[p.LOCKS] and held >= 3):
            sheds = p.rubbish(state, family, cards) - p.rubbish(state, family, cards - UNIT[card])
            if sheds + 0.5 > best:
                measure_family(stats[10], state, family, cards - UNIT[card], pool)
                worth = family_worth(stats[10]) - family_worth(stats[family])
                if worth > best:
                    best, choice = worth, card
                    _copy(stats[11], stats[10])
    if choice >= 0:
        _copy(stats[FAMILY[choice]], stats[11])
    return choice


@compiled
def _copy(to: Array, source: Array) -> None:
    for index in range(len(to)):
        to[index] = source[index]


@compiled
def _put_move(row: Array, state: Array, move: int, stats: Array, pool: Array) -> None:
    """Writes a move's features, with the hand that it leads to: after a take, with the likeliest discard made."""
    seat, card = state[TURN], state[p.OFFER]
    lenh, doubled, size = state[p.LAID_LENH + seat], state[p.LAID_DOUBLE + seat] != 0, state[p.SIZE + seat]
    discard, shape = move if move < p.TAKE else -1, move - p.TAKE if p.TAKE <= move < p.OUT else -1
    if shape >= 0:
        cards = p.cards_of(state, seat, FAMILY[card]) - p.part(card, shape)
        measure_family(stats[FAMILY[card]], state, FAMILY[card], cards, pool)
        discard = _best_discard(state, stats, pool, FAMILY[card], cards)
        lenh, size = lenh + p.taken_lenh(state, card, shape), size - p.part_size(shape)
        doubled |= shape == p.KHUI and state[p.DOUBLE] == p.DOUBLE_FOUR
    elif discard >= 0:
        family = FAMILY[discard]
        measure_family(stats[family], state, family, p.cards_of(state, seat, family) - UNIT[discard], pool)
    put_hand(row[MOVE.hand.start :], row[MOVE.pace.start :], state, stats, lenh, doubled, size - (discard >= 0))
    one_hot(row, MOVE.shape, shape if shape < 4 else 4 + (card >= 24))
    passes = move == p.PASS
    put(row, MOVE.verb, (as_float(passes), as_float(passes and state[p.NEAR] == seat), as_float(move < p.TAKE)))
    if passes:
        put(row, MOVE.let_go, (unseen(state, card) / 2, pool[28 + card], as_float(card < 4)))
    if discard >= 0:
        put_card(row[MOVE.discard.start :], state, discard, 0)
        _put_fits(row, state, discard, pool)
        for step in range(1, state[SEATS]):
            _put_feeds(row[MOVE.feeds.start + (step - 1) * FEEDS.size :], state, (seat + step) % state[SEATS], discard)


@compiled
def observe(states: Array, moves: Array, starts: Array, views: Array, rows: Array, stats: Array, pool: Array) -> None:
    """Writes the features of each mover's view and of each of its moves."""
    for index in range(len(states)):
        state, row = states[index], views[index]
        seat = state[TURN]
        row[:] = 0
        _put_public(row[VIEW.public.start :], state)
        for step in range(state[SEATS]):
            put_shown(row[VIEW.seats.start + step * SHOWN.size :], state, (seat + step) % state[SEATS])
        for card in range(28):
            pool[card] = unseen(state, card)
        _fill_unwanted(pool, state, seat)
        for family in range(9):
            measure_family(stats[0, family], state, family, p.cards_of(state, seat, family), pool)
        for choice in range(starts[index], starts[index + 1]):
            rows[choice] = 0
            for family in range(9):
                _copy(stats[1, family], stats[0, family])
            _put_move(rows[choice], state, moves[choice], stats[1], pool)


@compiled
def _fill_pool(pool: Array, state: Array, seat: int) -> None:
    """Counts the cards that may come to a seat when every hand is known: the stock, and the others' rubbish.

    The stock's order isn't used.
    """
    pool[:] = 0
    for card in range(28):
        pool[card], wanted = 4 - state[p.SHOWING + card], 0
        for other in range(state[SEATS]):
            held = p.copies(state, other, card)
            if held:
                loose = (
                    other != seat and p.rubbish_change(state, other, card) < 0 and not (state[p.LOCKS] and held >= 3)
                )
                pool[card] -= held - loose
                wanted += other != seat
        pool[28 + card] = wanted == 0


@compiled
def _put_claim(row: Array, state: Array, seat: int) -> None:
    card = state[p.OFFER]
    if state[p.CLAIM_RANK] < 99 and state[p.CLAIMANT] == seat:
        shapes = 255 if state[p.CLAIM] == p.OUT else 1 << state[p.CLAIM] - p.TAKE
        put(row, SEAT.claimed, (1 + state[p.CLAIM_RANK] / 16,))
    else:
        shapes = 255 * (state[p.TO_ASK] >> seat & 1)
    if not shapes:
        return
    family, cards = FAMILY[card], p.cards_of(state, seat, FAMILY[card])
    shapes &= p.takeable_shapes(state, cards, card)
    clears = lenh = alike = 0.0
    for shape in range(8):
        if shapes >> shape & 1:
            cleared = p.rubbish(state, family, cards) - p.rubbish(state, family, cards - p.part(card, shape))
            clears, lenh = max(clears, (cleared + 1) / 2), max(lenh, p.taken_lenh(state, card, shape) / 4)
            alike = max(alike, as_float(1 <= shape < 4) + as_float(2 <= shape < 4))
    put(row, SEAT.claim, (p.winnings(state, seat, card) / 10, clears, lenh, alike))


@compiled
def _put_uses(row: Array, state: Array, seat: int) -> None:
    """Writes how much of the mover's rubbish this seat could take, and could win on."""
    takes = wins = 0.0
    for card in range(28):
        if p.copies(state, state[TURN], card) and p.rubbish_change(state, state[TURN], card) < 0:
            takes += as_float(p.takeable_shapes(state, p.cards_of(state, seat, FAMILY[card]), card) > 1)
            wins += as_float(p.winnings(state, seat, card) > 0)
    put(row, SEAT.uses, (takes, wins))


@compiled
def critic_features(states: Array, seats: Array, tables: Array, stats: Array, pool: Array) -> None:
    """Writes the features of each state's table and of every hand, starting from the mover's."""
    for index in range(len(states)):
        state, discard = states[index], -1
        _put_public(tables[index][TABLE.public.start :], state)
        put(tables[index], TABLE.soldier_offered, (as_float(state[p.OFFER] >= 24),))
        for step in range(state[SEATS]):
            seat, row = (state[TURN] + step) % state[SEATS], seats[index, step]
            _fill_pool(pool, state, seat)
            for family in range(9):
                measure_family(stats[family], state, family, p.cards_of(state, seat, family), pool)
            if step == 0 and state[p.OFFER] < 0:
                discard = _best_discard(state, stats, pool, -1, 0)
            lenh, doubled = state[p.LAID_LENH + seat], state[p.LAID_DOUBLE + seat] != 0
            put_hand(row[SEAT.hand.start :], row[SEAT.pace.start :], state, stats, lenh, doubled, state[p.SIZE + seat])
            if state[p.OFFER] >= 0:
                _put_claim(row, state, seat)
            if step:
                _put_uses(row, state, seat)
            if step and discard >= 0:
                takes = p.takeable_shapes(state, p.cards_of(state, seat, FAMILY[discard]), discard) > 1
                put(row, SEAT.fed, (p.winnings(state, seat, discard) / 10, as_float(takes)))
            put(row, SEAT.seated, (1.0,))
