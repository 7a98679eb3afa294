"""Who is at a table just now, and so who plays each seat: its person, or a CPU in their place."""

from collections import Counter
from math import inf

from chieubai.table.replies import Away
from chieubai.table.room import SEAT_KEPT_S
from chieubai.table.saved import OWNER
from chieubai.table.state import TableState

GRACE_S = 20
"""For a dropped connection to come back, before a CPU steps in."""


class Attendance:
    def __init__(self, ledger: TableState, now: float) -> None:
        self.timed_out: set[int] = set()
        self._ledger = ledger
        self._pages = Counter[int]()
        self._left_at = dict(ledger.seen)
        # The server may have been down, so people get time to come back to a deal in hand or a recent table.
        self._expected_until = {
            person: now + GRACE_S for person, at in self._left_at.items() if ledger.in_hand or now - at < SEAT_KEPT_S
        }

    def arrive(self, person: int) -> None:
        self._pages[person] += 1

    def leave(self, person: int, at: float) -> None:
        self._pages -= Counter([person])
        self._left_at[person] = max(at, self._left_at.get(person, at))
        self._expected_until[person] = self._left_at[person] + GRACE_S

    def expect_everyone(self, now: float) -> None:
        self._expected_until = dict.fromkeys(self._expected_until, now + GRACE_S)

    @property
    def connected(self) -> set[int]:
        return set(self._pages)

    @property
    def attentive(self) -> set[int]:
        """Those who have a page open, and haven't let their time run out."""
        return self.connected - self.timed_out

    @property
    def seated(self) -> list[int]:
        """Those of them who have a seat at the next deal."""
        members, attentive = self._ledger.company.members if self._ledger.company else [], self.attentive
        return [person.id for person in members if person.seat is not None and person.id in attentive]

    def pages_of(self, person: int) -> int:
        return self._pages[person]

    def absent_for(self, person: int, now: float) -> float:
        return 0 if person in self._pages else now - self._left_at.get(person, -inf)

    def here(self, now: float) -> list[int]:
        """Those who have a page open, or may still be on their way back."""
        if not (company := self._ledger.company):
            return [OWNER]
        return [person.id for person in company.people if not person.gone and self._is_here(person.id, now)]

    def players(self, now: float) -> list[int]:
        """Those who are in this deal, and playing it themselves."""
        accounts = self._ledger.current.accounts if self._ledger.current else ()
        return [person for person in self.here(now) if person in accounts and person not in self.timed_out]

    def dealers(self, now: float) -> list[int]:
        """Those who may ask for a deal. With no player left, the next one is up to the host and those with seats."""
        players, company, current = self.players(now), self._ledger.company, self._ledger.current
        if company and company.public:
            room = sum(it.seat is not None for it in company.members) < self._ledger.next_seats
            may_sit = [it.id for it in company.members if it.seat is not None or (room and not it.watching)]
            return [] if self._ledger.in_hand else sorted({*players, *self.connected.intersection(may_sit)})
        if players or not (company and current and current.deal.over):
            return players
        return [person.id for person in company.members if person.seat is not None or person.id == company.host]

    def why_away(self, person: int, now: float) -> Away | None:
        return "dropped" if not self._is_here(person, now) else "timed_out" if person in self.timed_out else None

    def next_drop(self, now: float) -> float:
        """When the next person will have been gone too long."""
        expected = (at for person, at in self._expected_until.items() if at > now and person not in self._pages)
        return min(expected, default=inf)

    def _is_here(self, person: int, now: float) -> bool:
        return person in self._pages or now < self._expected_until.get(person, now)
