"""This module makes the current deal's moves, for people and for CPUs, and keeps the timers that say when.

A deal asks for moves in one of three ways:

- A turn. One seat makes one move or several, all on one turn clock. When that runs out, a CPU takes the seat over.
- A sealed round in a game that shows who is ready. It is timed like a turn that several seats share, and it ends
  as soon as the last has moved.
- An offer, at which even who is due is secret. It stays open for its whole window, and a seat that says nothing makes
  its default move, unseen.
"""

from math import inf

from chieubai.core.deal import SPECTATOR
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table.attendance import Attendance
from chieubai.table.cpu_moves import CpuMoves
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.saved import OWNER
from chieubai.table.state import TableState
from chieubai.table.timers import AT_ONCE, PATIENCE_S, OfferWindow, Pause, TurnClock

_SAVING_S = 0.15
"""Default moves are made this long before an offer closes, so that the time to save them doesn't show."""


class TurnManager:
    """The TurnManager takes people's moves, makes CPUs' moves after a pause, and acts when a time limit runs out."""

    def __init__(self, state: TableState, attendance: Attendance, cpus: CpuMoves) -> None:
        self._state = state
        self._attendance = attendance
        self._cpus = cpus
        self._clock = TurnClock()
        self._pause = Pause()
        self._offer = OfferWindow()
        self._skipping = False
        self._clock_was_given_back = False
        self._timed_deal = state.current.number if state.started else 0
        self._timed_turn: int | None = None
        """With `_timed_deal`, what the timers were last started for. It is None on a table that was just loaded."""

    def update_timers(self, now: float) -> None:
        """Start the timers afresh, if the deal has taken a step that everyone can see since the last call."""
        if not self._state.started:
            return
        current, room = self._state.current, self._state.room
        deal, new_deal = current.deal, current.number != self._timed_deal
        if not new_deal and deal.turn == self._timed_turn:
            return
        events, mid_turn = deal.events(SPECTATOR), not deal.over and current.game.mid_turn(deal)
        if new_deal:
            self._skipping = False
            self._pause.count_from(len(events) if deal.turn else 0)  # a practice deal may have a past that isn't news
        self._pause.start(now, self._state.settings.pace, events, deal.turn == 0, mid_turn or self._owner_has_no_move())
        self._offer = OfferWindow(now, max(room.offer, current.game.answer_seconds) if room else 0)
        if new_deal or self._timed_turn is None or not mid_turn:
            self._clock_was_given_back = False
            self.restart_clock(now)
        self._timed_deal, self._timed_turn = current.number, deal.turn

    def _owner_has_no_move(self) -> bool:
        """Return whether a lone player has no part in this step, in a game with discards to claim.

        It follows from their own hand, and nobody else sees the pause, so a shorter one shows no CPU's claim.
        """
        state, current = self._state, self._state.current
        plays_alone = not state.room and state.mode != "guided"
        has_offers = current.game.sealed and not current.game.shows_ready
        return plays_alone and has_offers and OWNER not in current.due_accounts

    def restart_clock(self, now: float) -> None:
        self._clock.start(now)

    def recover_from_failure(self, now: float) -> None:
        """Drop what was under way, so that it doesn't happen long after people were told that it had failed."""
        self._cpus.forget_question()
        self._skipping = False

    # What people do.

    def require_due(self, person: int) -> int:
        """Return the person's seat, or refuse if it has no move to make now."""
        current = self._state.current
        if current.deal.over:
            raise Refusal(RefusalCode.DEAL_OVER, "the deal is over")
        if (seat := current.seat_of(person)) not in current.deal.due:
            raise Refusal(RefusalCode.NOT_YOUR_TURN, "it is not your turn")  # in words that say nothing of whose it is
        return seat

    def make_move(self, person: int, move: str, now: float) -> None:
        """Make a person's move. Only the referee judges whether it is allowed."""
        seat = self.require_due(person)
        self._state.make_move(seat, move, by_person=True)
        self._offer.note_answer(seat, now)

    def before_page_opens(self, person: int, now: float) -> None:
        """Give an arriving person their seat back. If they are the second person here, the patience limit starts."""
        room, connected = self._state.room, self._attendance.connected
        if room and not room.clock and len(connected) == 1 and person not in connected:
            self.restart_clock(now)  # until now, nobody was being kept waiting
        self.reclaim_seat(person, now)

    def reclaim_seat(self, person: int, now: float) -> None:
        """Give a person their seat back from the CPU, if it had it. Once in each turn, that restarts the clock."""
        if self._state.started:
            current = self._state.current
            was_away = person in current.accounts and person not in self._attendance.playing(now)
            if was_away and (current.deal.over or (person in current.due_accounts and not self._clock_was_given_back)):
                self._clock_was_given_back = True
                self.restart_clock(now)
        self._attendance.clear_timed_out([person])

    def skip_to_end(self, person: int, deal: int) -> None:
        """Have CPUs finish the deal with no pauses, once the one person at the table is out of it."""
        if self._state.room:
            raise Refusal(RefusalCode.STILL_PLAYING, "a shared table's deals are played to their end")
        self._state.require_current(deal)
        current = self._state.current
        if current.deal.in_play(current.seat_of(person)):
            raise Refusal(RefusalCode.STILL_PLAYING, "you can skip to the end only once you are out")
        self._skipping = True

    def end_pause(self, deal: int, turn: int, now: float) -> None:
        """End the pause that follows that turn, if it is still going on. Only someone who plays alone may."""
        if self._state.room:
            raise Refusal(RefusalCode.BAD_MESSAGE, "a shared table's pauses are everyone's")
        if (deal, turn) == (self._timed_deal, self._timed_turn):
            self._pause.end(now)

    def may_extend_offer(self, person: int, now: float) -> bool:
        """Return whether the person may ask for longer. Each player may once an offer, even one who can't claim."""
        unused = self._state.current.offer_open and person not in self._offer.extended_by
        return unused and person in self._attendance.playing(now)

    def extend_offer(self, person: int, now: float) -> None:
        """Keep the open offer open for one more window, or refuse."""
        if not self.may_extend_offer(person, now):
            raise Refusal(RefusalCode.NO_WAITING, "each player may ask for longer once an offer")
        self._offer.extend(person)

    def give_counting_time(self, person: int, now: float) -> None:
        """Hold the open offer while the person adds up their hand, if their view says that they may."""
        seat, current = self.require_due(person), self._state.current
        if current.offer_open and current.deal.view(seat).may_count:
            self._offer.hold_for_counting(seat, now)

    def shown_deadline(self, now: float) -> float:
        """Return the deadline that pages count down to: an open offer's, or the turn's if the table has a clock."""
        room = self._state.room
        if not (room and self._state.started):
            return inf
        if self._state.current.offer_open:
            return self._offer.ends(self._state.current.deal.due)
        return self._turn_ends(now) if room.clock else inf

    # What happens by itself.

    def step(self, now: float) -> float:
        """Take one step that needs no message from a page, if one is due. Return when to step again."""
        if not self._state.started:
            return inf
        current = self._state.current
        if current.deal.over:
            return self._step_at_result(now)
        if self._should_play_out(now):
            if (finished := self.played_out(current)) is None:
                return inf
            self.jump_to_end(finished)
            return AT_ONCE
        if not current.deal.due:
            return self._advance(now)
        playing = self._attendance.playing(now)
        cpu_seat = next((seat for seat in current.deal.due if current.accounts[seat] not in playing), None)
        return self._enforce_time_limit(now) if cpu_seat is None else self._move_cpu(cpu_seat, now)

    def played_out(self, current: CurrentDeal) -> CurrentDeal | None:
        """Return a copy of the current deal that CPUs have finished, or None while they are still playing it."""
        if (finished := self._cpus.play_out()) is None:
            return None
        return current.after_cpu_moves(self._state.people, finished, current.moves_made)

    def jump_to_end(self, finished: CurrentDeal) -> None:
        """Put a finished copy of the current deal in its place."""
        self._state.finish_deal(finished)

    def _advance(self, now: float) -> float:
        """Take the deal's next step that needs no move, once the pause or the offer's window has ended."""
        in_window = self._state.room and self._state.current.offer_open
        if now < (at := self._offer_closes_at(now) if in_window else self._pause.ends):
            return at
        self._state.advance()
        return AT_ONCE

    def _move_cpu(self, seat: int, now: float) -> float:
        """Let a CPU think during the pause, and move when it ends. Nobody sees an answer to an offer, so none waits."""
        if (move := self._cpus.move_for(seat)) is None:
            return inf
        if now < self._pause.ends and not self._state.current.offer_open:
            return self._pause.ends
        self._state.make_move(seat, move)
        return AT_ONCE

    def _enforce_time_limit(self, now: float) -> float:
        current, deal = self._state.current, self._state.current.deal
        if not self._state.room:
            return inf
        if now < (at := self._default_moves_at(now) if current.offer_open else self._times_out_at(now)):
            return at
        if current.offer_open:
            self._state.make_move(deal.due[0], deal.view(deal.due[0]).default_move)
        else:
            self._attendance.mark_timed_out(current.due_accounts)
        return AT_ONCE

    def _turn_ends(self, now: float) -> float:
        room, current = self._state.room, self._state.current
        if not room or set(current.due_accounts).isdisjoint(self._attendance.playing(now)):
            return inf
        others_wait = len(self._attendance.present(now)) > 1
        seconds = room.clock or (PATIENCE_S if others_wait else inf)
        return self._clock.ends(max(seconds, current.game.answer_seconds if current.deal.sealed else 0))

    # A phone's table answers these differently.

    def note_caught_up(self, person: int, now: float) -> None:
        """Note that all which this person sent before their clock ran out has arrived. A server doesn't wait for it."""

    def _default_moves_at(self, now: float) -> float:
        return self._offer.ends(self._state.current.deal.due) - _SAVING_S

    def _offer_closes_at(self, now: float) -> float:
        return self._offer.ends(())

    def _times_out_at(self, now: float) -> float:
        return self._turn_ends(now)

    # A public table answers these differently.

    def _should_play_out(self, now: float) -> bool:
        return self._skipping

    def _step_at_result(self, now: float) -> float:
        return inf
