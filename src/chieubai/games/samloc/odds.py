"""Gives the exact odds of Sâm lốc's instant wins."""

from fractions import Fraction
from typing import NamedTuple

from chieubai.climbing.cards import ACE, TWO
from chieubai.climbing.odds import chance_of_any
from chieubai.games.samloc.instant_wins import WAYS
from chieubai.games.samloc.rules import HAND_SIZE, Rules

ANY = "any_instant_win"


class _PartialHand(NamedTuple):
    """Summarises the ranks dealt so far, keeping only what decides an instant win."""

    straights: frozenset[frozenset[int]]
    """The straights of ten that the hand may yet be, each as its ranks."""
    cards: int = 0
    pairs: int = 0
    triples: int = 0
    twos: int = 0

    @property
    def ways(self) -> frozenset[str]:
        holds = self.straights, self.twos == 4, False, self.triples == 3, self.pairs == 5
        return frozenset(way for way, it in zip(WAYS, holds, strict=True) if it)

    def add(self, rank: int, count: int) -> "_PartialHand":
        straights = frozenset(ranks for ranks in self.straights if count == (rank in ranks))
        pairs, triples = self.pairs + count // 2, self.triples + (count >= 3)
        return _PartialHand(straights, self.cards + count, pairs, triples, count * (rank == TWO))


def odds(rules: Rules) -> dict[str, Fraction]:
    """Return the chance of each kind of instant win, and of any. They are all 0 if the rules have none."""
    order = [*[ACE, TWO] * (rules.low_runs == "on"), *range(TWO)]
    empty = _PartialHand(frozenset(frozenset(order[at : at + HAND_SIZE]) for at in range(len(order) - HAND_SIZE + 1)))
    counted = set(WAYS) if rules.instant_wins == "on" else set()
    wanted = {way: {way} & counted for way in WAYS} | {ANY: counted}
    return {name: chance_of_any(ways, empty, HAND_SIZE) for name, ways in wanted.items()}
