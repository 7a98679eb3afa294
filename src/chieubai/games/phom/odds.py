"""Calculates the exact chances of Phỏm's special hands, by counting the dealt hands rank by rank."""

from collections import Counter
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache
from itertools import product
from math import comb
from typing import TypeVar

from chieubai.games.phom.cards import HAND_SIZE
from chieubai.games.phom.rules import Rules

S = TypeVar("S", bound=Hashable)

WAYS = {
    "meld": "A meld already",
    "khan": "No cạ: ù khan",
    "leader_meld": "The leader: a meld already",
    "leader_khan": "The leader: ù khan",
    "leader_out": "The leader: ù or ù tròn",
    "leader_tron": "The leader: ù tròn",
}

_Suits = tuple[int, ...]
"""One number for each of the four suits."""
_Melding = tuple[_Suits, int]
"""One way to meld the ranks so far: the length of each suit's open run, up to 3, and the cards left over."""

_NONE: _Suits = (0, 0, 0, 0)
_HOLDINGS: list[_Suits] = list(product((0, 1), repeat=4))
"""Every way to hold cards of one rank: 1 for each suit that is held."""


def odds(rules: Rules) -> dict[str, Fraction]:
    """Return the chance that a dealt hand is each of `WAYS`. Ù khan has chance 0 where the rules don't count it."""
    counts_khan = rules.khan == "on"
    return {way: chance * (counts_khan or not way.endswith("khan")) for way, chance in _chances().items()}


@cache
def _chances() -> dict[str, Fraction]:
    no_meld, no_ca = _count_hands(_NONE, _without_meld), _count_hands(_NONE, _without_ca)
    out = _count_hands(frozenset([(_NONE, 0)]), _with_one_left_at_most)

    def share(hands: Counter[tuple[int, S]], size: int, wanted: Callable[[S], bool] = lambda state: True) -> Fraction:
        total = sum(number for (cards, state), number in hands.items() if cards == size and wanted(state))
        return Fraction(total, comb(52, size))

    def leaves(most: int) -> Callable[[frozenset[_Melding]], bool]:
        return lambda ways: any(left <= most and set(runs) <= {0, 3} for runs, left in ways)

    return {
        "meld": 1 - share(no_meld, HAND_SIZE),
        "khan": share(no_ca, HAND_SIZE),
        "leader_meld": 1 - share(no_meld, HAND_SIZE + 1),
        "leader_khan": share(no_ca, HAND_SIZE + 1),
        "leader_out": share(out, HAND_SIZE + 1, leaves(1)),
        "leader_tron": share(out, HAND_SIZE + 1, leaves(0)),
    }


def _count_hands(start: S, add_rank: Callable[[S, _Suits], S | None]) -> Counter[tuple[int, S]]:
    """Count hands by their size and their last state. `add_rank` returns None for a hand that is ruled out."""
    hands, add_rank = Counter({(0, start): 1}), cache(add_rank)
    for _ in range(13):
        grown = Counter[tuple[int, S]]()
        for ((cards, state), number), held in product(hands.items(), _HOLDINGS):
            if cards + sum(held) <= HAND_SIZE + 1 and (after := add_rank(state, held)) is not None:
                grown[cards + sum(held), after] += number
        hands = grown
    return hands


def _without_meld(runs: _Suits, held: _Suits) -> _Suits | None:
    """The state is each suit's cards in a row. Suits are alike, so it is sorted to make fewer states."""
    runs = tuple(sorted((run + 1) * has for run, has in zip(runs, held, strict=True)))
    return runs if max(runs) < 3 and sum(held) < 3 else None


def _without_ca(waits: _Suits, held: _Suits) -> _Suits | None:
    """The state is how many more ranks each suit must go without a card."""
    if sum(held) > 1 or any(wait and has for wait, has in zip(waits, held, strict=True)):
        return None
    return tuple(sorted(2 if has else max(0, wait - 1) for wait, has in zip(waits, held, strict=True)))


def _with_one_left_at_most(ways: frozenset[_Melding], held: _Suits) -> frozenset[_Melding] | None:
    """The state is every way in which the ranks so far might be melded, so that no hand is counted twice.

    Suits are alike, so they are put in a standard order to make fewer states.
    """
    found = set()
    for in_runs in product(*(range(has + 1) for has in held)):
        others = sum(held) - sum(in_runs)
        for runs, left in ways:
            breaks_a_run = any(0 < run < 3 and not in_run for run, in_run in zip(runs, in_runs, strict=True))
            if not breaks_a_run and (left_now := left + (others if others < 3 else 0)) <= 1:
                found.add((tuple(min(3, run + 1) * it for run, it in zip(runs, in_runs, strict=True)), left_now))
    suits = sorted(range(4), key=lambda suit: sorted((left, runs[suit]) for runs, left in found))
    return frozenset((tuple(runs[suit] for suit in suits), left) for runs, left in found) or None
