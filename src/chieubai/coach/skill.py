"""This module measures a player's skill: the coins that their unaided choices lose in a deal, on the CPUs' scale."""

from collections.abc import Sequence

from msgspec import Struct

from chieubai.coach.game_coach import Coach
from chieubai.coach.review import ReviewTotals

EASY, MEDIUM, HARD = 30, 65, 100
RECENT = 50
"""How many of the latest deals count."""
LEAST_DEALS = 3
"""A player has no skill figure until the unaided shares of their deals add up to this."""


class Skill(Struct, frozen=True):
    """A player's skill, where Easy has 30, Medium 65 and Hard 100."""

    value: int
    low: int
    high: int
    """`low` and `high` are a 95% interval."""
    loss: float
    """The coins that the player loses in a deal."""
    deals: int


def on_scale(coach: Coach, loss: float) -> float:
    """Converts a loss to a skill: in straight lines between the CPUs, and below Easy ever more slowly toward 0."""
    easy, medium = coach.level_losses
    if loss <= medium:
        return HARD - (HARD - MEDIUM) * max(0, loss) / medium
    return MEDIUM - (MEDIUM - EASY) * (loss - medium) / (easy - medium) if loss <= easy else EASY * easy / loss


def skill(coach: Coach, totals: Sequence[ReviewTotals]) -> Skill | None:
    """Returns the skill that these reviews show, or None if they are too few. They are in the order played."""
    recent = [it for it in totals if it.unaided][-RECENT:]
    if (deals := sum(it.unaided for it in recent)) < LEAST_DEALS:
        return None
    loss = sum(it.unaided_loss for it in recent) / deals
    # A few deals may happen to agree, so the spread starts as wide as Medium's loss.
    squares = sum((it.unaided_loss - loss * it.unaided) ** 2 for it in recent) + 2 * coach.level_losses[1] ** 2
    margin = 1.96 * squares**0.5 / deals
    value, low, high = (round(on_scale(coach, it)) for it in (loss, loss + margin, loss - margin))
    return Skill(value, low, high, round(loss, 1), len(recent))
