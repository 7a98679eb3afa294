"""Defines the events of a Mậu binh showdown. Nothing happens before it, and every seat sees all of them."""

from chieubai.core.events import Event


class ShowdownBegan(Event, tag="showdown"):
    """The last hand is in."""


class InstantWinClaimed(Event, tag="instant_win"):
    """A seat showed an instant win in place of rows."""

    beats = 2
    seat: int
    way: str
    cards: str
    chi: tuple[int, ...]
    """What it wins from each seat."""


class HandFouled(Event, tag="foul"):
    """A seat's hand is foul (lủng)."""

    seat: int


class RowShown(Event, tag="row"):
    """A seat turned up one row."""

    beats = 0.65
    seat: int
    row: str
    cards: str
    kind: str
    chi: int
    """What the row wins from all the others together, before any sweep."""


class HandSwept(Event, tag="swept"):
    """A seat won all three rows from another (sập hầm), and perhaps from all three others (sập làng)."""

    seat: int
    other: int
    sweeps_all: bool
    chi: int
    """What the sweep adds to the rows."""


class AcesCounted(Event, tag="aces"):
    """A seat's aces were counted (tính át)."""

    beats = 0.5
    seat: int
    count: int
    chi: int


def describe(event: Event) -> str:
    """Describe one of the game's events in English."""
    match event:
        case ShowdownBegan():
            return "the hands are turned up"
        case InstantWinClaimed():
            return f"seat {event.seat} claims {event.way.replace('_', ' ')}: {event.cards}"
        case HandFouled():
            return f"seat {event.seat} is foul"
        case RowShown():
            return f"seat {event.seat}'s {event.row}: {event.cards}, {event.kind.replace('_', ' ')}, {event.chi:+} chi"
        case HandSwept():
            return f"seat {event.seat} sweeps seat {event.other}, for {event.chi} chi more"
        case AcesCounted():
            return f"seat {event.seat}'s aces: {event.count}, {event.chi:+} chi"
    raise TypeError(event)
