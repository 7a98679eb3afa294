"""A player's skill: the coins that their unaided choices lose in a deal, on a scale that marks the CPUs."""

from collections.abc import Sequence

from msgspec import Struct

from chieubai.coach.facts import Coach
from chieubai.coach.review import ReviewTotals

EASY, MEDIUM, HARD = 30, 65, 100
RECENT = 50
"""Deals."""
LEAST_DEALS = 3
"""Their unaided shares must add up to this."""


class Skill(Struct, frozen=True):
    value: int
    low: int
    high: int
    """With `low`, a 95% interval."""
    loss: float
    """In coins a deal."""
    deals: int


def on_scale(coach: Coach, loss: float) -> float:
    """Straight from each CPU to the next. Below Easy it falls ever more slowly, and never to nothing."""
    easy, medium = coach.level_losses
    if loss <= medium:
        return HARD - (HARD - MEDIUM) * max(0, loss) / medium
    return MEDIUM - (MEDIUM - EASY) * (loss - medium) / (easy - medium) if loss <= easy else EASY * easy / loss


def skill(coach: Coach, marks: Sequence[ReviewTotals]) -> Skill | None:
    """`marks` are in the order played."""
    recent = [it for it in marks if it.unaided][-RECENT:]
    if (deals := sum(it.unaided for it in recent)) < LEAST_DEALS:
        return None
    loss = sum(it.unaided_loss for it in recent) / deals
    # A few deals may happen to agree, so the spread starts as wide as Medium's loss.
    squares = sum((it.unaided_loss - loss * it.unaided) ** 2 for it in recent) + 2 * coach.level_losses[1] ** 2
    margin = 1.96 * squares**0.5 / deals
    value, low, high = (round(on_scale(coach, it)) for it in (loss, loss + margin, loss - margin))
    return Skill(value, low, high, round(loss, 1), len(recent))
