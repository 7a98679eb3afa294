"""This module decides when the next deal begins, and what becomes of the one before it."""

from dataclasses import dataclass, replace
from math import inf

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.dealer import Dealer
from chieubai.table.new_deal_vote import NewDealVote
from chieubai.table.seating import Seating
from chieubai.table.state import TableState
from chieubai.table.timers import AT_ONCE
from chieubai.table.turns import TurnManager


@dataclass
class NextDeal:
    """NextDeal acts on requests for a deal: it ends the current one, has people reseated, and calls the dealer."""

    _state: TableState
    _attendance: Attendance
    _seating: Seating
    _vote: NewDealVote
    _turns: TurnManager
    _dealer: Dealer

    def deal_for_owner(self, now: float) -> None:
        """Make sure that a table of one's own has a deal for its owner to come to."""
        if self._state.mode == "daily":
            self._dealer.deal_daily(now, asked=False)
        elif not self._state.started:
            self._dealer.deal(None)

    def ask(self, person: int, deal: int, now: float) -> None:
        """Act on a press of New deal. The host's first press deals, and each later press is a vote."""
        if not self._state.started and deal == 0:
            self._seating.require_host(person)
            self._seat_and_deal(None, now)
            return
        self._state.require_current(deal)
        if self._state.mode == "daily":
            self._dealer.deal_daily(now, asked=True)
            return
        if self._state.mode == "past_daily":
            raise Refusal(RefusalCode.ONE_A_DAY, "each day has one deal")
        self._vote.agree(person, now)
        if self._vote.carried(now):
            self._deal_again(now)

    def step(self, now: float) -> float | None:
        """Act on a vote that is carried or out of time, and return when to step again. None means that play goes on."""
        if self._vote.carried(now):
            return self._deal_again(now)
        if now >= self._vote.ends:
            self._vote.close()
            return AT_ONCE
        return None

    def recover_from_failure(self, now: float) -> None:
        """Drop a carried vote, so that its deal doesn't begin long after people were told that it hadn't."""
        if self._vote.carried(now):
            self._vote.close()

    def _deal_again(self, now: float) -> float:
        """Void the current deal or have CPUs play it out, and then begin the next. Return when to step again."""
        last = self._state.current_unpaused()
        if not last.deal.over:
            if self._vote.may_void(last.deal, now):
                last = replace(last, void=True)
            elif finished := self._turns.played_out(last):
                last = finished
            else:
                return inf
        if self._state.deal_in_progress and self._state.ends_match(last):
            self._turns.jump_to_end(last)  # nobody should miss how the match ends
        else:
            self._seat_and_deal(last, now)
        return AT_ONCE

    def _seat_and_deal(self, last: CurrentDeal | None, now: float) -> None:
        self._seating.prepare_for_deal(now)
        self._dealer.deal(last)
