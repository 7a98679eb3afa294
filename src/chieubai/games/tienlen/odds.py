"""Calculates the exact chance that one dealt hand wins at once, by counting hands rank by rank."""

from fractions import Fraction
from typing import NamedTuple

from chieubai.climbing.cards import TWO
from chieubai.climbing.odds import chance_of_any
from chieubai.games.tienlen.rules import HAND_SIZE, Rules

USUAL = {
    "four_twos": "Four 2s",
    "dragon": "A dragon, 3 to A",
    "six_pairs": "Six pairs",
    "five_pairs_run": "Five consecutive pairs",
}
EXTENDED = {
    "three_triples_run": "Three consecutive triples",
    "four_triples": "Four triples",
    "two_fours": "Two fours of a kind",
    "one_colour": "13 cards of one colour",
    "four_threes": "Four 3s (first deal only)",
}
TOTALS = {"any_instant_win": "Any instant win", "any_in_first_deal": "Any, in a first deal"}
WAYS = USUAL | EXTENDED | TOTALS


class _PartialHand(NamedTuple):
    """Summarises the ranks dealt so far, keeping only what decides an instant win."""

    cards: int = 0
    pairs: int = 0
    triples: int = 0
    fours: int = 0
    pairs_in_a_row: int = 0
    triples_in_a_row: int = 0
    ways: frozenset[str] = frozenset({"dragon"})

    def add(self, rank: int, count: int) -> "_PartialHand":
        """Return the summary after `count` cards of the next rank are dealt."""
        pairs, triples, fours = self.pairs + count // 2, self.triples + (count >= 3), self.fours + (count == 4)
        pairs_in_a_row = self.pairs_in_a_row + 1 if count >= 2 and rank < TWO else 0
        triples_in_a_row = self.triples_in_a_row + 1 if count >= 3 and rank < TWO else 0
        reached = {
            "four_twos": rank == TWO and count == 4,
            "six_pairs": pairs >= 6,
            "five_pairs_run": pairs_in_a_row >= 5,
            "three_triples_run": triples_in_a_row >= 3,
            "four_triples": triples >= 4,
            "two_fours": fours >= 2,
            "four_threes": rank == 0 and count == 4,
        }
        ways = self.ways | {way for way, holds in reached.items() if holds}
        ways -= set() if count or rank == TWO else {"dragon"}
        return _PartialHand(self.cards + count, pairs, triples, fours, pairs_in_a_row, triples_in_a_row, ways)


def odds(rules: Rules) -> dict[str, Fraction]:
    """Return the chance of each kind of instant win, and of any. A kind that the rules don't count has chance 0."""
    counted = {"off": set(), "standard": set(USUAL), "extended": set(USUAL | EXTENDED)}[rules.instant_wins]
    wanted = {way: {way} & counted for way in USUAL | (EXTENDED if rules.instant_wins == "extended" else {})}
    wanted["any_instant_win"] = counted - {"four_threes"}
    if "four_threes" in counted:
        wanted["any_in_first_deal"] = counted
    return {name: chance_of_any(any_of, _PartialHand(), HAND_SIZE) for name, any_of in wanted.items()}
