"""This module adds up a player's deals at one game, for the progress page."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from math import comb

from msgspec import Struct

from chieubai.coach.game_coach import Coach
from chieubai.coach.review import ReviewTotals
from chieubai.coach.skill import EASY, HARD, MEDIUM, RECENT, Skill, skill
from chieubai.core.deal import SeatOutcome

_GRAPH_POINTS = 200
_HABITS_SHOWN = 4


class DealResult(Struct, frozen=True):
    """How one of a player's deals went."""

    outcome: SeatOutcome
    purse_change: int | None
    """The change in their purse, with any refill. None unless the deal was at their own table."""
    totals: ReviewTotals | None
    """None until the deal has been reviewed."""
    void: bool = False
    """An abandoned deal counts only towards the purse, since a cut that was paid in it stands."""


class RecurringMistake(Struct):
    """One kind of mistake, with how often the player made it lately and what it cost."""

    code: str
    times: int
    loss: float


class Progress(Struct):
    """All that the progress page shows of one game."""

    deals: int
    skill: Skill | None
    skills: list[int]
    """The skill as it stood after each deal that counted."""
    levels: dict[str, int]
    """Where each CPU stands on that scale."""
    habits: list[RecurringMistake]
    """The player's costliest habits, worst first."""
    recent: int
    """How many deals the habits are from."""
    purse: list[int]
    places: list[tuple[int, int]]
    """Each finishing place, with how often it was taken."""
    dealt: list[tuple[int, int, float]]
    """For each number of prize cards: how many hands had it, and how many should have."""
    unreviewed: int = 0
    """How many recent deals have yet to be reviewed. Asking again adds them."""


def progress(coach: Coach, results: Sequence[DealResult], first_purse: int) -> Progress:
    """Adds up the results, which are in the order played."""
    finished = [it for it in results if not it.void]
    outcomes, totals = [it.outcome for it in finished], [it.totals for it in finished if it.totals]
    counted = [it for it in totals if it.unaided]
    skills = (skill(coach, counted[max(0, end - RECENT) : end]) for end in _thinned(range(1, len(counted) + 1)))
    changes = (it.purse_change for it in results if it.purse_change or (it.purse_change == 0 and not it.void))
    return Progress(
        deals=len(finished),
        skill=skill(coach, counted),
        skills=[it.value for it in skills if it],
        levels={"easy": EASY, "medium": MEDIUM, "hard": HARD},
        habits=_habits(totals[-RECENT:]),
        recent=len(totals[-RECENT:]),
        purse=_thinned(list(accumulate(changes, initial=first_purse))),
        places=sorted(Counter(outcome.place for outcome in outcomes if outcome.place is not None).items()),
        dealt=_prizes_dealt(outcomes, *coach.prizes) if coach.prizes else [],
    )


def _habits(totals: Sequence[ReviewTotals]) -> list[RecurringMistake]:
    habits: dict[str, RecurringMistake] = {}
    for mistake in (mistake for it in totals for mistake in it.mistakes if mistake.code):
        habit = habits.setdefault(mistake.code, RecurringMistake(mistake.code, 0, 0))
        habit.times, habit.loss = habit.times + 1, habit.loss + mistake.loss
    return sorted(habits.values(), key=lambda habit: -habit.loss)[:_HABITS_SHOWN]


def _prizes_dealt(outcomes: Sequence[SeatOutcome], deck: int, prizes: int) -> list[tuple[int, int, float]]:
    sizes, dealt = Counter(outcome.cards for outcome in outcomes), Counter(outcome.prizes for outcome in outcomes)

    def chance(cards: int, number: int) -> float:
        return comb(prizes, number) * comb(deck - prizes, cards - number) / comb(deck, cards) if number <= cards else 0

    return [(n, dealt[n], sum(hands * chance(cards, n) for cards, hands in sizes.items())) for n in range(prizes + 1)]


def _thinned(values: Sequence[int]) -> list[int]:
    """Returns evenly spaced values, no more than a graph can show."""
    if len(values) <= _GRAPH_POINTS:
        return list(values)
    return [values[index * (len(values) - 1) // (_GRAPH_POINTS - 1)] for index in range(_GRAPH_POINTS)]
