"""This module tracks who is at a table just now, and so whether a person or a CPU plays each seat."""

from collections import Counter
from collections.abc import Iterable, Set
from math import inf

from chieubai.table.replies import AwayReason
from chieubai.table.room import SEAT_KEPT_S
from chieubai.table.saved import OWNER
from chieubai.table.state import TableState

GRACE_S = 20
"""How long a dropped connection has to come back, before a CPU plays in its place."""


class Attendance:
    """Attendance knows who has a page open, who is expected back, and whose turn clock has run out."""

    def __init__(self, state: TableState, now: float) -> None:
        self._state = state
        self._open_pages = Counter[int]()
        self._timed_out: set[int] = set()
        self._left_at = dict(state.seen)
        # The server may have been down, so people get time to come back to an unfinished deal or a recent table.
        self._expected_until = {
            person: now + GRACE_S
            for person, left_at in self._left_at.items()
            if state.deal_in_progress or now - left_at < SEAT_KEPT_S
        }

    def page_opened(self, person: int) -> None:
        self._open_pages[person] += 1

    def page_closed(self, person: int, at: float) -> None:
        """Count one page fewer, and start the person's grace period from the time `at`."""
        self._open_pages -= Counter([person])
        self._left_at[person] = max(at, self._left_at.get(person, at))
        self._expected_until[person] = self._left_at[person] + GRACE_S

    def restart_grace_periods(self, now: float) -> None:
        """Give everyone who has left a new grace period in which to come back."""
        self._expected_until = dict.fromkeys(self._expected_until, now + GRACE_S)

    def mark_timed_out(self, people: Iterable[int]) -> None:
        """Hand these people's seats to CPUs, until they say that they are back."""
        self._timed_out.update(people)

    def clear_timed_out(self, people: Iterable[int]) -> None:
        self._timed_out.difference_update(people)

    @property
    def timed_out(self) -> Set[int]:
        return self._timed_out

    @property
    def connected(self) -> set[int]:
        """The people who have a page open."""
        return set(self._open_pages)

    @property
    def active(self) -> set[int]:
        """The people who have a page open, and haven't let their time run out."""
        return self.connected - self._timed_out

    def page_count(self, person: int) -> int:
        return self._open_pages[person]

    def absent_for(self, person: int, now: float) -> float:
        """Return the seconds since the person last had a page open."""
        return 0 if person in self._open_pages else now - self.away_since(person)

    def away_since(self, person: int) -> float:
        """Return when the person last had a page open. It is infinite while they have one."""
        return inf if person in self._open_pages else self._left_at.get(person, -inf)

    def present(self, now: float) -> list[int]:
        """Return the members who have a page open, or are still within their grace period."""
        if not (room := self._state.room):
            return [OWNER]
        return [person.id for person in room.members if self._is_present(person.id, now)]

    def playing(self, now: float) -> list[int]:
        """Return the people who are in the current deal and make their own moves. CPUs play all other seats."""
        accounts = self._state.current.accounts if self._state.started else ()
        return [person for person in self.present(now) if person in accounts and person not in self._timed_out]

    def reconnecting(self, now: float) -> list[int]:
        """Return the people in the current deal who have no page open, but are still within their grace period."""
        return [person for person in self.playing(now) if person not in self._open_pages]

    def why_away(self, person: int, now: float) -> AwayReason | None:
        """Return why a CPU would play for this member, or None if they play for themselves."""
        if not self._is_present(person, now):
            return "dropped"
        return "timed_out" if person in self._timed_out else None

    def next_grace_expiry(self, now: float) -> float:
        """Return the time at which the next absent person's grace period ends."""
        ends = (at for person, at in self._expected_until.items() if at > now and person not in self._open_pages)
        return min(ends, default=inf)

    def _is_present(self, person: int, now: float) -> bool:
        return person in self._open_pages or now < self._expected_until.get(person, now)
