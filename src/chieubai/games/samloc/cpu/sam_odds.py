"""This module estimates the chance of making a sâm, by trying the caller's sets against many random deals.

Every rival is taken to block if they can. The deals are the same for all hands of the same ranks, so a figure repeats.
"""

import sys
from array import array
from collections.abc import Iterator
from functools import reduce
from operator import and_, or_
from random import Random
from typing import NamedTuple

from chieubai.climbing.cards import TWO, Cards, each, of_rank, rank
from chieubai.climbing.sets import CardSet, SetKind
from chieubai.core.caches import bounded_cache
from chieubai.games.samloc.rules import HAND_SIZE, Rules
from chieubai.games.samloc.sets import in_lowest_suits, require_set, set_rules
from chieubai.games.samloc.view import View

_FEW_DEALS, _MANY_DEALS = 100, 2000
"""Most hands fail in nearly all of the few. The rest are tried in the many, which gives about ±2 points."""
_ONE_OF_EACH_RANK = int("0001" * 13, 2)
_HOPELESS = 0.03
_LEAST_DEALS_LEFT = 50

Deals = int
"""Some of the random deals, as one long integer with 64 bits for each deal. The lowest of those bits marks it."""


class SamPlan(NamedTuple):
    """The best way to play a hand out in a sâm."""

    chance: float
    weakest: CardSet | None
    """Of the sets that must stand, the one most often beaten. None if none ever is."""


class _RandomDeals:
    """Many deals of the unseen cards to the rivals, laid out so that a set is tried against all of them at once."""

    def __init__(self, rules: Rules, unseen: Cards, count: int) -> None:
        self._rules, self._unseen = rules, unseen
        self._beating: dict[tuple[SetKind, int, int], Deals] = {}
        self.all: Deals = int.from_bytes((1).to_bytes(8, sys.byteorder) * count, sys.byteorder)
        units, chance, rivals = [1 << 4 * rank(card) for card in each(unseen)], Random(0), rules.players - 1
        draws = [chance.sample(units, HAND_SIZE * rivals) for _ in range(count)]
        hands = [array("Q", [sum(cards[rival::rivals]) for cards in draws]) for rival in range(rivals)]
        self._counts = [int.from_bytes(hand.tobytes(), sys.byteorder) for hand in hands]
        """For each rival, every deal's count of each rank, in four bits."""

    def beating(self, held: CardSet) -> Deals:
        """Returns the deals in which some rival can beat the set."""
        if (key := (held.kind, held.size, held.top)) not in self._beating:
            sets = set_rules(self._rules)
            answers = [it for it in in_lowest_suits(self._unseen, self._rules.low_runs == "on") if sets.beats(it, held)]
            self._beating[key] = reduce(
                or_, (self._holding(it, counts) for it in answers for counts in self._counts), 0
            )
        return self._beating[key]

    def _holding(self, held: CardSet, counts: int) -> Deals:
        # Adding 8 less what is needed carries into a rank's top bit just where the rival has enough of that rank.
        enough = counts + (8 - held.size // held.length) * _ONE_OF_EACH_RANK * self.all >> 3
        return reduce(and_, (enough >> 4 * number for number in set(map(rank, each(held.cards)))), self.all)


_random_deals = bounded_cache(8)(_RandomDeals)


@bounded_cache(32)
def if_called(view: View) -> SamPlan:
    """Returns the plan of a seat that is being asked about sâm."""
    for count in (_FEW_DEALS, _MANY_DEALS):
        deals = _random_deals(view.rules, view.unseen, count)
        if (plan := _best_plan(deals, view.rules, view.hand, deals.all, deals.all)).chance < _HOPELESS:
            break
    return plan


@bounded_cache(256)
def after_playing(view: View, held: CardSet) -> SamPlan:
    """Returns the caller's plan that begins with this set, given that the earlier ones have stood."""
    if held.cards == view.hand:
        return SamPlan(float(not held.twos), None)
    deals = _random_deals(view.rules, view.unseen, _MANY_DEALS)
    possible = deals.all & ~reduce(or_, (deals.beating(played) for _, played in view.plays), 0)
    if possible.bit_count() < _LEAST_DEALS_LEFT:  # more likely, someone let a set go by that they could have beaten
        possible = deals.all
    return _best_plan(deals, view.rules, view.hand ^ held.cards, possible, possible & ~deals.beating(held), held)


def _best_plan(
    deals: _RandomDeals, rules: Rules, hand: Cards, possible: Deals, left: Deals, *first: CardSet
) -> SamPlan:
    """Tries each split of the hand, with each set last. `left` are the deals in which the `first` set stands."""
    most, must_stand = 0, list[CardSet]()
    for sets in _splits(hand, rules.low_runs == "on"):
        for last in (held for held in sets if not held.twos):
            others = [held for held in sets if held is not last]
            made = (left & ~reduce(or_, map(deals.beating, others), 0)).bit_count()
            if made > most or (made == most and (not must_stand or len(others) < len(must_stand))):
                most, must_stand = made, others
    risks = {held: (possible & deals.beating(held)).bit_count() for held in [*first, *must_stand]}
    weakest = max(risks, key=risks.__getitem__) if any(risks.values()) else None
    return SamPlan(most / possible.bit_count(), weakest)


def _splits(hand: Cards, low_runs: bool, first_run: tuple[int, int] = (0, 0)) -> Iterator[list[CardSet]]:
    """Yields each choice of straights, with the other cards in sets of one rank. Splitting those would never help."""
    yield [require_set(same) for number in range(TWO + 1) if (same := of_rank(hand, number))]
    for run in in_lowest_suits(hand, low_runs):
        if run.kind is SetKind.STRAIGHT and (run.top, run.size) >= first_run:
            yield from ([run, *rest] for rest in _splits(hand ^ run.cards, low_runs, (run.top, run.size)))
