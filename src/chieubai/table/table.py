"""This module is the table as a function: a command and the time go in, and effects come out.

Pages are told only what has been saved. A command that changes anything gives `SaveChange` and nothing else, and the
replies follow in answer to `SaveSucceeded`.
"""

from math import inf
from random import Random

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.table import messages
from chieubai.table.attendance import Attendance
from chieubai.table.bans_and_blocks import BansAndBlocks, block_effect
from chieubai.table.change_settings import change_settings
from chieubai.table.chat import chat_line
from chieubai.table.commands import (
    BlockSaved,
    CheckStoredVersion,
    Command,
    CpuAnswered,
    MessageReceived,
    OperationFailed,
    PageConnected,
    PageDisconnected,
    ProfilesChanged,
    SaveSucceeded,
)
from chieubai.table.cpu_moves import CpuMoves
from chieubai.table.dealer import Dealer
from chieubai.table.effects import ClosePage, Effect, SaveChange, SendAdvice, SendReply, SendScoreboard, SetTimer
from chieubai.table.new_deal_vote import NewDealVote
from chieubai.table.next_deal import NextDeal
from chieubai.table.open_pages import OpenPages
from chieubai.table.phone_table import PhoneSeating, PhoneTurnManager
from chieubai.table.public_table import PublicNextDeal, PublicSeating, PublicTableVoting, PublicTurnManager
from chieubai.table.replies import PhraseSaid, Refused, Reply
from chieubai.table.room import Room
from chieubai.table.saved import AssistedMove, SavedTable
from chieubai.table.seating import Seating
from chieubai.table.state import TableState
from chieubai.table.timers import AT_ONCE
from chieubai.table.turns import TurnManager

RETRY_S = 2
"""How long the table waits, after a step of its own has failed, before it tries again."""


class Table:
    """A Table hands each command to the part that owns it, and then has the result saved and sent to the pages."""

    def __init__(self, plugins: GamePlugins, saved: SavedTable, chance: Random, now: float) -> None:
        """Load a saved table. All times are in seconds since 1970, and must never go back."""
        self._effects: list[Effect] = []
        self._after_saving: list[Effect] = []
        self._cause: PageConnected | MessageReceived | None = None
        """The page's command that is being handled or saved. With none, a failure is the whole table's."""
        self._retry_at = -inf

        self._state = state = TableState(plugins, saved, now)
        public = state.room is not None and state.room.public
        on_phone = state.room is not None and state.room.on_phone
        self._attendance = attendance = Attendance(state, now)
        self._blocks = BansAndBlocks(state, attendance)
        self._dealer = Dealer(state, chance)
        self._cpus = CpuMoves(state, chance, self._effects.append)
        self._seating = (PublicSeating if public else PhoneSeating if on_phone else Seating)(
            state, attendance, self._blocks
        )
        self._vote = (PublicTableVoting if public else NewDealVote)(state, attendance)
        self._turns = (PublicTurnManager if public else PhoneTurnManager if on_phone else TurnManager)(
            state, attendance, self._cpus
        )
        self._next_deal = (PublicNextDeal if public else NextDeal)(
            state, attendance, self._seating, self._vote, self._turns, self._dealer
        )
        self._pages = OpenPages(state, attendance, self._vote, self._turns, self._blocks)

    @property
    def game(self) -> str:
        """The name of the latest deal's game."""
        return self._state.saved.game

    @property
    def is_listed(self) -> bool:
        """Whether the table is listed in the lobby, and so must go on running with no page."""
        return self._state.listing is not None

    def handle(self, command: Command, now: float) -> list[Effect]:
        """Act on a command, and return the effects.

        The last effect is always `SaveChange` or `SetTimer`. If this raises, send `OperationFailed`.
        """
        if isinstance(command, OperationFailed) and self._state.staged and not self._state.changed:
            self._state.postpone_notes()
            last = self._run(now)
        elif isinstance(command, OperationFailed):
            self._refuse(command.reason, now)
            self._turns.recover_from_failure(now)
            self._next_deal.recover_from_failure(now)
            last = SetTimer(max(now, self._retry_at))
        else:
            try:
                self._dispatch(command, now)
            except Refusal as refusal:
                self._refuse(refusal, now)
            last = self._run(now)
        effects = [*self._effects, last]
        self._effects.clear()
        return effects

    def _dispatch(self, command: Command, now: float) -> None:
        match command:
            case PageConnected():
                self._cause = command
                self._admit(command, now)
            case MessageReceived(page, message) if page in self._pages:
                self._cause, self._retry_at = command, -inf
                self._receive(page, message, now)
            case PageDisconnected(page, silent_for):
                self._pages.remove(page, now - silent_for)
            case CpuAnswered(question, result):
                self._cpus.take_answer(question, result)
            case BlockSaved(player, other):
                self._blocks.add_block(player, other)
            case ProfilesChanged(profiles):
                self._blocks.update(profiles)
                self._seating.follow_public_names(profiles)
            case CheckStoredVersion():
                self._state.force_save()
            case SaveSucceeded():
                self._state.commit()

    def _run(self, now: float) -> SaveChange | SetTimer:
        """Update the pages and take the next step, again and again, until something must be saved or waited for."""
        while not self._state.staged:
            self._cause = None
            self._turns.update_timers(now)
            self._vote.close_if_outdated()
            self._update_pages(now)
            if (wake := self._step(now)) != AT_ONCE:
                return SetTimer(wake)
        self._state.note_listing(self._seating.lobby_listing(now))
        return SaveChange(self._state.begin_save())

    def _step(self, now: float) -> float:
        """Take one step that needs no command, if one is due. Return when to step again."""
        state = self._state
        if not (self._pages.numbers or self.is_listed):
            return inf
        if now < self._retry_at:
            return self._retry_at
        self._seating.follow_attendance(now)
        state.note_listing(self._seating.lobby_listing(now))
        next_note = state.note_present(self._attendance.connected, now) if state.room else inf
        if state.staged:
            return AT_ONCE
        if (wake := self._next_deal.step(now)) is not None:
            return wake
        next_absence = min(self._attendance.next_grace_expiry(now), self._seating.next_host_change(now))
        return min(self._turns.step(now), self._vote.ends, next_absence, next_note)

    def _refuse(self, refusal: Refusal, now: float) -> None:
        """Undo what is staged, and tell the page that caused it. If no page did, tell them all and retry later."""
        cause, self._cause = self._cause, None
        self._after_saving.clear()
        if self._state.staged:
            self._state.roll_back()
        if cause is None:
            self._retry_at = now + RETRY_S
            self._broadcast(Refused.of(refusal))
        elif isinstance(cause, PageConnected):
            self._close_page(cause.page, refusal, now)
        else:
            self._effects.append(SendReply(cause.page, Refused.of(refusal)))
            if refusal.code == RefusalCode.STALE:
                self._pages.resend_state(cause.page)

    # What pages ask for.

    def _admit(self, arrival: PageConnected, now: float) -> None:
        person = self._seating.admit(arrival, now)
        self._turns.before_page_opens(person, now)
        self._pages.add(arrival, person)
        if self._state.room:
            self._state.note_present(self._attendance.connected, now)
        else:
            self._next_deal.deal_for_owner(now)

    def _receive(self, page: int, message: messages.Message, now: float) -> None:
        person, state = self._pages.person_at(page), self._state
        match message:
            case messages.MakeMove(deal, turn, move):
                self._turns.reclaim_seat(person, now)
                state.require_current(deal, turn)
                self._turns.make_move(person, move, now)
            case messages.AskForHint() | messages.CheckMove():
                self._advise(page, message)
            case messages.AskForNewDeal(deal):
                self._turns.reclaim_seat(person, now)
                self._next_deal.ask(person, deal, now)
            case messages.SkipToEnd(deal):
                self._turns.skip_to_end(person, deal)
            case messages.EndPause(deal, turn):
                self._turns.end_pause(deal, turn, now)
            case messages.ChangeSettings():
                self._change_settings(page, message, now)
            case messages.SetUpPractice() | messages.SetUpPastDaily() | messages.TakeBackMove():
                self._set_up_position(message, now)
            case _:
                self._receive_at_shared_table(page, message, now)

    def _set_up_position(self, message: messages.Message, now: float) -> None:
        match message:
            case messages.SetUpPractice():
                self._dealer.set_up_practice(message)
            case messages.TakeBackMove(deal):
                self._dealer.take_back(deal)
            case messages.SetUpPastDaily(day):
                self._dealer.deal_past_daily(day, now)

    def _receive_at_shared_table(self, page: int, message: messages.Message, now: float) -> None:
        person, state = self._pages.person_at(page), self._state
        room = state.require_room()
        match message:
            case messages.ExtendOffer(deal, turn):
                state.require_current(deal, turn)
                self._turns.extend_offer(person, now)
            case messages.AskForCountingTime(deal, turn):
                state.require_current(deal, turn)
                self._turns.give_counting_time(person, now)
            case messages.DeclineNewDeal():
                self._decline_new_deal(person)
            case messages.ReclaimSeat():
                self._turns.reclaim_seat(person, now)
            case messages.CaughtUp():
                self._turns.note_caught_up(person, now)
            case messages.AskForScoreboard():  # of the deals that everyone has seen end
                before = state.current.number + state.current.deal.over if state.started else 0
                self._effects.append(SendScoreboard(page, before))
            case _:
                self._receive_about_people(room, person, message)

    def _receive_about_people(self, room: Room, person: int, message: messages.Message) -> None:
        match message:
            case messages.HandOverSeat(other, to):
                self._seating.hand_over(person, other, to)
            case messages.RenewLink():
                self._seating.renew_link(person)
            case messages.ChangeSeat(other, seat):
                self._seating.change_seat(person, other, seat)
            case messages.RemovePerson(other):
                self._seating.remove(person, other)
            case messages.BlockPerson(other):
                self._effects.append(block_effect(room, person, other))
            case messages.ChooseFace(face):
                self._seating.choose_face(person, face)
            case messages.SayPhrase(phrase):
                self._broadcast(PhraseSaid(person, phrase))
            case messages.SendChat(text):
                self._broadcast(chat_line(room, person, text))
            case _:
                raise Refusal(RefusalCode.BAD_MESSAGE, "this connection is at a table already")

    def _decline_new_deal(self, person: int) -> None:
        if self._vote.decline(person):
            self._broadcast(PhraseSaid(person, "play_on"))

    def _advise(self, page: int, request: messages.AskForHint | messages.CheckMove) -> None:
        """Note that the seat has had help, and have the advice sent once the note has been saved."""
        state = self._state
        if state.room and not state.room.hints:
            raise Refusal(RefusalCode.NO_HINTS, "hints are off at this table")
        state.require_current(request.deal, request.turn)
        seat, game, deal = self._turns.require_due(self._pages.person_at(page)), state.current.game, state.current.deal
        state.note_aid(
            AssistedMove(seat, deal.moves_by(seat), "hint" if isinstance(request, messages.AskForHint) else "tutor")
        )
        self._after_saving.append(SendAdvice(page, request, game.name, deal.view(seat), state.mode == "guided"))

    def _change_settings(self, page: int, message: messages.ChangeSettings, now: float) -> None:
        room, person = self._state.room, self._pages.person_at(page)
        if room and message.listed:
            self._blocks.require_may_list(room, person)
        change_settings(self._state, self._seating, person, message, now)
        if room is None:
            self._pages.resend_state(page)  # the page waits for an answer, even if nothing changed
        elif message.clock not in (None, room.clock):
            self._turns.restart_clock(now)

    # What pages are sent.

    def _update_pages(self, now: float) -> None:
        """Close the pages of those who are no longer members, and bring the others up to date."""
        room = self._state.room
        if room and room.on_phone:
            self._close_handed_over_pages(room, now)
        for person in room.people if room else ():
            if person.gone and self._attendance.page_count(person.id):
                refusal = Refusal(RefusalCode(person.gone), "you are no longer at this table")
                for page in self._pages.numbers:
                    if self._pages.person_at(page) == person.id:
                        self._close_page(page, refusal, now)
        self._effects.extend([*self._pages.updates(now), *self._after_saving])
        self._after_saving.clear()

    def _close_handed_over_pages(self, room: Room, now: float) -> None:
        """Close the pages of both browsers after a handover. The new one's reconnect, and so take the seat."""
        for page in self._pages.numbers:
            person = room.find(self._pages.player_at(page))
            if not person or person.id == self._pages.person_at(page):
                continue
            if person.gone:
                self._close_page(page, Refusal(RefusalCode.HANDED_OVER, "your seat is now another browser's"), now)
            else:
                self._effects.append(ClosePage(page))
                self._pages.remove(page, now)

    def _broadcast(self, reply: Reply) -> None:
        self._effects.extend(SendReply(page, reply) for page in self._pages.numbers)

    def _close_page(self, page: int, refusal: Refusal, now: float) -> None:
        self._effects.extend([SendReply(page, Refused.of(refusal)), ClosePage(page)])
        self._pages.remove(page, now)
