"""Finds the melds (phỏm) and the cạ among some cards, and the ways in which a hand can be melded."""

from collections.abc import Iterator
from itertools import combinations

from chieubai.core.caches import bounded_cache
from chieubai.core.deck import DECK, Cards, each, gather, lowest, of_rank, rank

Melds = tuple[Cards, ...]
"""Melds that share no card."""

NEXT_IN_SUIT = 4
"""Shifting a mask by this many bits moves each card one rank along its suit."""


@bounded_cache(16384)
def melds_in(cards: Cards) -> tuple[Cards, ...]:
    """List every meld that can be made from the cards, by its lowest card and then longest first."""
    found = []
    for number in range(13):
        if (alike := of_rank(cards, number)).bit_count() >= 3:
            found += [gather(some) for size in (3, 4) for some in combinations(each(alike), size)]
    for start in each(cards & cards >> NEXT_IN_SUIT & cards >> 2 * NEXT_IN_SUIT):
        run, top = 1 << start | 1 << start + NEXT_IN_SUIT, 1 << start + 2 * NEXT_IN_SUIT
        while cards & top:
            run, top = run | top, top << NEXT_IN_SUIT
            found.append(run)
    return tuple(sorted(found, key=lambda meld: (lowest(meld), -meld.bit_count(), meld)))


def is_meld(cards: Cards) -> bool:
    return cards in melds_in(cards)


def is_run(meld: Cards) -> bool:
    """Return whether a meld is a run, and not three or four of a rank."""
    return meld != of_rank(meld, rank(lowest(meld)))


def extenders(meld: Cards) -> Cards:
    """Return the cards of which any one could be added to the meld."""
    near = meld << NEXT_IN_SUIT | meld >> NEXT_IN_SUIT if is_run(meld) else of_rank(DECK, rank(lowest(meld)))
    return near & DECK & ~meld


@bounded_cache(2048)
def completers(pair: Cards) -> Cards:
    """Return the cards of which any one would make two cards a meld. There are some only if the two are a cạ."""
    low, high = each(pair)
    if rank(low) == rank(high):
        return of_rank(DECK, rank(low)) & ~pair
    if high - low == NEXT_IN_SUIT:
        return (pair << NEXT_IN_SUIT | pair >> NEXT_IN_SUIT) & DECK & ~pair
    return 1 << low + NEXT_IN_SUIT if high - low == 2 * NEXT_IN_SUIT else 0


@bounded_cache(8192)
def cas_in(cards: Cards) -> tuple[Cards, ...]:
    """List every cạ among the cards: a pair, or two of a suit that are at most two ranks apart."""
    return tuple(pair for pair in map(gather, combinations(each(cards), 2)) if completers(pair))


@bounded_cache(16384)
def arrangements(hand: Cards, taken: Cards) -> tuple[Melds, ...]:
    """List every way to make melds from the hand in which each taken card has a meld of its own.

    With no taken card, making no meld at all is one way. If there is no way, the hand breaks the rules.
    """
    allowed = [meld for meld in melds_in(hand) if (meld & taken).bit_count() <= 1]
    return tuple(melds for melds in _without_overlap(allowed) if not taken & ~sum(melds))


def _without_overlap(melds: list[Cards]) -> Iterator[Melds]:
    for at, first in enumerate(melds):
        for others in _without_overlap([meld for meld in melds[at + 1 :] if not meld & first]):
            yield (first, *others)
    yield ()


def most_melded(hand: Cards, taken: Cards) -> Melds:
    """Return the arrangement that leaves the fewest cards over."""
    return max(arrangements(hand, taken), key=lambda melds: (sum(melds).bit_count(), -len(melds)))
