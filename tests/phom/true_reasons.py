"""Checks each kind of reason that the coach gives in Phỏm, with the naive referee's idea of melds."""

from copy import deepcopy
from itertools import combinations

from chieubai.games.phom.cards import write
from tests.phom.naive import NaiveDeal, is_ca, is_meld, leftovers, value
from tests.phom.test_laying_down import best_ending


def true_in_phom(deal, seat, worse, better, it):
    naive, view = NaiveDeal(deal.record().tags), deal.view(seat)
    for _, move in deal.record().moves:
        naive.apply(move)
    hand, taken, unseen = naive.hands[seat], naive.taken[seat], set(write(view.unseen).split())
    named, figures, following = set(it.cards.split()), [it.worse, it.better], (seat + 1) % deal.seats
    own, other = ({move[8:]} if move[:7] == "discard" else set() for move in (worse, better))

    def after(move):
        (copy := deepcopy(naive)).apply(move)
        return copy

    def ending(move):
        """Minus the coins of an ù in this turn, or else the points that the turn can end with."""
        if move == "out":
            return naive.coins[seat] - after(move).coins[seat]
        if move[:7] == "discard":
            return min(sum(map(value, left)) for left in leftovers(hand - {move[8:]}, taken))
        return 0 if move == "draw" else best_ending(after(move), set())

    def takers(cards):
        return [set(pair) for pair in combinations(unseen, 2) if is_meld({*pair, *cards})]

    def is_safe(card):
        tied_up = 3 * len(naive.hands[following] & naive.taken[following])
        return not takers({card}) or len(naive.hands[following]) - tied_up < 2

    def feeds():
        return named in takers(own) and [len(takers(own)), len(takers(other))] == figures and it.worse > it.better

    def most_melded(cards, taken=taken):
        return len(cards) - min(map(len, leftovers(cards, taken)))

    return {
        "misses_out": lambda: ending(better) < 0 <= ending(worse),
        "misses_tron": lambda: ending(better) < ending(worse) < 0,
        "skips_take": lambda: (
            is_meld(named)
            and named <= after(better).hands[seat]
            and after(better).coins[seat] - naive.coins[seat] == it.worse
        ),
        "risks_den": lambda: after(worse).chot_takers == [*naive.chot_takers, seat] and deal.rules.den != "off",
        "idle_take": lambda: worse == "take" and most_melded(hand) >= 3,
        "feeds_third": lambda: feeds() and len(naive.taken[following]) == 2,
        "feeds_chot": lambda: feeds() and len(naive.stock) <= deal.rules.chot_stock,
        "feeds_run": lambda: feeds() and len({card[1] for card in named}) == 1,
        "feeds_rank": lambda: feeds() and len({card[0] for card in named}) == 1,
        "ignores_play": lambda: len(takers(own)) >= it.worse > it.better and deal.turn > 0,
        "spends_safe_card": lambda: named <= after(better).hands[seat] and is_safe(*named),
        "breaks_meld": lambda: is_meld(named) and own <= named <= hand and own,
        "shortens_meld": lambda: (
            is_meld(named) and own <= named <= hand and most_melded(hand - own) < most_melded(hand)
        ),
        "breaks_ca": lambda: (
            is_ca(*named) and named <= hand - other and any(is_meld(named | {card}) for card in unseen)
        ),
        "keeps_dead_ca": lambda: (
            is_ca(*named) and other < named <= hand - own and not any(is_meld(named | {card}) for card in unseen)
        ),
        "keeps_points": lambda: it.worse > it.better and [ending(worse), ending(better)] == figures,
        "ends_higher": lambda: it.worse > it.better and [ending(worse), ending(better)] == figures,
    }[it.fault]()
