"""Who is at a shared table just now. None of it is saved: after a restart, everyone has a while to come back."""

from collections import Counter
from math import inf

GRACE_S = 20
"""For a dropped connection to come back, before a CPU steps in."""


class Attendance:
    def __init__(self, now: float) -> None:
        self.timed_out: set[int] = set()
        self._pages = Counter[int]()
        self._left_at: dict[int, float] = {}
        self._began = now

    def arrive(self, person: int) -> None:
        self._pages[person] += 1
        self._left_at.pop(person, None)
        self.timed_out.discard(person)

    def leave(self, person: int, at: float) -> None:
        self._pages[person] -= 1
        self._left_at[person] = max(at, self._left_at.get(person, at))

    @property
    def connected(self) -> set[int]:
        return {person for person, pages in self._pages.items() if pages}

    def expect(self, person: int, now: float) -> None:
        """Someone just admitted is on their way."""
        self._left_at[person] = now

    def absent_for(self, person: int, now: float) -> float:
        return 0 if self._pages[person] else now - self._left_at.get(person, self._began)

    def here(self, person: int, now: float) -> bool:
        return self.absent_for(person, now) < GRACE_S

    def playing(self, person: int, now: float) -> bool:
        return self.here(person, now) and person not in self.timed_out

    def why_away(self, person: int, now: float) -> str | None:
        return "dropped" if not self.here(person, now) else "timed_out" if person in self.timed_out else None

    def next_drop(self, people: list[int], now: float) -> float:
        """When the next of them will have been gone too long."""
        waits = [self.absent_for(person, now) for person in people if not self._pages[person]]
        return min((now + GRACE_S - absent for absent in waits if absent < GRACE_S), default=inf)
