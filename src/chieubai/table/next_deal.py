"""When the next deal begins, and what becomes of the one before."""

from dataclasses import dataclass, replace
from math import inf

from chieubai.table.attendance import Attendance
from chieubai.table.cpus import Cpus
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.dealer import Dealer
from chieubai.table.hosting import Hosting
from chieubai.table.play import AGAIN
from chieubai.table.state import TableState
from chieubai.table.strangers import Strangers
from chieubai.table.vote import Vote


@dataclass
class NextDeal:
    _ledger: TableState
    _attendance: Attendance
    _hosting: Hosting
    _strangers: Strangers
    _vote: Vote
    _cpus: Cpus
    _dealer: Dealer

    def greet_owner(self, now: float) -> None:
        """At a table of one's own, there is always a deal to come to."""
        if self._ledger.mode == "daily":
            self._dealer.deal_for_the_day(now, asked=False)
        elif not self._ledger.current:
            self._dealer.deal(None)

    def ask(self, person: int, deal: int, now: float) -> None:
        """The host deals first. After that, this asks for a deal or agrees to one."""
        if self._ledger.current is None and deal == 0:
            self._hosting.require_host(person)
            self._deal(None, now)
            return
        self._ledger.require_current(deal)
        if self._ledger.mode == "daily":
            self._dealer.deal_for_the_day(now, asked=True)
            return
        self._vote.agree(person, now)
        if self._vote.carried(now):
            self.deal_again(now)

    def welcome_newcomers(self, now: float) -> bool:
        """At a public table, to sit down is to ask for a deal. Returns whether anyone just has."""
        ledger = self._ledger
        if not ledger.public or ledger.in_hand:
            return False
        known = [*ledger.current.accounts, *self._vote.agreed] if ledger.current else []
        waiting = [person for person in self._attendance.seated if person not in known]
        if waiting and ledger.current:
            self._vote.agree(waiting[0], now)
        elif waiting:
            self._deal(None, now)
        return bool(waiting)

    def deal_again(self, now: float) -> float:
        """A deal in hand is void if it may be and nobody has gone out. Otherwise it is played out and paid."""
        last = self._ledger.settled()
        if not last.deal.over:
            if last.deal.winner is None and self._vote.may_void(now):
                last = replace(last, void=True)
            elif finished := self._cpus.play_out():
                last = self._ledger.played_out(last, finished)
            else:
                return inf
        if not self._ledger.sitting.deal.over and self._ledger.ends_match(last):
            self._ledger.set_sitting(last)  # nobody should miss how it ends
            return AGAIN
        self._deal(last, now)
        return AGAIN

    def _deal(self, last: CurrentDeal | None, now: float) -> None:
        self._strangers.keep_apart(now)
        self._hosting.reseat(now)
        if self._ledger.public and not self._attendance.seated:  # whoever asked has gone
            self._vote.close()
        else:
            self._dealer.deal(last)
