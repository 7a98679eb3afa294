"""Describes Tiến lên's sets to the code that the climbing games share."""

from collections.abc import Sequence

from chieubai.climbing.cards import TWO, TWOS, Cards, each, gather, of_rank
from chieubai.climbing.sets import CardSet, SetRules, runs, strongest_first
from chieubai.core.caches import bounded_cache
from chieubai.games.tienlen import arrange, sets
from chieubai.games.tienlen.payments import worth
from chieubai.games.tienlen.rules import HAND_SIZE, Rules


class _TienLenSets(SetRules):
    hand_size = HAND_SIZE

    def __init__(self, rules: Rules) -> None:
        self._rules, self._northern = rules, rules.northern
        self.may_end_on_twos = rules.last_two == "allowed"

    def require_set(self, cards: Cards) -> CardSet:
        return sets.require_set(cards)

    def sets_in(self, hand: Cards) -> Sequence[CardSet]:
        return sets.sets_in(hand, self._northern)

    def strongest(self, pool: Cards) -> Sequence[CardSet]:
        return strongest(pool, self._northern)

    def beats(self, played: CardSet, table: CardSet) -> bool:
        return sets.beats(played, table, self._rules)

    def cuts(self, played: CardSet, table: CardSet) -> bool:
        return sets.cuts(played, table, self._rules)

    def arrange(self, hand: Cards) -> Sequence[CardSet]:
        return arrange.arrange(hand, self._northern)

    def hand_cost(self, hand: Cards) -> float:
        return arrange.hand_cost(hand, self._northern)

    def fine_for_twos(self, cards: Cards) -> int:
        return worth(sets.require_set(cards & TWOS)) if cards & TWOS else 0

    def may_answer_after_passing(self, played: CardSet) -> bool:
        return sets.cuts_late(played, self._rules)


@bounded_cache(256)
def set_rules(rules: Rules) -> SetRules:
    """Return the sets that these rules allow, and which beats which."""
    return _TienLenSets(rules)


@bounded_cache(64)
def strongest(pool: Cards, northern: bool) -> list[CardSet]:
    """Return the pool's highest set of each kind and size, and in northern play of each suit or colour."""
    held = [each(of_rank(pool, number))[::-1] for number in range(TWO + 1)]
    found = [gather(cards[: size + 1]) for cards in held for size in range(len(cards))]
    for width in (1, 2):
        found += runs([[gather(cards[:width])] if len(cards) >= width else [] for cards in held[:TWO]])
    every = sorted(sets.sets_in(pool, True) if northern else map(sets.require_set, found), key=lambda best: best.top)
    highest_sets = {(best.kind, best.size, northern and best.follows): best for best in every}
    return sorted(highest_sets.values(), key=strongest_first)
