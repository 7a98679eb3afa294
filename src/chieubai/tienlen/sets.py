"""Which cards make a set, and which set beats which."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import combinations

from msgspec import Struct

from chieubai.game.refusal import Illegal
from chieubai.tienlen.cards import TWO, Card, Cards, each, gather, highest, lowest, of_rank, rank, rank_counts, write


class Kind(StrEnum):
    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    FOUR = "four"
    STRAIGHT = "straight"
    PAIRS = "pairs"


class Bomb:
    """Bombs, by the coins they are worth. A dearer one cuts a cheaper one."""

    THREE_PAIRS = 30
    FOUR = 40
    FOUR_PAIRS = 50


_OF_ONE_RANK = [Kind.SINGLE, Kind.PAIR, Kind.TRIPLE, Kind.FOUR]
_BOMBS = {(Kind.PAIRS, 6): Bomb.THREE_PAIRS, (Kind.FOUR, 4): Bomb.FOUR, (Kind.PAIRS, 8): Bomb.FOUR_PAIRS}
_LEAST_TO_CUT_TWOS = {1: Bomb.THREE_PAIRS, 2: Bomb.FOUR}
_NEEDED = {
    Kind.SINGLE: "a single card",
    Kind.PAIR: "a pair",
    Kind.TRIPLE: "a triple",
    Kind.FOUR: "four of a kind",
    Kind.STRAIGHT: "a straight of {length}",
    Kind.PAIRS: "a run of {length} consecutive pairs",
}


class CardSet(Struct, frozen=True):
    cards: Cards
    kind: Kind
    size: int
    length: int
    """In ranks."""
    top: Card
    twos: bool
    bomb: int
    """Its value as a bomb, or 0."""
    text: str


@lru_cache(maxsize=1 << 16)
def as_set(cards: Cards) -> CardSet | None:
    if not cards:
        return None
    size, top = cards.bit_count(), highest(cards)
    counts = rank_counts(cards)[rank(lowest(cards)) : rank(top) + 1]
    if len(counts) == 1:
        kind = _OF_ONE_RANK[size - 1]
    elif len(counts) >= 3 and rank(top) < TWO and set(counts) in ({1}, {2}):
        kind = Kind.STRAIGHT if counts[0] == 1 else Kind.PAIRS
    else:
        return None
    return CardSet(cards, kind, size, len(counts), top, rank(top) == TWO, _BOMBS.get((kind, size), 0), write(cards))


def require_set(cards: Cards) -> CardSet:
    found = as_set(cards)
    if found is None:
        if not cards:
            raise Illegal("no_cards", "a move needs cards, or the word pass")
        raise Illegal("not_a_set", f"{write(cards)} is not a set")
    return found


def cuts(played: CardSet, table: CardSet) -> bool:
    if not played.bomb:
        return False
    if table.bomb:
        return (played.bomb, played.top) > (table.bomb, table.top)
    return table.twos and table.size in _LEAST_TO_CUT_TWOS and played.bomb >= _LEAST_TO_CUT_TWOS[table.size]


def beats(played: CardSet, table: CardSet) -> bool:
    if played.kind is table.kind and played.size == table.size:
        return played.top > table.top
    return cuts(played, table)


def objection(played: CardSet, table: CardSet | None, must_hold: Cards) -> Illegal | None:
    """Why the set can't be played now, if it can't. `must_hold` is the card that opens a first deal."""
    if must_hold & ~played.cards:
        return Illegal("must_open", f"the first set must contain {write(must_hold)}", cards=write(must_hold))
    if table is None or beats(played, table):
        return None
    if (played.kind, played.size) == (table.kind, table.size) or (played.bomb and table.bomb):
        return Illegal("too_low", f"{played.text} does not beat {table.text}", cards=table.text)
    if played.bomb:
        return Illegal("cannot_cut", f"{played.text} does not cut {table.text}", cards=table.text)
    needed = _NEEDED[table.kind].format(length=table.length)
    message = f"{played.text} does not beat {table.text}: {needed} is needed"
    return Illegal("other_kind", message, kind=table.kind, length=table.length)


@lru_cache(maxsize=4096)
def sets_in(hand: Cards) -> tuple[CardSet, ...]:
    """Every set in the hand, with every choice of suits."""
    held = [each(of_rank(hand, rank)) for rank in range(TWO + 1)]
    found = [gather(some) for cards in held for size in range(len(cards)) for some in combinations(cards, size + 1)]
    for width in (1, 2):
        found += runs([[gather(some) for some in combinations(cards, width)] for cards in held[:TWO]])
    return tuple(map(require_set, found))


def runs(choices: list[list[Cards]]) -> Iterator[Cards]:
    """Every way to take one choice from each of three or more ranks in a row."""
    for start in range(len(choices) - 2):
        found = [0]
        for length, step in enumerate(choices[start:], 1):
            if not step:
                break
            found = [run | cards for run in found for cards in step]
            if length >= 3:
                yield from found
