"""This module holds all that a table does differently when its maker's phone hosts it.

The maker is always its host. Guests reach it through a relay that may be slow or broken, through no fault of theirs, so
it acts on a time limit only once it has heard from them. `Table` picks these classes once, when it is loaded.
"""

from collections.abc import Iterable
from math import inf

from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.cpu_moves import CpuMoves
from chieubai.table.room import MAKER
from chieubai.table.seating import Seating
from chieubai.table.state import TableState
from chieubai.table.turns import TurnManager

MAX_HOLD_S = 9
"""The longest wait for a connected guest after a deadline. A connection that has died is noticed sooner than this."""
SAVING_S = 0.4
"""An offer closes this long after its default moves are made, so that the time to save them doesn't show."""
_CLOCK_ERROR_S = 0.5
"""A guest's clock may run out this much before the table's, since its length is rounded."""


class PhoneSeating(Seating):
    """At a phone's table the host never changes, a seat can be handed over, and the link can be replaced."""

    def follow_attendance(self, now: float) -> None:
        pass

    def remove(self, asker: int, person: int) -> None:
        super().remove(asker, person)
        if person != asker:
            self.renew_link(asker)

    def renew_link(self, asker: int) -> None:
        self.require_host(asker)
        room = self._state.require_room()
        self._stage(replace(room, link_renewals=room.link_renewals + 1))

    def hand_over(self, asker: int, person: int, to: int) -> None:
        self.require_host(asker)
        if len({asker, person, to}) < 3:
            raise Refusal(RefusalCode.NO_PERSON, "a seat is handed from one guest to another")
        if self._state.deal_in_progress and to in self._state.current.accounts:
            raise Refusal(RefusalCode.STILL_PLAYING, "that browser has a hand in this deal, and would then see two")
        room = self._state.require_room().copy()
        room.hand_over(person, to)
        self._stage(room)


class PhoneTurnManager(TurnManager):
    """At a phone's table, time limits wait for guests who are reconnecting, and for messages that are on their way.

    In an offer it waits for every guest in the deal alike, since who is due is secret.
    """

    def __init__(self, state: TableState, attendance: Attendance, cpus: CpuMoves) -> None:
        super().__init__(state, attendance, cpus)
        self._caught_up_at: dict[int, float] = {}
        self._connected_before: set[int] = set()
        self._restarted_in: dict[int, tuple[int, int]] = {}
        """For each person, the last deal and turn whose time limit was restarted because they had reconnected."""

    def before_page_opens(self, person: int, now: float) -> None:
        """Restart the time limit for a player who is back. Apart from a first arrival, each has that once a turn."""
        if person in self._attendance.playing(now) and self._may_restart_for(person):
            self._offer.reopen(now)
            self.restart_clock(now)
            if person in self._connected_before:
                self._restarted_in[person] = self._deal_and_turn()
        self._connected_before.add(person)
        super().before_page_opens(person, now)

    def note_caught_up(self, person: int, now: float) -> None:
        earliest = self.shown_deadline(now) - _CLOCK_ERROR_S
        if self._caught_up_at.get(person, -inf) < earliest <= now:
            self._caught_up_at[person] = now

    def _default_moves_at(self, now: float) -> float:
        return self._held(self._offer.ends(self._state.current.deal.due), self._attendance.playing(now), now)

    def _offer_closes_at(self, now: float) -> float:
        return self._held(self._offer.ends(()), self._attendance.playing(now), now) + SAVING_S

    def _times_out_at(self, now: float) -> float:
        due = set(self._state.current.due_accounts).intersection(self._attendance.playing(now))
        return self._held(self._turn_ends(now), due, now)

    def _held(self, deadline: float, people: Iterable[int], now: float) -> float:
        """Return when to act on a deadline: once each of these people has been heard from since, or been given up."""
        reconnecting, times = self._attendance.reconnecting(now), [deadline]
        for person in set(people) - {MAKER}:
            if person in reconnecting and self._may_restart_for(person):
                return inf  # until they are back, or their grace period ends
            caught_up_at = self._caught_up_at.get(person, -inf)
            times.append(caught_up_at if caught_up_at >= deadline - _CLOCK_ERROR_S else deadline + MAX_HOLD_S)
        return max(times)

    def _may_restart_for(self, person: int) -> bool:
        return self._restarted_in.get(person) != self._deal_and_turn()

    def _deal_and_turn(self) -> tuple[int, int]:
        return self._state.current.number, self._state.current.deal.turn
