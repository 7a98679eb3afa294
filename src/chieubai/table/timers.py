"""A table's three deadlines: the pause before a CPU moves, a person's turn, and the window for claiming an offer."""

from collections.abc import Collection, Sequence
from math import inf

from chieubai.core.events import Event
from chieubai.table.saved import Pace

PATIENCE_S = 180
"""The clock at a table that has none, while someone else is waiting."""
COUNTING_S = 90

_BEAT_S: dict[Pace, float] = {"slow": 1.7, "normal": 0.9, "quick": 0.4}
_DEALING_S = 1.0


class Pause:
    """Time for people to see what has just happened. It depends only on public events, so it tells nothing."""

    def __init__(self) -> None:
        self.ends = 0.0
        self._seen = 0

    def skip(self, events: int) -> None:
        """The next pause is only for the events after so many."""
        self._seen = events

    def start(self, now: float, pace: Pace, events: Sequence[Event], just_dealt: bool) -> None:
        beats = sum(event.beats for event in events[self._seen :][-4:])
        self.ends, self._seen = now + _BEAT_S[pace] * max(beats, 0.5) + _DEALING_S * just_dealt, len(events)


class TurnClock:
    def __init__(self) -> None:
        self._started = 0.0

    def start(self, now: float) -> None:
        self._started = now

    def ends(self, seconds: int, others_wait: bool) -> float:
        """`seconds` is the host's choice, and 0 for no clock."""
        return self._started + (seconds or (PATIENCE_S if others_wait else inf))


class OfferWindow:
    """It stays open equally long whoever can claim, so that it shows nothing of anyone's hand."""

    def __init__(self, now: float = 0, seconds: float = 0) -> None:
        self.lengthened_by: set[int] = set()
        self._seconds = seconds
        self._ends = now + seconds
        self._counting: set[int] = set()
        self._counting_ends = 0.0

    def lengthen(self, person: int) -> None:
        self.lengthened_by.add(person)
        self._ends += self._seconds

    def count(self, seat: int, now: float) -> None:
        """Hold it open until this seat has added up its hand and answered."""
        self._counting_ends = self._counting_ends or now + COUNTING_S
        self._counting.add(seat)

    def answered(self, seat: int, now: float) -> None:
        """The others were shown the time for counting, so they get one more window after it is cut short."""
        if seat in self._counting:
            self._ends = max(self._ends, min(now + self._seconds, self._counting_ends))

    def ends(self, due: Collection[int]) -> float:
        return self._ends if self._counting.isdisjoint(due) else max(self._ends, self._counting_ends)
