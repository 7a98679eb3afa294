"""What the policy and the critic are shown of Tứ Sắc. Only `reveal` looks at hidden cards."""

from chieubai.bots.learned.compiled import SEATS, TURN, Array, compiled, one_hot, put, real
from chieubai.bots.learned.kernel import Sizes
from chieubai.bots.tusac.kernel import play as p
from chieubai.bots.tusac.kernel.outlook import OUTLOOK, note_family, promise, put_outlook
from chieubai.bots.tusac.kernel.tables import COUNT, FAMILY, MEMBERS, PLACE, UNIT

MOST_RUBBISH = 10
SIZES = Sizes(seen=40, move=OUTLOOK + 38, seat=OUTLOOK + 10, table=17, clue=44, guesses=3 * (28 + MOST_RUBBISH))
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
def _put_table(row: Array, state: Array) -> int:
    left = state[p.STOCK_LEFT] - 7 * state[p.LOCKS]
    at = put(
        row,
        0,
        (left / 20, 2 / (left + 1), real(state[p.LOCKS]), real(state[p.DEAR_SOLDIERS]), min(state[p.MINIMUM], 30) / 10),
    )
    at = one_hot(row, at, state[p.DOUBLE] - 1, 2)
    at = one_hot(row, at, state[SEATS] - 2, 2)
    offered = state[p.OFFER] >= 0
    at = one_hot(row, at, state[p.HOW] if offered else -1, 3)
    return one_hot(row, at, (state[p.NEAR] - state[TURN]) % state[SEATS] if offered else -1, 4)


@compiled
def put_seat(row: Array, at: int, state: Array, seat: int) -> int:
    """What everyone can see of it."""
    laid = state[p.SIZE + seat] / 12, state[p.LAID_LENH + seat] / 6, real(state[p.LAID_DOUBLE + seat])
    return put(row, put(row, at, laid), (1.0, state[p.TAKES + seat] / 3, state[p.DRAWS + seat] / 4))


@compiled
def _put_discard(row: Array, at: int, state: Array, card: int) -> None:
    """How likely it is to feed each rival."""
    at = one_hot(row, at, 0 if card < 4 else 1 + (FAMILY[card] >> 2), 4)
    at = one_hot(row, at, unseen(state, card), 4)
    fewest, kin = 4, 0
    for other in MEMBERS[FAMILY[card]]:
        if other >= 0 and other != card:
            fewest, kin = min(fewest, unseen(state, other)), kin + unseen(state, other)
    at = put(row, at, (fewest / 3, kin / 6, state[p.SHOWING + card] / 2))
    for step in range(1, state[SEATS]):
        seat = (state[TURN] + step) % state[SEATS]
        own = lately(state, p.LET_GO, seat, card), lately(state, p.THREW, seat, card)
        at = put(
            row, put(row, at, own), (lately_kin(state, p.LET_GO, seat, card), lately_kin(state, p.THREW, seat, card))
        )
        at = put(row, at, ((1 - max(own)) * (state[p.TAKES + seat] + state[p.DRAWS + seat] / 3) / 4,))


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
    at = put_outlook(row, state, notes, lenh, doubled, size - (discard >= 0))
    at = one_hot(row, at, shape if shape < 4 else 4 + (card >= 24), 6)
    passes = move == p.PASS
    at = put(row, at, (real(passes), real(passes and state[p.NEAR] == seat), real(move < p.TAKE)))
    if card >= 0:
        put(row, at, (unseen(state, card) / 2 * passes, pool[28 + card] * real(passes), real(passes and card < 4)))
    if discard >= 0:
        _put_discard(row, at + 3, state, discard)


@compiled
def observe(states: Array, seen: Array, moves: Array, rows: Array, starts: Array, notes: Array, pool: Array) -> int:
    starts[0] = 0
    for index in range(len(states)):
        state, first, row = states[index], starts[index], seen[index]
        if first + p.MOST_CHOICES > len(moves):
            return index
        seat = state[TURN]
        row[:] = 0
        at = _put_table(row, state)
        for step in range(state[SEATS]):
            at = put_seat(row, at, state, (seat + step) % state[SEATS])
        for card in range(28):
            pool[card] = unseen(state, card)
        _fill_cold(pool, state, seat)
        for family in range(9):
            note_family(notes[0, family], state, family, p.cards_of(state, seat, family), pool)
        starts[index + 1] = first + p.choices(state, moves[first:])
        for choice in range(first, starts[index + 1]):
            rows[choice] = 0
            for family in range(9):
                _copy(notes[1, family], notes[0, family])
            _put_move(rows[choice], state, moves[choice], notes[1], pool)
    return len(states)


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
def _put_claim(row: Array, at: int, state: Array, seat: int) -> None:
    card = state[p.OFFER]
    if state[p.CLAIM_RANK] < 99 and state[p.CLAIMANT] == seat:
        shapes = 255 if state[p.CLAIM] == p.OUT else 1 << state[p.CLAIM] - p.TAKE
        row[at] = 1 + state[p.CLAIM_RANK] / 16
    else:
        shapes = 255 * (state[p.TO_ASK] >> seat & 1)
    if not shapes:
        return
    cards = p.cards_of(state, seat, FAMILY[card])
    shapes &= p.spares(state, cards, card)
    row[at + 1] = p.winnings(state, seat, card) / 10
    for shape in range(8):
        if shapes >> shape & 1:
            clears = p.rubbish(state, FAMILY[card], cards) - p.rubbish(state, FAMILY[card], cards - p.part(card, shape))
            row[at + 2] = max(row[at + 2], (clears + 1) / 2)
            row[at + 3] = max(row[at + 3], p.taken_lenh(state, card, shape) / 4)
            row[at + 4] = max(row[at + 4], real(1 <= shape < 4) + real(2 <= shape < 4))


@compiled
def reveal(states: Array, seats: Array, tables: Array, notes: Array, pool: Array) -> None:
    for index in range(len(states)):
        state = states[index]
        at = _put_table(tables[index], state)
        tables[index, at] = state[p.OFFER] >= 24
        for step in range(state[SEATS]):
            seat, row = (state[TURN] + step) % state[SEATS], seats[index, step]
            _fill_pool(pool, state, seat)
            for family in range(9):
                note_family(notes[family], state, family, p.cards_of(state, seat, family), pool)
            discard = _best_discard(state, notes, pool, -1, 0) if step == 0 and state[p.OFFER] < 0 else -1
            doubled = state[p.LAID_DOUBLE + seat] != 0
            at = put_outlook(row, state, notes, state[p.LAID_LENH + seat], doubled, state[p.SIZE + seat])
            if state[p.OFFER] >= 0:
                _put_claim(row, at, state, seat)
            for card in range(28 if step else 0):  # how much of the mover's rubbish this seat could use
                if p.copies(state, state[TURN], card) and p.loss(state, state[TURN], card) < 0:
                    row[at + 5] += p.spares(state, p.cards_of(state, seat, FAMILY[card]), card) > 1
                    row[at + 6] += p.winnings(state, seat, card) > 0
            for other in range(1, state[SEATS] if discard >= 0 else 0):
                fed = (seat + other) % state[SEATS]
                seats[index, other, at + 7] = p.winnings(state, fed, discard) / 10
                seats[index, other, at + 8] = p.spares(state, p.cards_of(state, fed, FAMILY[discard]), discard) > 1
            row[at + 9] = 1
