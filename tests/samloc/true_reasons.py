"""Checks each kind of reason that the coach gives in Sâm lốc, with the naive referee's idea of sets."""

from collections import Counter
from copy import deepcopy

from chieubai.climbing.cards import write
from chieubai.games.samloc.cpu import sam_odds
from tests.samloc.conformance import answerers
from tests.samloc.naive import RANKS, only_twos, ranks, replayed, sets_in, shape


def true_in_samloc(deal, seat, worse, better, it):
    naive, view = replayed(deal), deal.view(seat)
    hand, named, figures = naive.hands[seat], frozenset(it.cards.split()), [it.worse, it.better]
    own, other = (frozenset(() if move in ("call", "pass") else move.split()) for move in (worse, better))
    table, unseen = naive.round[-1][1] if naive.round else None, write(view.unseen).split()

    def after(move):
        (copy := deepcopy(naive)).apply(move)
        return copy

    def top(cards):
        return shape(cards)[2] if cards else -1

    def twos(cards):
        return {card for card in cards if card[0] == "2"}

    def beaten_by(cards):
        return sum(naive.beats([card], cards or table) for card in unseen if card[0] != "2")

    def whole(cards):
        later = map(ranks, sets_in(hand - cards, naive.low_runs))
        return Counter(ranks(named)) <= Counter(ranks(cards)) or ranks(named) in later

    def about_a_call(call, has_weak_set=True):
        plan = sam_odds.if_called(view)
        is_named = named <= hand and shape(named) if has_weak_set else plan.chance == 1
        return call == "call" and is_named and (not has_weak_set or abs(it.worse - 100 * plan.chance) <= 1)

    def sets_left(cards):
        return [held.size for held in view.sets.arrange(deal.hands[seat] ^ cards_of(cards)) if not held.twos]

    def cards_of(cards):
        return sum(1 << 4 * RANKS.index(rank) + "SCDH".index(suit) for rank, suit in cards)

    return {
        "rash_call": lambda: about_a_call(worse),
        "hopeless_call": lambda: about_a_call(worse) and it.worse == 1,
        "needless_call": lambda: about_a_call(worse, False),
        "misses_call": lambda: about_a_call(better),
        "misses_safe_call": lambda: about_a_call(better, False),
        "misses_sure_call": lambda: about_a_call(better, False),
        "risks_block": lambda: naive.caller == seat and it.worse <= it.better and named <= hand and shape(named),
        "misses_block": lambda: worse == "pass" and naive.caller is not None and after(better).winner == seat,
        "risks_den": lambda: (
            [after(move).at_fault for move in (worse, better)] == [seat, None]
            and top(named) == max(top([card]) for card in hand)
        ),
        "strands_twos": lambda: only_twos(hand - own or own) and not (other and only_twos(hand - other or other)),
        "misses_out": lambda: after(better).winner == seat != after(worse).winner,
        "misses_cut": lambda: naive.chops(other, table) and not (own and naive.chops(own, table)),
        "feeds_last_card": lambda: [beaten_by(own), beaten_by(other)] == figures and it.worse > it.better,
        "risks_freezing": lambda: not own and named == other and len(hand) == 10,
        "holds_twos": lambda: named == twos(other - own) and it.worse == naive.price(10, 5) * len(named),
        "breaks": lambda: named <= hand and not whole(own) and whole(other),
        "spends_twos": lambda: named == own and only_twos(own) and not twos(other),
        "spends_high": lambda: named <= own and top(own) > top(other),
        "gives_up_lead": lambda: other and not answerers(deal, seat, better),
        "lets_through": lambda: other and not own and len(naive.hands[naive.round[-1][0]]) == it.worse,
        "more_sets": lambda: it.worse > it.better and it.worse - len(sets_left(own)) in (0, 1),
        "misses_shed": lambda: not own and named == other,
        "keeps_low": lambda: named <= hand - own and top(named) == min(top([card]) for card in hand),
        "more_singles": lambda: [sets_left(cards).count(1) for cards in (own, other)] == figures,
        "too_low": lambda: named == other and naive.beats(other, own),
        "yields_round": lambda: not own and named <= hand - other and top(named) < top(other),
        "overpays": lambda: named and named <= own and naive.beats(own, other),
        "wastes_lead": lambda: not table and named == other and len(other) > max(2, len(own)),
    }[it.fault]()
