from collections.abc import Callable
from typing import Any, NamedTuple


class Spaces(NamedTuple):
    """The game in numbers, for reinforcement learning."""

    actions: int
    legal: Callable[[Any], dict[int, str]]
    observe: Callable[[Any], list[int]]
    most: int
    """The highest number in an observation."""
