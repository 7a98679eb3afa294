"""The deal in hand: people's moves, CPUs' moves, and the deadlines that decide when each is made."""

from math import inf

from chieubai.core.deal import SPECTATOR
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.cpus import Cpus
from chieubai.table.state import TableState
from chieubai.table.timers import OfferWindow, Pause, TurnClock

AGAIN = -inf
"""The time to wake after a step has been taken: at once, since another may be due."""

RESULT_S = 60
_SAVING_S = 0.15
"""Late answers are made this long before an offer closes, so that saving them doesn't show."""


class Play:
    def __init__(self, ledger: TableState, attendance: Attendance, cpus: Cpus) -> None:
        self.clock = TurnClock()
        self.skipping = False
        self._ledger = ledger
        self._attendance = attendance
        self._cpus = cpus
        self._pause = Pause()
        self._offer = OfferWindow()
        self._came_back = False

    def begin_turn(self, now: float, new_deal: bool) -> None:
        """A step has been taken that everyone can see."""
        deal, company = self._ledger.sitting.deal, self._ledger.company
        events = deal.events(SPECTATOR)
        if new_deal:
            self.skipping = False
            self._pause.skip(len(events) if deal.turn else 0)  # one set up for practice has a past that isn't news
        self._pause.start(now, self._ledger.settings.pace, events, deal.turn == 0)
        self._offer = OfferWindow(now, company.offer if company else 0)
        self._came_back = False
        self.clock.start(now)

    def seat_due(self, person: int) -> int:
        sitting = self._ledger.sitting
        if sitting.deal.over:
            raise Refusal(RefusalCode.DEAL_OVER, "the deal is over")
        if (seat := sitting.seat_of(person)) not in sitting.deal.due:
            raise Refusal(RefusalCode.NOT_YOUR_TURN, "it is not your turn")  # in words that say nothing of whose it is
        return seat

    def move(self, person: int, move: str, now: float) -> None:
        self._ledger.move(seat := self.seat_due(person), move, by_person=True)
        self._offer.answered(seat, now)

    def come_back(self, person: int, now: float) -> None:
        """Someone who takes their seat back from a CPU gets a whole turn, once."""
        current = self._ledger.current
        was_away = current and person in current.accounts and person not in self._attendance.players(now)
        if current and was_away and (current.deal.over or (person in current.due_accounts and not self._came_back)):
            self.clock.start(now)
            self._came_back = True
        self._attendance.timed_out.discard(person)

    def make_allowance(self, now: float) -> None:
        """A save has failed. A rated hand mustn't go to a CPU because its player couldn't move, or couldn't get in."""
        if self._ledger.public and self._ledger.in_hand:
            self._attendance.expect_everyone(now)
            self._attendance.timed_out.difference_update(self._ledger.sitting.due_accounts)
            self.clock.start(now)

    def skip(self, person: int) -> None:
        """To the end of a deal that the one person at the table is out of."""
        sitting = self._ledger.sitting
        if sitting.deal.in_play(sitting.seat_of(person)):
            raise Refusal(RefusalCode.STILL_PLAYING, "you can skip to the end only once you are out")
        self.skipping = True

    def may_wait(self, person: int, now: float) -> bool:
        """Each player may lengthen each offer once, whether or not they can claim it."""
        unused = self._ledger.sitting.deal.sealed and person not in self._offer.lengthened_by
        return unused and person in self._attendance.players(now)

    def wait(self, person: int, now: float) -> None:
        if not self.may_wait(person, now):
            raise Refusal(RefusalCode.NO_WAITING, "each player may ask for longer once an offer")
        self._offer.lengthen(person)

    def count(self, person: int, now: float) -> None:
        seat, deal = self.seat_due(person), self._ledger.sitting.deal
        if deal.sealed and deal.view(seat).may_count:
            self._offer.count(seat, now)

    def shown_deadline(self, now: float) -> float:
        """The deadline that pages are shown: an offer's, or that of a clock which the host has set."""
        company, current = self._ledger.company, self._ledger.current
        if company and current and current.deal.sealed:
            return self._offer.ends(current.deal.due)
        return self._turn_ends(now) if company and current and company.clock else inf

    def step(self, now: float) -> float:
        """Take one step that needs no message, or say when one will be due."""
        sitting = self._ledger.current
        if sitting is None:
            return inf
        if sitting.deal.over:
            return self._excuse_the_idle(now)
        deserted = self._ledger.public and set(sitting.accounts).isdisjoint(self._attendance.here(now))
        if self.skipping or deserted:
            if (finished := self._cpus.play_out()) is None:
                return inf
            self._ledger.set_sitting(self._ledger.played_out(sitting, finished))
            return AGAIN
        deal, players = sitting.deal, self._attendance.players(now)
        if not deal.due:
            return self._advance(now)
        cpu = next((seat for seat in deal.due if sitting.accounts[seat] not in players), None)
        return self._hurry_people(now) if cpu is None else self._move_cpu(cpu, now)

    def _excuse_the_idle(self, now: float) -> float:
        """Someone who has walked away from a public table's result shouldn't be waited for, or dealt in."""
        if not (self._ledger.public and (players := self._attendance.players(now))):
            return inf
        if now < (at := self.clock.ends(RESULT_S, others_wait=True)):
            return at
        self._attendance.timed_out.update(players)
        return AGAIN

    def _advance(self, now: float) -> float:
        in_window = self._ledger.company and self._ledger.sitting.deal.sealed
        if now < (at := self._offer.ends(()) if in_window else self._pause.ends):
            return at
        self._ledger.advance()
        return AGAIN

    def _move_cpu(self, seat: int, now: float) -> float:
        """It thinks during the pause. A sealed answer shows nobody anything, so that is made at once."""
        if (move := self._cpus.move(seat)) is None:
            return inf
        if now < self._pause.ends and not self._ledger.sitting.deal.sealed:
            return self._pause.ends
        self._ledger.move(seat, move)
        return AGAIN

    def _hurry_people(self, now: float) -> float:
        sitting, deal = self._ledger.sitting, self._ledger.sitting.deal
        if not self._ledger.company:
            return inf
        if now < (at := self._offer.ends(deal.due) - _SAVING_S if deal.sealed else self._turn_ends(now)):
            return at
        if deal.sealed:
            self._ledger.move(deal.due[0], deal.view(deal.due[0]).default_move)
        else:
            self._attendance.timed_out.update(sitting.due_accounts)
        return AGAIN

    def _turn_ends(self, now: float) -> float:
        company, due = self._ledger.company, self._ledger.sitting.due_accounts
        if not company or set(due).isdisjoint(self._attendance.players(now)):
            return inf
        return self.clock.ends(company.clock, others_wait=len(self._attendance.here(now)) > 1)
