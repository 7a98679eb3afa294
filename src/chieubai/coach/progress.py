"""A player's deals at one game, added up for the progress page."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb

from msgspec import Struct

from chieubai.game.deal import Outcome

_POINTS = 200


class Mistake(Struct, frozen=True):
    at: int
    """How many moves came before it."""
    code: str
    """Of the fact that explains it, if one does."""


class Result(Struct, frozen=True):
    """One of a player's deals."""

    outcome: Outcome
    refill: int
    loss: float | None
    """None until it has been reviewed."""
    mistakes: list[Mistake]


class Progress(Struct):
    deals: int
    purse: list[int]
    places: list[tuple[int, int]]
    """Each with how often it was taken."""
    reviewed: int
    mean_loss: float
    losses: list[float]
    mistakes: list[tuple[str, int]]
    dealt: list[tuple[int, int, float]]
    """For each number of prize cards: how many hands had it, and how many should have."""


def progress(results: Sequence[Result], first_purse: int, prize_cards: tuple[int, int]) -> Progress:
    outcomes = [result.outcome for result in results]
    losses = [result.loss for result in results if result.loss is not None]
    deck, prizes = prize_cards
    sizes, dealt = Counter(outcome.cards for outcome in outcomes), Counter(outcome.prizes for outcome in outcomes)

    def chance(cards: int, number: int) -> float:
        return comb(prizes, number) * comb(deck - prizes, cards - number) / comb(deck, cards) if number <= cards else 0

    return Progress(
        deals=len(results),
        purse=_thinned(list(accumulate((it.outcome.coins + it.refill for it in results), initial=first_purse))),
        places=sorted(Counter(outcome.place for outcome in outcomes if outcome.place is not None).items()),
        reviewed=len(losses),
        mean_loss=sum(losses) / max(1, len(losses)),
        losses=losses[-_POINTS:],
        mistakes=Counter(mistake.code for result in results for mistake in result.mistakes).most_common(6),
        dealt=[
            (n, dealt[n], sum(hands * chance(cards, n) for cards, hands in sizes.items())) for n in range(prizes + 1)
        ],
    )


def _thinned(values: list[int]) -> list[int]:
    if len(values) <= _POINTS:
        return values
    return [values[index * (len(values) - 1) // (_POINTS - 1)] for index in range(_POINTS)]
