"""`Spaces` describes a game in numbers, as PettingZoo's environments need it."""

from collections.abc import Callable
from typing import Any, NamedTuple


class EnvSpaces(NamedTuple):
    """A game's action space and observation space, for reinforcement learning."""

    actions: int
    """The number of actions."""
    legal: Callable[[Any], dict[int, str]]
    """Returns a view's legal moves, by their action numbers."""
    observe: Callable[[Any], list[int]]
    """Returns a view as a list of numbers, always of the same length."""
    most: int
    """The highest number in an observation."""
