"""Calculates the exact odds of Tướng, pairs, khạp and quằn in a dealt Tứ Sắc hand."""

from collections import Counter
from fractions import Fraction
from math import comb

from chieubai.core.deal import Json
from chieubai.games.tusac.cards import ALL, COPIES, HAND_SIZE

DECK_SIZE = COPIES * len(ALL)
_GENERALS = 4 * COPIES


def distributions(cards: int) -> dict[str, list[Fraction]]:
    """Return the chance of 0, 1, 2 … of each thing in a hand this size. A khạp is exactly three alike, a pair two."""
    hands = comb(DECK_SIZE, cards)
    generals = [comb(_GENERALS, n) * comb(DECK_SIZE - _GENERALS, cards - n) for n in range(min(cards, _GENERALS) + 1)]
    ways = {"generals": generals, "pairs": _alike(cards, 2), "khap": _alike(cards, 3), "quan": _alike(cards, 4)}
    return {name: [Fraction(number, hands) for number in numbers] for name, numbers in ways.items()}


def odds(cards: int = HAND_SIZE) -> Json:
    """Return the distributions as JSON, with their means and the chances of no Tướng, any khạp and any quằn."""
    chances = distributions(cards)
    means = {f"mean_{name}": sum(n * chance for n, chance in enumerate(spread)) for name, spread in chances.items()}
    headlines = {
        "no_general": chances["generals"][0],
        "any_khap": 1 - chances["khap"][0],
        "any_quan": 1 - chances["quan"][0],
    }
    figures = {name: float(value) for name, value in (means | headlines).items()}
    return {"cards": cards} | figures | {name: list(map(float, spread)) for name, spread in chances.items()}


def _alike(cards: int, copies: int) -> list[int]:
    """Count the hands in which 0, 1, 2 … different cards have exactly this many copies."""
    hands = Counter({(0, 0): 1})
    for _ in ALL:
        grown = Counter[tuple[int, int]]()
        for (held, found), number in hands.items():
            for more in range(min(COPIES, cards - held) + 1):
                grown[held + more, found + (more == copies)] += number * comb(COPIES, more)
        hands = grown
    return [hands[cards, found] for found in range(min(len(ALL), cards // copies) + 1)]
