"""The exact chance that one dealt hand wins at once, counted rank by rank."""

from collections import Counter
from fractions import Fraction
from math import comb
from typing import NamedTuple

from chieubai.tienlen.cards import HAND_SIZE, TWO

WAYS = {
    "four_twos": "Four 2s",
    "dragon": "A dragon, 3 to A",
    "six_pairs": "Six pairs",
    "five_pairs_run": "Five consecutive pairs",
    "any_instant_win": "Any instant win",
}


class _SoFar(NamedTuple):
    """All that matters about the ranks dealt so far."""

    cards: int = 0
    pairs: int = 0
    pairs_in_a_row: int = 0
    five_pairs_run: bool = False
    dragon: bool = True
    four_twos: bool = False

    def add(self, rank: int, count: int) -> "_SoFar":
        in_a_row = self.pairs_in_a_row + 1 if count >= 2 and rank < TWO else 0
        return _SoFar(
            cards=self.cards + count,
            pairs=self.pairs + count // 2,
            pairs_in_a_row=in_a_row,
            five_pairs_run=self.five_pairs_run or in_a_row >= 5,
            dragon=self.dragon and (count > 0 or rank == TWO),
            four_twos=rank == TWO and count == 4,
        )

    def ways(self) -> list[str]:
        holds = [self.four_twos, self.dragon, self.pairs >= 6, self.five_pairs_run]
        return [way for way, held in zip(WAYS, [*holds, any(holds)], strict=True) if held]


def odds() -> dict[str, Fraction]:
    hands = Counter({_SoFar(): 1})
    for rank in range(TWO + 1):
        grown = Counter[_SoFar]()
        for so_far, number in hands.items():
            for count in range(min(4, HAND_SIZE - so_far.cards) + 1):
                grown[so_far.add(rank, count)] += number * comb(4, count)
        hands = grown
    whole = [(hand.ways(), number) for hand, number in hands.items() if hand.cards == HAND_SIZE]
    return {way: Fraction(sum(n for ways, n in whole if way in ways), comb(52, HAND_SIZE)) for way in WAYS}
