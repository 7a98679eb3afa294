"""These tuples give the sizes of a game's nets. They are apart from `net.py`, which needs NumPy."""

from typing import NamedTuple


class FeatureSizes(NamedTuple):
    """The number of features in each kind of row that a kernel fills, and the numbers of the nets' outputs."""

    view: int
    """The features of what the mover knows."""
    move: int
    """The features of one of the mover's moves."""
    seat: int
    """The features of one seat's hand, face up, for the critic."""
    table: int
    """The features of the table, for the critic."""
    belief: int
    """The features that bear on one belief, such as that a rival holds a given card."""
    beliefs: int
    """How many beliefs a state has."""
    outcomes: int
    """How many ways there are for a seat's deal to end, such as going out first."""


class LayerWidths(NamedTuple):
    """The widths of the nets' hidden layers. Each field has its layer's name in a weights file."""

    seen: int
    move: int
    choice: int
    seat: int
    table: int
    value: int
    clue: int
