"""This module computes the nets' features for Phỏm. Only `critic_features` looks at hidden cards.

A move is described by how the turn will probably end after it. So two orders of the same lays get the same features,
and the coach can't prefer one of them.
"""

from chieubai.core.deck import DECK
from chieubai.engine.kernel_helpers import SEATS, TURN, Array, as_float, bit_count, compiled, lowest_bit, one_hot, put
from chieubai.games.phom.cpu.kernel import melding as m
from chieubai.games.phom.cpu.kernel import play as p
from chieubai.games.phom.cpu.kernel import rivals
from chieubai.games.phom.cpu.kernel.choices import MOM_COST, best_laying, is_sensible_laying
from chieubai.games.phom.cpu.kernel.feature_layout import DISCARD, HAND, MOVE, RANKS, SEAT, SHOWN, TABLE, VIEW


@compiled
def _put_table(row: Array, state: Array) -> None:
    stock, seats = state[p.STOCK_LEFT], state[SEATS]
    one_hot(row, TABLE.rounds, stock // seats)
    one_hot(row, TABLE.place, stock % seats)
    put(row, TABLE.stock, (stock / 8, as_float(stock <= state[p.CHOT_STOCK]), as_float(stock == 0)))
    one_hot(row, TABLE.seats, seats - 2)
    put(row, TABLE.prices, (state[p.TAKE_PRICES] / 5, state[p.TAKE_PRICES + 1] / 10, state[p.TAKE_PRICES + 2] / 5))
    latest, first = as_float(state[p.DEN] == p.DEN_LATEST), as_float(state[p.DEN] == p.DEN_FIRST)
    put(row, TABLE.rules, (latest, first, state[p.TRON_COINS] / 50, as_float(state[p.MAY_SEND])))


@compiled
def _best_gain(out: int, loose: int) -> int:
    """Returns the most points that a meld of this card and two loose ones would take from the hand."""
    alike = loose & m.of_ranks_with(out, 1)
    gain = m.points(alike) if bit_count(alike) >= 2 else 0
    for place in range(3):
        pair = (out | out << 4 | out << 8) >> 4 * place ^ out
        if bit_count(pair & loose) == 2:
            gain = max(gain, m.points(pair))
    return gain


@compiled
def _sendable_later(state: Array, loose: int) -> int:
    """Returns the loose cards that could be sent to the melds now on the table."""
    runs, fourths = p.of_all_seats(state, p.RUNS), p.of_all_seats(state, p.FOURTHS)
    return m.sendable(loose, runs, fourths) if state[p.MAY_SEND] else 0


@compiled
def _put_hand(row: Array, state: Array, seat: int, melded: int, loose: int, pool: int, done: bool) -> int:
    """Writes the features of a hand, given the cards that may yet come to it. Returns its outs.

    `done` says that it has been laid down, and so `melded` is on the table or about to be.
    """
    has_meld, count = melded != 0 or state[p.LAID + seat] != 0, bit_count(loose)
    one_hot(row, HAND.melds, 0 if not has_meld else 1 if count > 3 else 2)
    sendable = _sendable_later(state, loose) if not done else 0
    left = loose & ~sendable if has_meld else loose
    first = m.top_card(left)
    second = m.top_card(left ^ first)
    third = m.top_card(left ^ first ^ second)
    total, top, upper = m.points(left), m.points(first), m.points(first | second)
    put(row, HAND.done, (as_float(done), as_float(done and not has_meld), as_float(done and has_meld) * total / 20))
    lower = total - upper - m.points(third)
    put(
        row,
        HAND.points,
        (count / 5, total / 25, (total - top) / 20, (total - upper) / 15, lower / 12, 10 / (10 + total)),
    )
    melded_flag = as_float(has_meld)
    put(
        row,
        HAND.low,
        (
            melded_flag * max(0, 10 - total) / 6,
            melded_flag * max(0, 20 - total) / 10,
            melded_flag * max(0, 30 - total) / 15,
            melded_flag * max(0, 45 - total) / 20,
        ),
    )
    put(row, HAND.highest, (top / 8, (upper - top) / 8, m.points(third) / 8))

    outs = m.completers(loose) & pool
    gains, most, in_ca, each = 0, 0, 0, outs
    while each:
        out, each = each & -each, each & each - 1
        gain = _best_gain(out, loose)
        gains, most = gains + gain, max(most, gain)
        in_ca |= m.in_any_meld(loose | out) & loose
    singles = loose & ~in_ca
    put(row, HAND.singles, (bit_count(singles) / 3, m.points(singles) / 20, m.points(m.top_card(singles)) / 8))
    # A long meld can spare a card for another, and any meld may grow.
    borrowed = m.completers(loose | melded) & pool & ~outs & ~m.completers(melded) if not done else 0
    growing = m.completers(melded) & pool if not done else 0
    scale = 10 / max(8, bit_count(pool))
    shares = scale * bit_count(outs), scale * gains / 15, scale * m.points(outs) / 8
    put(row, HAND.outs, (*shares, most / 15, scale * bit_count(borrowed), scale * bit_count(growing)))
    winning = (outs if count <= 3 else 0) | (growing if count <= 1 else 0)
    near = as_float(count <= 3), scale * bit_count(winning), scale * bit_count(outs) * as_float(3 < count <= 6)
    put(row, HAND.ready, near)
    others_taken = p.of_all_seats(state, p.TAKEN) & ~state[p.TAKEN + seat] & ~p.of_all_seats(state, p.LAID)
    hopes = loose & (m.within_two(others_taken) | m.of_ranks_with(others_taken, 1))
    put(row, HAND.sends, (bit_count(sendable) / 2, m.points(sendable) / 10, m.points(hopes) / 10))
    each = loose
    while each:
        card, each = each & -each, each & each - 1
        row[(HAND.cas.start if card & in_ca else HAND.ranks.start) + (lowest_bit(card) >> 2)] += 0.5
    return outs


@compiled
def _likely_ending(state: Array, pool: int, scratch: Array) -> tuple[int, int, int]:
    """Guesses how the mover, who has drawn or taken, will end the turn.

    Returns what each rival will owe for an ù or else 0, the discard, and the cards that are then in no meld.
    """
    seat, cost_of_take = state[TURN], rivals.take_cost(state)
    hand, taken = p.hand_of(state, seat), p.taken_in_hand(state, seat)
    discard, kept, least = 0, 0, 9999.0
    if p.is_laying(state):
        best_cost, best_kept, _ = best_laying(state, 0, scratch)
        each = hand & ~taken if best_cost >= 0 else 0
        while each:
            card, each = each & -each, each & each - 1
            cost, rest, _ = best_laying(state, card, scratch)
            if is_sensible_laying(cost, rest, best_cost, best_kept):
                loss = (0.7 * cost if cost < MOM_COST else 0.0) + cost_of_take * rivals.take_risk(state, card, pool)
                if loss <= least:
                    discard, kept, least = card, rest, loss
        return max(0, -best_cost), discard, kept
    loose = m.unmelded(hand, taken, scratch)
    each = loose if bit_count(loose) > 1 else 0
    while each:
        card, each = each & -each, each & each - 1
        outs = bit_count(m.completers(loose ^ card) & pool)
        loss = cost_of_take * rivals.take_risk(state, card, pool) - 0.25 * m.points(card) - 1.2 * outs
        if loss <= least:
            discard, kept, least = card, loose ^ card, loss
    return 0 if discard else p.out_coins(state, scratch), discard, kept


@compiled
def _put_discard(row: Array, state: Array, card: int, outs: int, pool: int) -> None:
    following = p.seat_after(state, state[TURN], 1)
    put(row, DISCARD.card, (1.0, m.points(card) / 8, as_float(card & (255 | 255 << 44) != 0)))
    if not state[p.STOCK_LEFT]:
        return
    runs, alike, likely = rivals.ways_to_take(state, following, card, pool)
    risk = rivals.take_risk(state, card, pool)
    put(row, DISCARD.ways, (runs / 2, alike / 2, likely / 3, as_float(runs + alike == 0), 4 * risk))
    price, third = p.take_price(state, following) / 20, as_float(p.takes(state, following) == 2)
    put(row, DISCARD.stakes, (4 * risk * price, 8 * risk * third, likely / 3 * price, (runs + alike) / 3 * third))
    # The player before may throw a card that a discard makes look safe.
    put(row, DISCARD.bait, (bit_count(outs & m.of_ranks_with(card, 1)) / 1, bit_count(outs & m.within_two(card)) / 1))
    rivals.put_clues(row[DISCARD.clues.start :], state, following, card, pool)


@compiled
def _put_safety(row: Array, state: Array, loose: int, melded: int, pool: int) -> None:
    """Writes how safe the cards that stay in hand would be as later discards."""
    safest, second, each = 1.0, 1.0, loose
    while each:
        risk, each = rivals.take_risk(state, each & -each, pool), each & each - 1
        safest, second = min(safest, risk), min(second, max(safest, risk))
    put(row, MOVE.safety, (min(2.0, 6 * safest), min(2.0, 6 * second), as_float(m.of_ranks_with(melded, 4) != 0)))


@compiled
def _copy(to: Array, source: Array) -> None:
    for index in range(len(to)):
        to[index] = source[index]


@compiled
def _put_move(row: Array, state: Array, move: int, trial: Array, scratch: Array) -> None:
    seat, verb, pool = state[TURN], move & p.VERB, rivals.unseen(state)
    out, discard, loose = 0, 0, 0
    _copy(trial, state)
    if verb == p.OUT:
        out = p.out_coins(state, scratch)
    elif verb == p.DRAW or verb == p.DISCARD:
        discard = move & DECK
        loose = m.unmelded(p.hand_of(state, seat) ^ discard, p.taken_in_hand(state, seat), scratch)
    else:
        p.apply(trial, move, scratch)
        out, discard, loose = _likely_ending(trial, pool, scratch)
    is_chot = verb == p.TAKE and state[p.STOCK_LEFT] <= state[p.CHOT_STOCK]
    draws, takes = as_float(verb == p.DRAW), as_float(verb == p.TAKE)
    put(row, MOVE.verb, (draws, takes, as_float(p.is_laying(trial)), as_float(is_chot)))
    liable = as_float(trial[p.LIABLE] == seat)
    put(row, MOVE.take, (takes * p.take_price(state, seat) / 10, liable, as_float(p.takes(trial, seat) == 2)))
    if out:
        put(row, MOVE.out, (1.0, out * (state[SEATS] - 1) / 50))
        return
    done, melded = p.is_laying(trial), p.hand_of(trial, seat) & ~discard & ~loose
    outs = _put_hand(row[MOVE.hand.start :], trial, seat, melded, loose, pool, done)
    if discard:
        _put_discard(row[MOVE.discard.start :], trial, discard, outs, pool)
    _put_safety(row, trial, loose, 0 if done else melded, pool)


@compiled
def observe(
    states: Array, moves: Array, starts: Array, views: Array, rows: Array, trial: Array, scratch: Array
) -> None:
    """Writes the features of each mover's view and of each of its moves."""
    for index in range(len(states)):
        state, row = states[index], views[index]
        seat, pool = state[TURN], rivals.unseen(state)
        row[:] = 0
        _put_table(row[VIEW.table.start :], state)
        for step in range(state[SEATS]):  # the mover's own row is just before the rivals'
            rivals.put_shown(row[VIEW.own.start + step * SHOWN.size :], state, p.seat_after(state, seat, step))
        rivals.put_shown(row[VIEW.before.start :], state, p.seat_after(state, seat, -1))
        for rank in range(RANKS):
            row[VIEW.unseen.start + rank] = bit_count(pool >> 4 * rank & 15) / 4
        for choice in range(starts[index], starts[index + 1]):
            rows[choice] = 0
            _put_move(rows[choice], state, moves[choice], trial, scratch)


@compiled
def _put_standings(seats: Array, state: Array, loose: Array) -> None:
    """Writes how each seat's points compare with the others', where a hand with no meld counts as very many."""
    for step in range(state[SEATS]):
        own, ahead, behind, least = _points_or_mom(state, step, loose), 0, 0, 99
        for other in range(state[SEATS]):
            if other != step:
                theirs = _points_or_mom(state, other, loose)
                ahead, behind, least = ahead + int(theirs < own), behind + int(theirs > own), min(least, theirs)
        lead = max(-20, min(20, least - own))
        put(seats[step], SEAT.standing, (ahead / 2, behind / 2, as_float(ahead == 0), lead / 10))


@compiled
def _points_or_mom(state: Array, step: int, loose: Array) -> int:
    seat, cards = p.seat_after(state, state[TURN], step), int(loose[step])
    if not state[p.LAID + seat] and bit_count(cards) >= 9:
        return 99
    return m.points(cards if rivals.has_laid_down(state, seat) else cards & ~_sendable_later(state, cards))


@compiled
def critic_features(states: Array, seats: Array, tables: Array, trial: Array, loose: Array, scratch: Array) -> None:
    """Writes the features of each state's table and of every hand, starting from the mover's.

    A mover who is offered a card that fits is shown as having taken it. The stock's order isn't used.
    """
    for index in range(len(states)):
        state, mover = states[index], states[index, TURN]
        _put_table(tables[index], state)
        _copy(trial, state)
        would_take = state[p.OFFERED] != 0 and p.can_take(state, mover, int(state[p.OFFERED]), scratch)
        if would_take:
            p.apply(trial, p.TAKE, scratch)
        for step in range(state[SEATS]):
            seat = p.seat_after(state, mover, step)
            loose[step] = m.unmelded(p.hand_of(trial, seat), p.taken_in_hand(trial, seat), scratch)
        out, discard, following = 0, 0, p.seat_after(state, mover, 1)
        if not trial[p.OFFERED]:
            out, discard, loose[0] = _likely_ending(trial, rivals.unseen(trial), scratch)
        feeds = discard != 0 and state[p.STOCK_LEFT] > 0 and p.can_take(trial, following, discard, scratch)
        price = as_float(would_take) * p.take_price(state, mover) / 10
        facts = as_float(would_take), price, out * (state[SEATS] - 1) / 50, as_float(feeds)
        put(seats[index, 0], SEAT.mover, (*facts, as_float(feeds) * rivals.take_cost(trial) / 25))
        pool = DECK & ~p.showing(trial) & ~p.of_all_seats(trial, p.HANDS)
        for step in range(state[SEATS]):
            seat, row, own = p.seat_after(state, mover, step), seats[index, step], int(loose[step])
            melded = p.hand_of(trial, seat) & ~own & ~discard
            done = trial[p.LAYING_ORDER + seat] > 0
            _put_hand(row[SEAT.hand.start :], trial, seat, melded, own, pool, done)
            rivals.put_shown(row[SEAT.shown.start :], trial, seat)
            put(row, SEAT.seated, (1.0, as_float(step == state[SEATS] - 1)))
            theirs = int(loose[(step - 1) % state[SEATS]])
            wanted, singles = m.completers(own) & theirs, theirs & ~m.within_two(theirs) & ~m.of_ranks_with(theirs, 2)
            higher = bit_count(theirs & -m.top_card(wanted)) if wanted else 0
            soon = 1 / higher if higher else 0.0
            put(row, SEAT.fed, (bit_count(wanted) / 1, bit_count(wanted & singles) / 1, m.points(wanted) / 10, soon))
        _put_standings(seats[index], trial, loose)
