"""This module counts who has agreed to a new deal. At a table of one's own, one vote carries it."""

from math import inf

from chieubai.core.deal import Deal
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.room import FIRST_PERSON
from chieubai.table.state import TableState

VOTE_S = 30
"""How long a request to stop a deal stays open."""
NEXT_DEAL_S = 15
"""How long the others have to read the result, after the first person presses Next deal."""


class NewDealVote:
    """A NewDealVote opens when someone asks for a new deal, and closes when it is acted on, declined or out of time."""

    def __init__(self, state: TableState, attendance: Attendance) -> None:
        self.agreed: list[int] = []
        self.ends = inf
        self._state = state
        self._attendance = attendance
        self._subject: tuple[int, bool] | None = None
        """The number of the deal that the vote was opened in, and whether that deal was over."""

    def voters(self, now: float) -> list[int]:
        """Return who may ask for a deal: its players. If it is over and none is left, the host and the seated may."""
        state, playing = self._state, self._attendance.playing(now)
        if playing or not (state.room and state.started and state.current.deal.over):
            return playing
        return [person.id for person in state.room.members if person.seat is not None or person.id == state.room.host]

    def agree(self, person: int, now: float) -> None:
        """Count a person's vote for a new deal. The first one opens the vote."""
        if person not in self.voters(now):
            raise Refusal(RefusalCode.NOT_SEATED, "only those who are playing may ask for a deal")
        if not self.agreed:
            self.open(person, now + (NEXT_DEAL_S if self._state.current.deal.over else VOTE_S))
        elif person not in self.agreed:
            self.agreed = [*self.agreed, person]

    def open(self, person: int, ends: float) -> None:
        """Open the vote, with this person's request as its first."""
        current = self._state.current
        self.agreed, self.ends, self._subject = [person], ends, (current.number, current.deal.over)

    def decline(self, person: int) -> bool:
        """Let anyone who was dealt in refuse to stop the deal. Return whether that closed a vote."""
        if not self.agreed or person not in self._state.current.accounts or self._state.current.deal.over:
            return False
        self.close()
        return True

    def close(self) -> None:
        self.agreed, self.ends = [], inf

    def close_if_outdated(self) -> None:
        """Close the vote if the deal that it was about has since ended or been replaced."""
        if self.agreed and self._subject != (self._state.current.number, self._state.current.deal.over):
            self.close()

    def carried(self, now: float) -> bool:
        """Return whether enough people have agreed for a new deal to begin."""
        if not self.agreed:
            return False
        current = self._state.current
        if current.deal.over:
            return now >= self.ends or set(self._attendance.playing(now)) <= set(self.agreed)
        # To stop a deal takes everyone in it who is present, even one whose clock has just run out.
        return all(person in self.agreed for person in self._attendance.present(now) if person in current.accounts)

    def may_void(self, deal: Deal, now: float) -> bool:
        """Return whether stopping the deal now would make it void, rather than have it played out and paid.

        It takes everyone who was dealt in, so that nobody gets out of a loss by being the last one left.
        And a deal that already has a winner is never void.
        """
        can_agree = {*self.agreed, *self._attendance.present(now)}
        people = (account for account in self._state.current.accounts if account >= FIRST_PERSON)
        return deal.winner is None and can_agree.issuperset(people)
