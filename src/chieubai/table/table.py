"""The table as a function: a command and the time go in, and effects come out.

Pages are told only what has been saved. A command that changes anything gives `Save` and nothing else, and the news
follows in answer to `Saved`.
"""

from math import inf
from random import Random

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.table import messages
from chieubai.table.attendance import Attendance
from chieubai.table.commands import Answer, Arrive, Blocked, Command, Failed, Leave, Receive, Recheck, Refresh, Saved
from chieubai.table.cpus import Cpus
from chieubai.table.dealer import Dealer
from chieubai.table.effects import Advise, Close, Effect, Save, ShowScores, Tell, Wake
from chieubai.table.hosting import Hosting
from chieubai.table.next_deal import NextDeal
from chieubai.table.pages import OpenPage, Pages
from chieubai.table.play import AGAIN, Play
from chieubai.table.replies import Refused, Reply, Said
from chieubai.table.saved import Aid, SavedTable
from chieubai.table.state import TableState
from chieubai.table.strangers import Strangers
from chieubai.table.vote import Vote

RETRY_S = 2


class Table:
    def __init__(self, kits: Kits, saved: SavedTable, chance: Random, now: float) -> None:
        """Times are in seconds since 1970, and never go back."""
        self._effects: list[Effect] = []
        self._after_saving: list[Effect] = []
        self._ledger = ledger = TableState(kits, saved, now)
        self._attendance = attendance = Attendance(ledger, now)
        self._hosting = Hosting(ledger, attendance)
        self._strangers = Strangers(ledger, attendance)
        self._vote = Vote(ledger, attendance)
        self._dealer = Dealer(ledger, chance)
        self._cpus = Cpus(ledger, chance, self._effects.append)
        self._play = Play(ledger, attendance, self._cpus)
        self._next_deal = NextDeal(
            ledger, attendance, self._hosting, self._strangers, self._vote, self._cpus, self._dealer
        )
        self._pages = Pages(ledger, attendance, self._vote, self._play, self._strangers)
        self._cause: Arrive | Receive | None = None
        """The page's command that is being obeyed or saved. Other failures are the whole table's."""
        self._retry_at = -inf
        self._moment = saved.deal.number if saved.deal else 0, -1
        """The deal and turn that the timers were started for."""

    @property
    def game(self) -> str:
        return self._ledger.saved.game

    @property
    def open(self) -> bool:
        """Whether it is in the list, and so must go on running with no page."""
        return self._ledger.opening is not None

    def handle(self, command: Command, now: float) -> list[Effect]:
        """The last effect is always `Save` or `Wake`. If this raises, send `Failed`."""
        if isinstance(command, Failed) and self._ledger.staged and not self._ledger.changed:
            self._ledger.keep_notes()
            last = self._run(now)
        elif isinstance(command, Failed):
            self._give_up(command.reason, now)
            last = Wake(max(now, self._retry_at))
        else:
            try:
                self._obey(command, now)
            except Refusal as refusal:
                self._refuse(refusal, now)
            last = self._run(now)
        effects = [*self._effects, last]
        self._effects.clear()
        return effects

    def _obey(self, command: Command, now: float) -> None:
        match command:
            case Arrive():
                self._cause = command
                self._arrive(command, now)
            case Receive(page, message) if page in self._pages:
                self._cause, self._retry_at = command, -inf
                self._receive(page, message, now)
            case Leave(page, silent_for):
                self._drop(page, now - silent_for)
            case Answer(question, result):
                self._cpus.answered(question, result)
            case Blocked(player, other):
                self._strangers.block(player, other)
            case Refresh(profiles):
                self._strangers.learn(profiles)
                self._hosting.follow_public_names(profiles)
            case Recheck():
                self._ledger.force_save()
            case Saved():
                self._ledger.commit()

    def _run(self, now: float) -> Save | Wake:
        """Tell what has happened and take the next step, until something must be saved or waited for."""
        while not self._ledger.staged:
            self._cause = None
            self._start_timers(now)
            self._tell(now)
            if (wake := self._step(now)) != AGAIN:
                return Wake(wake)
        self._strangers.note_opening(now)
        return Save(self._ledger.change())

    def _give_up(self, reason: Refusal, now: float) -> None:
        """What people asked for is dropped, so that it doesn't happen long after they were told that it hadn't."""
        self._refuse(reason, now)
        self._cpus.forget()
        self._play.skipping = False
        self._play.make_allowance(now)
        if self._vote.carried(now):
            self._vote.close()

    def _refuse(self, refusal: Refusal, now: float) -> None:
        cause, self._cause = self._cause, None
        self._after_saving.clear()
        if self._ledger.staged:
            self._ledger.roll_back()
        if cause is None:
            self._retry_at = now + RETRY_S
            self._tell_all(Refused.of(refusal))
        elif isinstance(cause, Arrive):
            self._shut_out(cause.page, refusal, now)
        else:
            self._effects.append(Tell(cause.page, Refused.of(refusal)))
            if refusal.code == "stale":
                self._pages[cause.page].state = None

    # What pages ask for.

    def _arrive(self, command: Arrive, now: float) -> None:
        self._strangers.meet(command, now)
        person, company = self._hosting.admit(command), self._ledger.company
        if company and not company.clock and len(others := self._attendance.connected) == 1 and person not in others:
            self._play.clock.start(now)  # until now, nobody was being kept waiting
        self._play.come_back(person, now)
        self._attendance.arrive(person)
        self._pages[command.page] = OpenPage(person, command.bot)
        if company:
            self._ledger.note_present(self._attendance.connected, now)
        else:
            self._next_deal.greet_owner(now)

    def _receive(self, page: int, message: messages.Message, now: float) -> None:
        person, ledger = self._pages[page].person, self._ledger
        match message:
            case messages.Move(deal, turn, move):
                self._play.come_back(person, now)
                ledger.require_current(deal, turn)
                self._play.move(person, move, now)
            case messages.Hint() | messages.Check():
                self._advise(page, message)
            case messages.NewDeal(deal):
                self._play.come_back(person, now)
                self._next_deal.ask(person, deal, now)
            case messages.Skip(deal):
                if ledger.company:
                    raise Refusal(RefusalCode.STILL_PLAYING, "a shared table's deals are played to their end")
                ledger.require_current(deal)
                self._play.skip(person)
            case messages.ChangeSettings():
                self._change_settings(page, message, now)
            case messages.SetUp():
                self._dealer.set_up(message)
            case messages.TakeBack(deal):
                self._dealer.take_back(deal)
            case _:
                self._receive_in_company(page, message, now)

    def _receive_in_company(self, page: int, message: messages.Message, now: float) -> None:
        person, ledger, current = self._pages[page].person, self._ledger, self._ledger.current
        company = self._hosting.require_company()
        match message:
            case messages.Wait(deal, turn) | messages.Count(deal, turn):
                ledger.require_current(deal, turn)
                (self._play.wait if isinstance(message, messages.Wait) else self._play.count)(person, now)
            case messages.Decline():
                if self._vote.decline(person):
                    self._tell_all(Said(person, "play_on"))
            case messages.Back():
                self._play.come_back(person, now)
            case messages.Seat(other, seat):
                self._hosting.seat(person, other, seat)
            case messages.Remove(other):
                self._hosting.remove(person, other)
            case messages.Block(other):
                self._effects.append(self._strangers.ask_to_block(company, person, other))
            case messages.Say(phrase):
                self._tell_all(Said(person, phrase))
            case messages.Scores():  # of the deals that everyone has seen end
                self._effects.append(ShowScores(page, current.number + current.deal.over if current else 0))
            case _:
                raise Refusal(RefusalCode.BAD_MESSAGE, "this connection is at a table already")

    def _advise(self, page: int, request: messages.Hint | messages.Check) -> None:
        ledger = self._ledger
        if ledger.company and not ledger.company.hints:
            raise Refusal(RefusalCode.NO_HINTS, "hints are off at this table")
        ledger.require_current(request.deal, request.turn)
        seat, sitting = self._play.seat_due(self._pages[page].person), ledger.sitting
        ledger.note_aid(
            Aid(seat, sitting.deal.moves_by(seat), "hint" if isinstance(request, messages.Hint) else "tutor")
        )
        self._after_saving.append(
            Advise(page, request, sitting.game.name, sitting.deal.view(seat), ledger.mode == "guided")
        )

    def _change_settings(self, page: int, message: messages.ChangeSettings, now: float) -> None:
        company, person = self._ledger.company, self._pages[page].person
        if company and message.listed:
            self._strangers.require_may_list(company, person)
        self._hosting.change_settings(person, message, now)
        if company is None:
            self._pages[page].state = None  # an answer is due even if nothing changed
        elif message.clock not in (None, company.clock):
            self._play.clock.start(now)

    # What happens by itself.

    def _start_timers(self, now: float) -> None:
        if (sitting := self._ledger.current) and (moment := (sitting.number, sitting.deal.turn)) != self._moment:
            new_deal, self._moment = sitting.number != self._moment[0], moment
            self._play.begin_turn(now, new_deal)
            if new_deal or sitting.deal.over:
                self._vote.close()  # it was about a deal that is no longer in hand

    def _step(self, now: float) -> float:
        """Take one step, or say when one will be due."""
        if not (self._pages or self.open):
            return inf
        if now < self._retry_at:
            return self._retry_at
        self._strangers.free_seats(now)
        self._hosting.pass_host(now)
        self._strangers.note_opening(now)
        next_note = self._ledger.note_present(self._attendance.connected, now) if self._ledger.company else inf
        if self._ledger.staged or self._next_deal.welcome_newcomers(now):
            return AGAIN
        if self._vote.carried(now):
            return self._next_deal.deal_again(now)
        if now >= self._vote.ends:
            self._vote.close()
            return AGAIN
        return min(self._play.step(now), self._vote.ends, self._attendance.next_drop(now), next_note)

    # Telling.

    def _tell(self, now: float) -> None:
        for person in self._ledger.company.people if self._ledger.company else ():
            if person.gone and self._attendance.pages_of(person.id):
                for number in [number for number, page in self._pages.items() if page.person == person.id]:
                    self._shut_out(number, Refusal(RefusalCode(person.gone), "you are no longer at this table"), now)
        self._effects.extend([*self._pages.news(now), *self._after_saving])
        self._after_saving.clear()

    def _tell_all(self, reply: Reply) -> None:
        self._effects.extend(Tell(page, reply) for page in self._pages)

    def _shut_out(self, page: int, refusal: Refusal, now: float) -> None:
        self._effects.extend([Tell(page, Refused.of(refusal)), Close(page)])
        self._drop(page, now)

    def _drop(self, number: int, at: float) -> None:
        if page := self._pages.pop(number, None):
            self._attendance.leave(page.person, at)
