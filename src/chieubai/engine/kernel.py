"""`Kernel` lists the functions that a game's kernel gives to search and self-play."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from chieubai.engine.net_sizes import FeatureSizes

Array = np.ndarray[Any, Any]
Compile = Callable[[Callable[..., Any]], Callable[..., Any]]
"""Takes one of a kernel's functions, and returns what to call in its place: a compiled copy, or the same one."""


@dataclass(frozen=True)
class Kernel:
    """A game's rules and features, as functions that work on many states at once.

    A state is a row of integers that begins with TURN, OVER, SEATS and COINS. Most functions write their results into
    arrays that the caller passes, since compiled code can't allocate.
    """

    layouts: Mapping[int, FeatureSizes]
    """The sizes of each feature layout that a weights file may name. The kernel computes only the newest."""
    most_moves: int
    """The most moves that one state can have."""
    deal: Callable[[list[str], "np.random.Generator"], Array]
    """(rules, chance): returns a fresh state for each rules text, at its first unforced move."""
    step: Callable[[Array, Array], None]
    """(states, moves): makes each move, and then any that are forced."""
    list_moves: Callable[[Array, Array, Array, bool], int]
    """(states, moves, starts, every): lists each state's legal moves, or just those that aren't plainly bad.

    Returns how many states there was room for.
    """
    observe: Callable[[Array, Array, Array, Array, Array], None]
    """(states, moves, starts, view rows, move rows): fills in what each mover knows of its state and its moves."""
    critic_features: Callable[[Array, Array, Array], None]
    """(states, seat rows, table rows): fills in every hand and the table, starting from the mover's seat."""
    belief_features: Callable[[Array, Array, Array], None]
    """(states, belief rows, truths): a truth is from 0 to 1, or -1 where there is nothing to guess."""
    guess: Callable[[Array, Array, Array], None]
    """(states, beliefs, randoms): deals each state's hidden cards again, by the log-odds of the beliefs."""
    outcomes: Callable[[Array, Array], None]
    """(states, happened): marks the outcomes of each seat in each finished deal. Going out is the first."""
    play_at_random: Callable[[Array, int], int]
    """(states, seed): finishes each deal at random, and returns the number of moves. Benchmarks use it."""
    from_view: Callable[[Any], Array]
    """(view): returns a state that agrees with the view, with the hidden cards in a fixed order."""
    clear_history: Callable[[Array], None]
    """(state): erases who played and passed on what, but keeps which cards are gone."""
    rivals_who_can_answer: Callable[[Array, int], list[int]]
    """(state, move): returns the rivals who could beat or take what the move plays."""
    apply_and_describe: Callable[[Array, int], list[tuple[int, str]]]
    """(state, move): makes just that move, and returns the steps that the table would see, with their seats."""
    encode: Callable[[Any, str], int]
    """(view, move text): returns the kernel's number for the move."""
    decode: Callable[[Any, int], str]
    """(view, move number): returns the move's text."""

    @property
    def layout(self) -> int:
        """The number of the feature layout that the kernel fills: the newest."""
        return max(self.layouts)
