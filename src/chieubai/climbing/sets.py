"""Defines the kinds of set in a climbing game, and `SetRules`, with which a game says what its own sets are."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from enum import StrEnum, auto
from itertools import combinations

from msgspec import Struct

from chieubai.climbing.cards import Card, Cards, gather, rank, write
from chieubai.core.refusal import Illegal


class SetKind(StrEnum):
    """The kinds of set that may be played. PAIRS is three or more consecutive pairs."""

    SINGLE = "single"
    PAIR = "pair"
    TRIPLE = "triple"
    FOUR = "four"
    STRAIGHT = "straight"
    PAIRS = "pairs"


OF_ONE_RANK = [SetKind.SINGLE, SetKind.PAIR, SetKind.TRIPLE, SetKind.FOUR]

_NEEDED = {
    SetKind.SINGLE: "a single card",
    SetKind.PAIR: "a pair",
    SetKind.TRIPLE: "a triple",
    SetKind.FOUR: "four of a kind",
    SetKind.STRAIGHT: "a straight of {length}",
    SetKind.PAIRS: "a run of {length} consecutive pairs",
}


class SetRefusalCode(StrEnum):
    """Says why a move is refused in any climbing game. A table page meets only the first three."""

    CANNOT_CUT = auto()
    OTHER_KIND = auto()
    TOO_LOW = auto()
    MUST_LEAD = auto()
    NO_CARDS = auto()
    NOT_A_SET = auto()


class CardSet(Struct, frozen=True, cache_hash=True):
    """Cards that may be played together, with the facts that decide what they beat."""

    cards: Cards
    kind: SetKind
    size: int
    length: int
    """The number of different ranks in it."""
    top: Card
    """The card at its high end. Where suits don't rank, it is always the heart of that rank."""
    twos: bool
    """Whether it is all 2s."""
    bomb: int
    """Its value as a bomb, or 0."""
    text: str
    as_held: str
    """Its cards in the order in which a player holds them. That differs from `text` for a straight such as A-2-3."""
    follows: int | None = 0
    """Where answers must follow suit, the suit or colour that they must have. It is None if this is no set there."""


class SetRules(ABC):
    """One table's sets, and which beats which. Answers are cached by it, so equal rules should share one."""

    hand_size: int
    may_end_on_twos: bool

    @abstractmethod
    def require_set(self, cards: Cards) -> CardSet:
        """Return the set that the cards make. Raise Illegal if they make none."""

    @abstractmethod
    def sets_in(self, hand: Cards) -> Sequence[CardSet]:
        """List every set in the hand, with every choice of suits."""

    @abstractmethod
    def strongest(self, pool: Cards) -> Sequence[CardSet]:
        """List the pool's highest set of each kind and size. With every choice of suits there could be millions."""

    @abstractmethod
    def beats(self, played: CardSet, table: CardSet) -> bool:
        """Return whether `played` may answer the set on the table, as a higher one of its kind or as a cut."""

    @abstractmethod
    def cuts(self, played: CardSet, table: CardSet) -> bool:
        """Return whether `played` is a bomb that cuts the 2s or the bomb on the table."""

    @abstractmethod
    def arrange(self, hand: Cards) -> Sequence[CardSet]:
        """Split the hand into the sets that will be easiest to get rid of."""

    @abstractmethod
    def hand_cost(self, hand: Cards) -> float:
        """Return the total `set_cost` of the sets that `arrange` would split the hand into."""

    @abstractmethod
    def fine_for_twos(self, cards: Cards) -> int:
        """Return the coins that a loser pays for being stuck with the 2s among these cards."""

    def may_answer_after_passing(self, played: CardSet) -> bool:
        """Return whether a player who has passed in a round may come back with this set."""
        return False

    def can_be_beaten(self, held: CardSet, pool: Cards, most: int) -> bool:
        """Return whether the pool holds a set of at most so many cards that beats this one."""
        return any(best.size <= most and self.beats(best, held) for best in self.strongest(pool))


def no_set(cards: Cards) -> Illegal:
    """Build the refusal for cards that make no set."""
    if not cards:
        return Illegal(SetRefusalCode.NO_CARDS, "a move needs cards, or the word pass")
    return Illegal(SetRefusalCode.NOT_A_SET, f"{write(cards)} is not a set")


def must_lead(seat: int) -> Illegal:
    """Build the refusal for a pass by the seat that leads."""
    return Illegal(SetRefusalCode.MUST_LEAD, f"seat {seat} leads, and may not pass")


def does_not_beat(played: CardSet, table: CardSet) -> Illegal:
    """Build the refusal for a set that is too low, or of the wrong kind, for the one on the table."""
    if (played.kind, played.size) == (table.kind, table.size) or (played.bomb and table.bomb):
        return Illegal(SetRefusalCode.TOO_LOW, f"{played.text} does not beat {table.text}", cards=table.as_held)
    if played.bomb:
        return Illegal(SetRefusalCode.CANNOT_CUT, f"{played.text} does not cut {table.text}", cards=table.text)
    needed = _NEEDED[table.kind].format(length=table.length)
    message = f"{played.text} does not beat {table.text}: {needed} is needed"
    return Illegal(SetRefusalCode.OTHER_KIND, message, kind=table.kind, length=table.length)


def of_one_rank(by_rank: list[list[Card]]) -> list[Cards]:
    """List every single, pair, triple and four, given the cards of each rank."""
    return [gather(some) for cards in by_rank for size in range(len(cards)) for some in combinations(cards, size + 1)]


def runs(choices: list[list[Cards]]) -> Iterator[Cards]:
    """Yield every way to take one of the `choices` from each of three or more consecutive ranks."""
    for start in range(len(choices) - 2):
        found = [0]
        for length, step in enumerate(choices[start:], 1):
            if not step:
                break
            found = [run | cards for run in found for cards in step]
            if length >= 3:
                yield from found


def strongest_first(held: CardSet) -> tuple[int, int, int]:
    """A sort key. Long and high sets settle an ending soonest. Within a rank, the lowest suit comes first."""
    return -held.size, -rank(held.top), held.top
