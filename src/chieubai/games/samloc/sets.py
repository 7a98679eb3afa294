"""Decides which cards make a set in Sâm lốc, and which set beats which. Suits never rank."""

from collections.abc import Callable, Sequence
from functools import cache

from chieubai.climbing.arrange import Chain, RankArranger, straights_from
from chieubai.climbing.cards import ACE, RANKED_DECK, TWO, TWOS, Card, Cards, each, gather, of_rank, rank, write
from chieubai.climbing.sets import OF_ONE_RANK, CardSet, SetKind, SetRules, no_set, of_one_rank, runs, strongest_first
from chieubai.core.caches import bounded_cache
from chieubai.games.samloc.rules import HAND_SIZE, Rules

RUN_ORDER = (ACE, TWO, *range(TWO))
"""A straight is a stretch of these ranks: A 2 3 … K A."""

_STRAIGHTS = {
    frozenset(RUN_ORDER[low:high]): RUN_ORDER[low:high]
    for low in range(len(RUN_ORDER))
    for high in range(low + 3, min(low + HAND_SIZE, len(RUN_ORDER)) + 1)
}
"""Each straight's ranks in order, by the set of them."""


@bounded_cache(1 << 14)
def as_set(cards: Cards) -> CardSet | None:
    """Return the set that the cards make, or None if they make none. Some tables allow no straight with a 2."""
    size, ranks, text = cards.bit_count(), frozenset(map(rank, each(cards))), write(cards)
    if len(ranks) == 1:
        (number,) = ranks
        return CardSet(cards, OF_ONE_RANK[size - 1], size, 1, 4 * number + 3, number == TWO, int(size == 4), text, text)
    if len(ranks) < size or not (order := _STRAIGHTS.get(ranks)):
        return None
    as_held = RANKED_DECK.write_in_order(sorted(each(cards), key=lambda card: order.index(rank(card))))
    return CardSet(cards, SetKind.STRAIGHT, size, size, 4 * order[-1] + 3, False, 0, text, as_held)


def require_set(cards: Cards) -> CardSet:
    """Return the set that the cards make. Raise Illegal if they make none."""
    if found := as_set(cards):
        return found
    raise no_set(cards)


def is_low_run(held: CardSet) -> bool:
    """Return whether the set is a straight that holds a 2."""
    return held.kind is SetKind.STRAIGHT and bool(held.cards & TWOS)


def _straights(cards: Cards, low_runs: bool, choose: Callable[[list[Card]], list[Card]] = list) -> list[Cards]:
    """List the straights among the cards. `choose` says which of a rank's cards to try."""
    choices = [[1 << card for card in choose(each(of_rank(cards, number)))] for number in RUN_ORDER]
    return [run for run in runs(choices if low_runs else choices[2:]) if run.bit_count() <= HAND_SIZE]


@bounded_cache(8192)
def sets_in(hand: Cards, low_runs: bool = True) -> tuple[CardSet, ...]:
    """List every set in the hand, with every choice of suits."""
    by_rank = [each(of_rank(hand, number)) for number in range(TWO + 1)]
    return tuple(map(require_set, [*of_one_rank(by_rank), *_straights(hand, low_runs)]))


@bounded_cache(1024)
def in_lowest_suits(cards: Cards, low_runs: bool) -> list[CardSet]:
    """List one set of each kind, size and rank among the cards, strongest first. Other suits would be no different."""
    by_rank = [each(of_rank(cards, number)) for number in range(TWO + 1)]
    alike = [gather(same[: size + 1]) for same in by_rank for size in range(len(same))]
    found = [*alike, *_straights(cards, low_runs, lambda same: same[:1])]
    return sorted(map(require_set, found), key=strongest_first)


def _runs_with_low_ones(low: int) -> list[Chain]:
    """A straight that holds a 2 holds a 3 too, which is its lowest card."""
    starts = (0, 1) if low == 0 else ()
    low_runs = [
        [tuple((it, 1) for it in RUN_ORDER[at : at + size]) for size in range(3, HAND_SIZE + 1)] for at in starts
    ]
    return [straights_from(low)[: HAND_SIZE - 2], *low_runs]


@cache
def _arranger(low_runs: bool, extra_cost: float) -> RankArranger:
    return RankArranger(require_set, lambda low: _runs_with_low_ones(low)[: None if low_runs else 1], extra_cost)


class _SamLocSets(SetRules):
    hand_size = HAND_SIZE
    may_end_on_twos = False

    def __init__(self, rules: Rules) -> None:
        self._rules, self._low_runs = rules, rules.low_runs == "on"
        self._most_twos_cut = 2 if rules.pair_of_twos == "chopped" else 1

    def require_set(self, cards: Cards) -> CardSet:
        return require_set(cards)

    def sets_in(self, hand: Cards) -> Sequence[CardSet]:
        return sets_in(hand, self._low_runs)

    def strongest(self, pool: Cards) -> Sequence[CardSet]:
        return _strongest(pool, self._low_runs)

    def beats(self, played: CardSet, table: CardSet) -> bool:
        is_alike = played.kind is table.kind and played.size == table.size
        return played.top > table.top if is_alike else self.cuts(played, table)

    def cuts(self, played: CardSet, table: CardSet) -> bool:
        if not played.bomb:
            return False
        return played.top > table.top if table.bomb else table.twos and table.size <= self._most_twos_cut

    def arrange(self, hand: Cards) -> Sequence[CardSet]:
        # Players count this game's hands in sets, so it is the fewest that are shown.
        return _arranger(self._low_runs, extra_cost=10).arrange(hand)

    def hand_cost(self, hand: Cards) -> float:
        return _arranger(self._low_runs, extra_cost=0).cost(hand)

    def fine_for_twos(self, cards: Cards) -> int:
        return self._rules.coins.two * (cards & TWOS).bit_count()


@bounded_cache(64)
def _strongest(pool: Cards, low_runs: bool) -> list[CardSet]:
    return list({(held.kind, held.size): held for held in reversed(in_lowest_suits(pool, low_runs))}.values())


@bounded_cache(256)
def set_rules(rules: Rules) -> SetRules:
    """Return the sets that these rules allow, and which beats which."""
    return _SamLocSets(rules)
