"""Play a supposed position to its end, fast. Each seat looks only at its own hand and the others' counts."""

from chieubai.tienlen.arrange import arrange, burden
from chieubai.tienlen.cards import ACE, HAND_SIZE, highest, rank
from chieubai.tienlen.position import Position
from chieubai.tienlen.sets import CardSet, Kind, beats, require_set, sets_in


def play_out(position: Position) -> None:
    hands = position.hands
    while not position.over:
        seat, table = position.turn, position.table
        fewest = HAND_SIZE
        for other in position.playing:  # not min(): this is the search's innermost loop
            if other != seat and hands[other].bit_count() < fewest:
                fewest = hands[other].bit_count()
        choice = _answer(hands[seat], table, fewest) if table else _lead(hands[seat], fewest)
        if choice:
            position.play(choice)
        else:
            position.pass_turn()


def _lead(hand: int, fewest: int) -> CardSet:
    plan = sorted(arrange(hand), key=burden)
    if len(plan) > 1 and burden(plan[-2]) < -0.3:
        return plan[-2]  # all but one should hold the lead
    if fewest == 1:
        return next((held for held in reversed(plan) if held.size > 1), plan[0])
    return plan[-1]


def _answer(hand: int, table: CardSet, fewest: int) -> CardSet | None:
    top = highest(hand)
    if top < table.top and not (table.twos or table.bomb):
        return None
    if table.size == 1 and fewest == 1 and top > table.top:
        return require_set(1 << top)
    plan = arrange(hand)
    for held in plan:
        if beats(held, table):
            return None if held.twos and len(plan) > 4 and fewest > 6 and rank(table.top) < ACE - 2 else held
    if table.size == 1 and top > table.top and rank(top) >= ACE and plan[-1].kind is not Kind.PAIRS:
        return require_set(1 << top)  # a high card is worth more alone
    if table.size < 4 and (fewest <= 3 or (fewest <= 7 and hand.bit_count() == HAND_SIZE)):
        return next((held for held in sets_in(hand) if beats(held, table)), None)
    return None
