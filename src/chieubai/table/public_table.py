"""This module holds all that a public table does differently. Play now seats strangers at such tables.

A public table has no host, so its settings never change and nobody can be removed. Its deals are rated, so each is
played to its end, and nobody is dealt in behind their back. A deal that one person is playing against CPUs isn't
rated, so it makes way for a newcomer. `Table` picks these classes once, when it is loaded.
"""

from math import inf

from chieubai.core.deal import Deal
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.commands import PageConnected
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.new_deal_vote import NewDealVote
from chieubai.table.next_deal import NextDeal
from chieubai.table.room import Person, Room
from chieubai.table.seating import Seating
from chieubai.table.timers import AT_ONCE
from chieubai.table.turns import TurnManager

RESULT_S = 60
"""How long someone may leave a deal's result on their screen, before they are taken to have walked away."""
MAKE_WAY_S = 10
"""How much notice a lone player has, before their deal makes way for one with a newcomer."""


class PublicSeating(Seating):
    """At a public table, a seat is kept only by someone who is there to play."""

    def admit(self, arrival: PageConnected, now: float) -> int:
        if arrival.bot:
            raise Refusal(RefusalCode.NO_BOTS, "bots may sit only at private tables")
        return super().admit(arrival, now)

    def follow_attendance(self, now: float) -> None:
        """Free the seats of the banned and the absent, and between deals of the idle. Seat whoever is waiting."""
        room, present = self._state.require_room(), self._attendance.present(now)
        leaving = [person.id for person in room.members if person.id not in present or self._blocks.is_banned(person)]
        timed_out = () if self._state.deal_in_progress else self._attendance.timed_out
        idle = [person.id for person in room.seated if person.id in timed_out]
        if not (leaving or idle or any(person.waiting for person in room.members)):  # as at nearly every step
            return
        room = room.copy()
        for person in idle:
            room.unseat(person)
        for person in leaving:
            room.drop_out(person)
        room.fill_seats(self._state.next_seats, self._attendance.active)
        self._stage(room)

    def _is_host(self, person: int) -> bool:
        return False

    def _may_pass_crowd(self, room: Room, known: Person | None, watch: bool | None) -> bool:
        """Watchers don't crowd out someone who has a seat, or who comes to take a free one."""
        return known in room.seated or (not watch and len(room.seated) < self._state.next_seats)

    def _goes_by_public_name(self, arrival: PageConnected, known: Person | None) -> bool:
        return True

    def _reseat(self, room: Room, present: list[int], now: float) -> None:
        active = self._attendance.active.intersection(present)
        absent_for = {person.id: 0 if person.id in active else inf for person in room.members}
        room.reseat(self._state.next_seats, active, absent_for)

    def _stays_listed_when_empty(self) -> bool:
        """A listed table runs with no page open, and this one must finish its deal."""
        return self._state.deal_in_progress


class PublicTableVoting(NewDealVote):
    """At a public table, anyone who would be dealt in may vote between deals.

    In mid-deal, only a newcomer's arrival opens a vote. The lone player may agree early, but can't decline.
    """

    def voters(self, now: float) -> list[int]:
        if self._state.deal_in_progress:
            return self._attendance.playing(now) if self.agreed else []
        room = self._state.require_room()
        seat_is_free = len(room.seated) < self._state.next_seats
        may_sit = [person.id for person in room.members if person.seat is not None or (seat_is_free and person.waiting)]
        return sorted({*self._attendance.playing(now), *self._attendance.connected.intersection(may_sit)})

    def agree(self, person: int, now: float) -> None:
        if self._state.deal_in_progress and not self.agreed:
            raise Refusal(RefusalCode.NO_VOIDING, "a public table's deals are played to their end")
        super().agree(person, now)

    def decline(self, person: int) -> bool:
        return False

    def carried(self, now: float) -> bool:
        return now >= self.ends or super().carried(now)

    def may_void(self, deal: Deal, now: float) -> bool:
        return False


class PublicNextDeal(NextDeal):
    """At a public table, to sit down is to ask for a deal."""

    def step(self, now: float) -> float | None:
        state = self._state
        if not state.deal_in_progress:
            known = [*state.current.accounts, *self._vote.agreed] if state.started else []
            if newcomers := [person for person in self._ready_to_play() if person not in known]:
                if state.started:
                    self._vote.agree(newcomers[0], now)
                else:
                    self._seat_and_deal(None, now)
                return AT_ONCE
        elif not self._vote.agreed and self._lone_player() and (newcomers := self._not_dealt_in()):
            self._vote.open(newcomers[0], now + MAKE_WAY_S)
            return AT_ONCE
        return super().step(now)

    def _deal_again(self, now: float) -> float:
        """Move a lone player's unfinished deal to a table of their own. If they are out of it, CPUs finish it."""
        last = self._state.current_unpaused()
        if self._state.deal_in_progress and not self._not_dealt_in():  # the newcomer has gone
            self._vote.close()
            return AT_ONCE
        person = self._lone_player()
        if last.deal.over or not person or not last.deal.in_play(last.seat_of(person.id)):
            return super()._deal_again(now)
        self._seating.prepare_for_deal(now)
        if self._not_dealt_in():
            self._dealer.move_out_and_deal(last, person)
        else:  # a block has kept them apart
            self._vote.close()
        return AT_ONCE

    def _lone_player(self) -> Person | None:
        """Return the one person in the current deal, if all its other seats are CPUs' and they haven't left."""
        dealt_in = [person for person in self._state.require_room().people if person.id in self._state.current.accounts]
        return dealt_in[0] if len(dealt_in) == 1 and not dealt_in[0].gone else None

    def _not_dealt_in(self) -> list[int]:
        return [person for person in self._ready_to_play() if person not in self._state.current.accounts]

    def _seat_and_deal(self, last: CurrentDeal | None, now: float) -> None:
        self._seating.prepare_for_deal(now)
        if self._ready_to_play():
            self._dealer.deal(last)
        else:  # whoever asked has gone
            self._vote.close()

    def _ready_to_play(self) -> list[int]:
        active = self._attendance.active
        return [person.id for person in self._state.require_room().seated if person.id in active]


class PublicTurnManager(TurnManager):
    """At a public table, a deal is finished even if everyone leaves, and the result has a time limit."""

    def recover_from_failure(self, now: float) -> None:
        """A rated hand mustn't go to a CPU because its player couldn't move, or couldn't get in."""
        super().recover_from_failure(now)
        if self._state.deal_in_progress:
            self._attendance.restart_grace_periods(now)
            self._attendance.clear_timed_out(self._state.current.due_accounts)
            self.restart_clock(now)

    def _should_play_out(self, now: float) -> bool:
        return set(self._state.current.accounts).isdisjoint(self._attendance.present(now))

    def _step_at_result(self, now: float) -> float:
        """Time out anyone who has walked away from the result, so that they are neither waited for nor dealt in."""
        if not (playing := self._attendance.playing(now)):
            return inf
        if now < (at := self._clock.ends(RESULT_S)):
            return at
        self._attendance.mark_timed_out(playing)
        return AT_ONCE
