"""Works out ratings, by OpenSkill's Bradley-Terry model: each person in a deal is set against each other one, by coins.

`chieubai bench rating` measures how many deals a rating needs before it means something.
"""

from collections.abc import Sequence
from typing import NamedTuple

ESTABLISHED = 100
"""How many rated deals a player needs to be on the leaderboard."""

_LUCK = 125.0
"""OpenSkill's beta. Someone 100 points ahead of a rival then does better in about 64% of deals."""
_DRIFT = 1.0
"""OpenSkill's tau: how far skill may move in a deal, so that a rating can follow someone who is learning."""


class RatingEstimate(NamedTuple):
    """An estimate of a player's strength: their rating, and its standard deviation."""

    mu: float = 1500.0
    sigma: float = 70.0


def after_deal(skills: Sequence[RatingEstimate], coins: Sequence[int]) -> list[RatingEstimate]:
    """Returns each person's new estimate, after a deal in which they won those coins."""
    from openskill.models import BradleyTerryFull  # a phone doesn't have it, and rates nothing

    # The usual gamma slows the fall of sigma, which would leave ratings as noisy as the cards.
    model = BradleyTerryFull(beta=_LUCK, tau=_DRIFT, gamma=lambda *_: 1.0)
    rated = model.rate([[model.rating(*skill)] for skill in skills], scores=list(coins))
    return [RatingEstimate(it.mu, it.sigma) for (it,) in rated]
