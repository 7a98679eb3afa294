"""This module gives each game as a PettingZoo environment. It needs the `env` extra."""

from typing import Any

from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from chieubai.core.refusal import Refusal
from chieubai.lab.pettingzoo_env import DealEnv
from chieubai.registry import find_game

__all__ = ["env"]


def env(game: str, rules: str = "standard", render_mode: str | None = None) -> Any:
    """Returns an AEC environment for the game of that name. Raises ValueError for an unknown game or rules."""
    try:
        return OrderEnforcingWrapper(DealEnv(find_game(game), rules, render_mode))
    except Refusal as refusal:
        raise ValueError(str(refusal)) from None
