"""What a game's kernel gives to search and self-play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

Array = np.ndarray[Any, Any]
Compile = Callable[[Callable[..., Any]], Callable[..., Any]]
"""Given one of a kernel's functions, returns what to call in its place: a compiled copy, or the function itself."""


class Sizes(NamedTuple):
    """How many features there are in each kind of row."""

    seen: int
    """What the mover knows."""
    move: int
    seat: int
    """One seat's hand, face up."""
    table: int
    clue: int
    """What bears on one guess, such as that a rival holds a card."""
    guesses: int
    fates: int
    """Ways for a seat's deal to end, such as going out first."""

    def plus(self, **more: int) -> "Sizes":
        return self._replace(**{name: getattr(self, name) + added for name, added in more.items()})


@dataclass(frozen=True)
class Kernel:
    """States are rows of integers that begin with the fields in `compiled`. Each call works on many at once."""

    layouts: Mapping[int, Sizes]
    """The last is the newest. The length of the rows that it is given tells the kernel which to fill."""
    most_choices: int
    deal: Callable[[list[str], "np.random.Generator"], Array]
    """A fresh state for each rules text, at its first real choice."""
    step: Callable[[Array, Array], None]
    """(states, moves): make each move, and then any that are forced."""
    list_moves: Callable[[Array, Array, Array, bool], int]
    """(states, moves, starts, all): each mover's legal moves, or just those worth a thought.

    Returns how many states there was room for.
    """
    observe: Callable[[Array, Array, Array, Array, Array], None]
    """(states, moves, starts, seen, move rows): what each mover knows, and what it can tell of each of those moves."""
    reveal: Callable[[Array, Array, Array], None]
    """(states, seat rows, table rows): everything, starting from each mover's seat."""
    clues: Callable[[Array, Array, Array], None]
    """(states, clue rows, truths): a truth is from 0 to 1, or -1 where there is nothing to guess."""
    guess: Callable[[Array, Array, Array], None]
    """(states, beliefs, randoms): deal the hidden cards again in each state, by the log-odds of each guess."""
    fates: Callable[[Array, Array], None]
    """(states, fates): for each seat of each finished deal, whether each fate befell it. Going out is the first."""
    play_at_random: Callable[[Array, int], int]
    """(states, seed): finish each deal, and count the moves. For the benchmark."""
    from_view: Callable[[Any], Array]
    """A state that agrees with the view, with the hidden cards in a fixed order."""
    forget: Callable[[Array], None]
    """Wipe who played and passed on what, keeping which cards are gone."""
    answerers: Callable[[Array, int], list[int]]
    """(state, move): the rivals who could beat or take what the move plays."""
    narrate: Callable[[Array, int], list[tuple[int, str]]]
    """(state, move): makes just that move, and gives what the table would see of it, with whose doing each step is."""
    encode: Callable[[Any, str], int]
    decode: Callable[[Any, int], str]
