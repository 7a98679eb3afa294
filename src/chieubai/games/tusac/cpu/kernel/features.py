"""What the policy and the critic are shown of Tứ Sắc. Only `reveal` looks at hidden cards."""

from chieubai.engine.compiled import SEATS, TURN, Array, compiled, one_hot, put, real
from chieubai.games.tusac.cpu.kernel import play as p
from chieubai.games.tusac.cpu.kernel.layout import CARD, FEEDS, MOVE, MOVE_2, PUBLIC, SEAT, SEEN, SHOWN, TABLE
from chieubai.games.tusac.cpu.kernel.outlook import note_family, promise, put_outlook
from chieubai.games.tusac.cpu.kernel.tables import COUNT, FAMILY, MEMBERS, PLACE, UNIT
from chieubai.games.tusac.deal import LEFT_UNTURNED

NOTE_ROWS = 12


@compiled
def unseen(state: Array, card: int) -> int:
    return 4 - state[p.SHOWING + card] - p.copies(state, state[TURN], card)


@compiled
def lately(state: Array, field: int, seat: int, card: int) -> float:
    """From 0 to 1: whether the seat let the card go by, or threw it, and has drawn little since."""
    when = state[field + 28 * seat + card]
    return real(3 / (4 + state[p.DRAWS + seat] - when)) if when else 0.0


@compiled
def lately_kin(state: Array, field: int, seat: int, card: int) -> float:
    total = 0.0
    for other in MEMBERS[FAMILY[card]]:
        if other >= 0 and other != card:
            total += lately(state, field, seat, other)
    return total / 2


@compiled
def _fill_cold(pool: Array, state: Array, seat: int) -> None:
    for card in range(28):
        pool[28 + card] = 0
        for other in range(state[SEATS]):
            if other != seat:
                pool[28 + card] += max(lately(state, p.LET_GO, other, card), lately(state, p.THREW, other, card)) / 3


@compiled
def _put_public(row: Array, state: Array) -> None:
    left, minimum = state[p.STOCK_LEFT] - LEFT_UNTURNED * state[p.LOCKS], min(state[p.MINIMUM], 30)
    facts = left / 20, 2 / (left + 1), real(state[p.LOCKS]), real(state[p.DEAR_SOLDIERS]), minimum / 10
    put(row, PUBLIC.stock_and_rules, facts)
    one_hot(row, PUBLIC.double, state[p.DOUBLE] - 1)
    one_hot(row, PUBLIC.seats, state[SEATS] - 2)
    if state[p.OFFER] >= 0:
        one_hot(row, PUBLIC.offered, state[p.HOW])
        one_hot(row, PUBLIC.near, (state[p.NEAR] - state[TURN]) % state[SEATS])


@compiled
def put_shown(row: Array, state: Array, seat: int) -> None:
    laid = state[p.SIZE + seat] / 12, state[p.LAID_LENH + seat] / 6, real(state[p.LAID_DOUBLE + seat])
    put(row, SHOWN.laid, laid)
    put(row, SHOWN.turns, (1.0, state[p.TAKES + seat] / 3, state[p.DRAWS + seat] / 4))


@compiled
def put_card(row: Array, state: Array, card: int, least_unseen: int) -> None:
    one_hot(row, CARD.piece, 0 if card < 4 else 1 + (FAMILY[card] >> 2))
    one_hot(row, CARD.unseen, unseen(state, card) - least_unseen)
    fewest, kin = 4, 0
    for other in MEMBERS[FAMILY[card]]:
        if other >= 0 and other != card:
            fewest, kin = min(fewest, unseen(state, other)), kin + unseen(state, other)
    put(row, CARD.kin, (fewest / 3, kin / 6, state[p.SHOWING + card] / 2))


@compiled
def _put_feeds(row: Array, state: Array, seat: int, card: int) -> None:
    same = lately(state, p.LET_GO, seat, card), lately(state, p.THREW, seat, card)
    put(row, FEEDS.same, same)
    put(row, FEEDS.kin, (lately_kin(state, p.LET_GO, seat, card), lately_kin(state, p.THREW, seat, card)))
    put(row, FEEDS.need, ((1 - max(same)) * (state[p.TAKES + seat] + state[p.DRAWS + seat] / 3) / 4,))


@compiled
def _put_fits(row: Array, state: Array, card: int, pool: Array) -> None:
    """The ways in which unseen cards could make a mixed group with the card, and what the hand has in it."""
    ways = warm = 0.0
    members = MEMBERS[FAMILY[card]]
    for first in range(4):
        for second in range(first):
            one, other = members[first], members[second]
            if one >= 0 and one != card and other != card:
                ways += pool[one] * pool[other]
                warm += pool[one] * pool[other] * (1 - pool[28 + one]) * (1 - pool[28 + other])
    put(row, MOVE_2.fits, (ways / 16, warm / 16, pool[28 + card], real(p.loss(state, state[TURN], card))))


@compiled
def _best_discard(state: Array, notes: Array, pool: Array, changed: int, cards_there: int) -> int:
    """Notes the family that loses the card, and returns the card."""
    best, choice = -99.0, -1
    for card in range(28):
        family = FAMILY[card]
        cards = cards_there if family == changed else p.cards_of(state, state[TURN], family)
        held = COUNT[cards, PLACE[card]]
        if held and not (state[p.LOCKS] and held >= 3):
            sheds = p.rubbish(state, family, cards) - p.rubbish(state, family, cards - UNIT[card])
            if sheds + 0.5 > best:
                note_family(notes[10], state, family, cards - UNIT[card], pool)
                worth = promise(notes[10]) - promise(notes[family])
                if worth > best:
                    best, choice = worth, card
                    _copy(notes[11], notes[10])
    if choice >= 0:
        _copy(notes[FAMILY[choice]], notes[11])
    return choice


@compiled
def _copy(to: Array, source: Array) -> None:
    for index in range(len(to)):
        to[index] = source[index]


@compiled
def _put_move(row: Array, state: Array, move: int, notes: Array, pool: Array) -> None:
    """The hand that it leads to: after a take, with the likeliest discard made."""
    seat, card = state[TURN], state[p.OFFER]
    lenh, doubled, size = state[p.LAID_LENH + seat], state[p.LAID_DOUBLE + seat] != 0, state[p.SIZE + seat]
    discard, shape = move if move < p.TAKE else -1, move - p.TAKE if p.TAKE <= move < p.OUT else -1
    if shape >= 0:
        cards = p.cards_of(state, seat, FAMILY[card]) - p.part(card, shape)
        note_family(notes[FAMILY[card]], state, FAMILY[card], cards, pool)
        discard = _best_discard(state, notes, pool, FAMILY[card], cards)
        lenh, size = lenh + p.taken_lenh(state, card, shape), size - p.part_size(shape)
        doubled |= shape == p.KHUI and state[p.DOUBLE] == p.DOUBLE_FOUR
    elif discard >= 0:
        family = FAMILY[discard]
        note_family(notes[family], state, family, p.cards_of(state, seat, family) - UNIT[discard], pool)
    longer = row[MOVE.size :]
    put_outlook(
        row[MOVE.outlook.start :], longer[MOVE_2.pace.start :], state, notes, lenh, doubled, size - (discard >= 0)
    )
    one_hot(row, MOVE.shape, shape if shape < 4 else 4 + (card >= 24))
    passes = move == p.PASS
    put(row, MOVE.verb, (real(passes), real(passes and state[p.NEAR] == seat), real(move < p.TAKE)))
    if passes:
        put(row, MOVE.let_go, (unseen(state, card) / 2, pool[28 + card], real(card < 4)))
    if discard >= 0:
        put_card(row[MOVE.discard.start :], state, discard, 0)
        if len(longer):
            _put_fits(longer, state, discard, pool)
        for step in range(1, state[SEATS]):
            _put_feeds(row[MOVE.feeds.start + (step - 1) * FEEDS.size :], state, (seat + step) % state[SEATS], discard)


@compiled
def observe(states: Array, moves: Array, starts: Array, seen: Array, rows: Array, notes: Array, pool: Array) -> None:
    for index in range(len(states)):
        state, row = states[index], seen[index]
        seat = state[TURN]
        row[:] = 0
        _put_public(row[SEEN.public.start :], state)
        for step in range(state[SEATS]):
            put_shown(row[SEEN.seats.start + step * SHOWN.size :], state, (seat + step) % state[SEATS])
        for card in range(28):
            pool[card] = unseen(state, card)
        _fill_cold(pool, state, seat)
        for family in range(9):
            note_family(notes[0, family], state, family, p.cards_of(state, seat, family), pool)
        for choice in range(starts[index], starts[index + 1]):
            rows[choice] = 0
            for family in range(9):
                _copy(notes[1, family], notes[0, family])
            _put_move(rows[choice], state, moves[choice], notes[1], pool)


@compiled
def _fill_pool(pool: Array, state: Array, seat: int) -> None:
    """With every hand known, the cards to come are the stock and the others' rubbish. The stock's order isn't used."""
    pool[:] = 0
    for card in range(28):
        pool[card], wanted = 4 - state[p.SHOWING + card], 0
        for other in range(state[SEATS]):
            held = p.copies(state, other, card)
            if held:
                loose = other != seat and p.loss(state, other, card) < 0 and not (state[p.LOCKS] and held >= 3)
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
    shapes &= p.spares(state, cards, card)
    clears = lenh = alike = 0.0
    for shape in range(8):
        if shapes >> shape & 1:
            cleared = p.rubbish(state, family, cards) - p.rubbish(state, family, cards - p.part(card, shape))
            clears, lenh = max(clears, (cleared + 1) / 2), max(lenh, p.taken_lenh(state, card, shape) / 4)
            alike = max(alike, real(1 <= shape < 4) + real(2 <= shape < 4))
    put(row, SEAT.claim, (p.winnings(state, seat, card) / 10, clears, lenh, alike))


@compiled
def _put_uses(row: Array, state: Array, seat: int) -> None:
    """How much of the mover's rubbish this seat could take, and could win on."""
    takes = wins = 0.0
    for card in range(28):
        if p.copies(state, state[TURN], card) and p.loss(state, state[TURN], card) < 0:
            takes += real(p.spares(state, p.cards_of(state, seat, FAMILY[card]), card) > 1)
            wins += real(p.winnings(state, seat, card) > 0)
    put(row, SEAT.uses, (takes, wins))


@compiled
def reveal(states: Array, seats: Array, tables: Array, notes: Array, pool: Array) -> None:
    for index in range(len(states)):
        state, discard = states[index], -1
        _put_public(tables[index][TABLE.public.start :], state)
        put(tables[index], TABLE.soldier_offered, (real(state[p.OFFER] >= 24),))
        for step in range(state[SEATS]):
            seat, row = (state[TURN] + step) % state[SEATS], seats[index, step]
            _fill_pool(pool, state, seat)
            for family in range(9):
                note_family(notes[family], state, family, p.cards_of(state, seat, family), pool)
            if step == 0 and state[p.OFFER] < 0:
                discard = _best_discard(state, notes, pool, -1, 0)
            lenh, doubled = state[p.LAID_LENH + seat], state[p.LAID_DOUBLE + seat] != 0
            put_outlook(row[SEAT.outlook.start :], row[SEAT.size :], state, notes, lenh, doubled, state[p.SIZE + seat])
            if state[p.OFFER] >= 0:
                _put_claim(row, state, seat)
            if step:
                _put_uses(row, state, seat)
            if step and discard >= 0:
                takes = p.spares(state, p.cards_of(state, seat, FAMILY[discard]), discard) > 1
                put(row, SEAT.fed, (p.winnings(state, seat, discard) / 10, real(takes)))
            put(row, SEAT.seated, (1.0,))
