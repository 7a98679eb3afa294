"""Agreeing to deal again. At a table of one's own, the first to ask is everyone."""

from math import inf

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.room import FIRST_PERSON
from chieubai.table.state import TableState

VOTE_S = 30
NEXT_DEAL_S = 15
"""From the first press of Next deal, for the others to read the result."""


class Vote:
    def __init__(self, ledger: TableState, attendance: Attendance) -> None:
        self.agreed: list[int] = []
        self.ends = inf
        self._ledger = ledger
        self._attendance = attendance

    def agree(self, person: int, now: float) -> None:
        if self._ledger.public and self._ledger.in_hand:
            raise Refusal(RefusalCode.NO_VOIDING, "a public table's deals are played to their end")
        if person not in self._attendance.dealers(now):
            raise Refusal(RefusalCode.NOT_SEATED, "only those who are playing may ask for a deal")
        if not self.agreed:
            self.ends = now + (NEXT_DEAL_S if self._ledger.sitting.deal.over else VOTE_S)
        if person not in self.agreed:
            self.agreed = [*self.agreed, person]

    def decline(self, person: int) -> bool:
        """Anyone who was dealt in can refuse to stop the deal. Returns whether that ended a vote."""
        if not self.agreed or person not in self._ledger.sitting.accounts or self._ledger.sitting.deal.over:
            return False
        self.close()
        return True

    def close(self) -> None:
        self.agreed, self.ends = [], inf

    def carried(self, now: float) -> bool:
        if not self.agreed:
            return False
        sitting = self._ledger.sitting
        if sitting.deal.over:
            return now >= self.ends or set(self._attendance.players(now)) <= set(self.agreed)
        # To stop a deal takes everyone in it who is here, even one whose clock has just run out.
        return all(person in self.agreed for person in self._attendance.here(now) if person in sitting.accounts)

    def may_void(self, now: float) -> bool:
        """It takes everyone who was dealt in, so that nobody gets out of a loss by being the last one left."""
        can_agree = {*self.agreed, *self._attendance.here(now)}
        return all(account in can_agree for account in self._ledger.sitting.accounts if account >= FIRST_PERSON)
