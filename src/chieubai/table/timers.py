"""This module has a table's three timers: the pause before a CPU moves, the turn clock, and an offer's window."""

from collections.abc import Collection, Sequence
from math import inf

from chieubai.core.events import Event
from chieubai.table.saved import Pace

AT_ONCE = -inf
"""The time to wake after a step has been taken, since another step may be due."""

PATIENCE_S = 180
"""The time for a turn at a table that has no clock, while someone else is waiting."""
COUNTING_S = 90
"""The time that a player may ask for, to add up a winning hand."""

BEAT_S: dict[Pace, float] = {"slow": 1.7, "normal": 0.9, "quick": 0.4}
"""The pause after an ordinary move, at each pace."""
DEALING_S = 1.0
"""What is added to a deal's first pause, while the cards are dealt."""
_BRIEF_SHARE = 0.5
"""A brief pause, as a share of the usual one. A turn of five moves, or a round of offers, would otherwise drag."""


class Pause:
    """The Pause gives people time to see what has happened. It depends on no hand that they can't see."""

    def __init__(self) -> None:
        self.ends = 0.0
        self._events_seen = 0

    def count_from(self, events: int) -> None:
        """Make the next pause cover only the events after the first so many."""
        self._events_seen = events

    def start(self, now: float, pace: Pace, events: Sequence[Event], just_dealt: bool, brief: bool) -> None:
        """Begin a pause that suits the events since the last one. `events` are all of the deal's public events."""
        beats = max(sum(event.beats for event in events[self._events_seen :][-4:]), 0.5)
        self.ends = now + BEAT_S[pace] * beats * (_BRIEF_SHARE if brief else 1) + DEALING_S * just_dealt
        self._events_seen = len(events)

    def end(self, now: float) -> None:
        """End the pause now, if it is still going on."""
        self.ends = min(self.ends, now)


class TurnClock:
    """The TurnClock times one whole turn, however many moves it has and however many seats share it."""

    def __init__(self) -> None:
        self._started = 0.0

    def start(self, now: float) -> None:
        self._started = now

    def ends(self, seconds: float) -> float:
        """Return when the turn runs out, if it may take so many seconds."""
        return self._started + seconds


class OfferWindow:
    """An OfferWindow is the time for claims. It is as long whoever can claim, so it shows nothing of anyone's hand."""

    def __init__(self, now: float = 0, seconds: float = 0) -> None:
        self.extended_by: set[int] = set()
        self._seconds = seconds
        self._ends = now + seconds
        self._counting: set[int] = set()
        self._counting_ends = 0.0

    def extend(self, person: int) -> None:
        """Add one more window's length, at this person's request."""
        self.extended_by.add(person)
        self._ends += self._seconds

    def reopen(self, now: float) -> None:
        """Make sure that a whole window's length is left."""
        self._ends = max(self._ends, now + self._seconds)

    def hold_for_counting(self, seat: int, now: float) -> None:
        """Hold the window open until this seat has added up its hand and answered."""
        self._counting_ends = self._counting_ends or now + COUNTING_S
        self._counting.add(seat)

    def note_answer(self, seat: int, now: float) -> None:
        """Give the others one more window if this seat was counting, since they were shown the longer time."""
        if seat in self._counting:
            self._ends = max(self._ends, min(now + self._seconds, self._counting_ends))

    def ends(self, due: Collection[int]) -> float:
        """Return when the window closes, given the seats that have yet to answer."""
        return self._ends if self._counting.isdisjoint(due) else max(self._ends, self._counting_ends)
