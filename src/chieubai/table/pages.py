"""The open pages, and what each must be told to be up to date. A page is never sent what it has already."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import inf

from msgspec import UNSET
from msgspec.structs import replace

from chieubai.core.deal import SPECTATOR, open_hands
from chieubai.core.links import pack
from chieubai.table.attendance import Attendance
from chieubai.table.current_deal import CurrentDeal
from chieubai.table.effects import Tell
from chieubai.table.play import Play
from chieubai.table.replies import (
    PROTOCOL,
    CompanyState,
    MatchScore,
    MatchState,
    Member,
    SharedSettings,
    State,
    TimeLeft,
)
from chieubai.table.room import Room
from chieubai.table.state import TableState
from chieubai.table.strangers import Strangers
from chieubai.table.vote import Vote


@dataclass
class OpenPage:
    """Whose page it is, and the last of each kind of reply that it was sent."""

    person: int
    bot: bool = False
    state: State | None = None
    company: CompanyState | None = None
    clock: object = None
    deal: int = 0
    events: int = 0
    """How many of that deal's events it has."""

    def is_behind(self, sitting: CurrentDeal) -> bool:
        """Where nothing has changed that all can see."""
        return self.state is None or (
            sitting.deal.sealed and self.state.moved != sitting.deal.moves_by(self.state.seat)
        )


class Pages(dict[int, OpenPage]):
    def __init__(
        self, ledger: TableState, attendance: Attendance, vote: Vote, play: Play, strangers: Strangers
    ) -> None:
        self._ledger = ledger
        self._attendance = attendance
        self._vote = vote
        self._play = play
        self._strangers = strangers
        self._told_changes = -1
        self._company_facts: object = None

    def news(self, now: float) -> Iterator[Tell]:
        ledger = self._ledger
        if ledger.company:
            yield from self._company_news(ledger.company, now)
        if ledger.current:
            changed, self._told_changes = ledger.changes != self._told_changes, ledger.changes
            if behind := {number: page for number, page in self.items() if changed or page.is_behind(ledger.current)}:
                yield from self._state_news(ledger.current, behind)
            ledger.cut_short = None
            yield from self._clock_news(ledger.current, now)

    def _state_news(self, sitting: CurrentDeal, pages: dict[int, OpenPage]) -> Iterator[Tell]:
        ledger, deal, purses = self._ledger, sitting.deal, sitting.purses
        names = ledger.names(sitting)
        public = State(
            protocol=PROTOCOL,
            game=sitting.game.name,
            mode=ledger.mode,
            settings=ledger.settings,
            deal=sitting.number,
            turn=deal.turn,
            rules=deal.rules.text,
            names=[names.get(seat) for seat in range(deal.seats)],
            purses=[purses[account] for account in sitting.accounts],
            refilled=[sitting.seat_of(account) for account in sitting.refills],
            sealed=deal.sealed,
            over=deal.over,
            winner=deal.winner,
            token=pack(ledger.saved.deal.record) if deal.over and ledger.saved.deal else None,
            seat=SPECTATOR,
            in_play=False,
            moved=0,
            scene={},
            match=self._match_state(sitting),
            hands=open_hands(deal) if ledger.mode == "practice" else UNSET,
        )
        for number, page in pages.items():
            seat = sitting.seat_of(page.person)
            in_play = seat != SPECTATOR and deal.in_play(seat)
            state = replace(
                public, seat=seat, in_play=in_play, moved=deal.moves_by(seat), scene=deal.view(seat).scene()
            )
            if page.bot and seat in deal.due:
                state.request = deal.view(seat).request()
            if state != page.state:  # even an unchanged state would tell of another seat's secret answer
                events, first = deal.events(seat), page.events if page.deal == sitting.number else 0
                page.state, page.deal, page.events = state, sitting.number, len(events)
                yield Tell(number, replace(state, first_event=first, events=events[first:], previous=ledger.cut_short))

    def _match_state(self, sitting: CurrentDeal) -> MatchState | None:
        if (before := self._ledger.shown_match) is None:
            return None
        match = before.including(sitting.number, sitting.deal, sitting.accounts)
        names = {person.id: person.shown_name for person in company.people} if (company := self._ledger.company) else {}
        seats = {account: seat for seat, account in enumerate(sitting.accounts)}
        deal = match.played + (match.counts(sitting.number) and not sitting.deal.over)
        totals = dict.fromkeys(seats if match.counts(sitting.number) else (), 0) | match.coins
        scores = [MatchScore(it, names.get(it), seats.get(it), coins) for it, coins in sorted(totals.items())]
        over = self._ledger.ends_match(sitting)
        deals = max(match.length, before.played + 1)
        return MatchState(match.length, deal, over, sorted(scores, key=lambda score: -score.coins), deals)

    def _company_news(self, company: Room, now: float) -> Iterator[Tell]:
        ledger, sitting, settings = self._ledger, self._ledger.current, self._ledger.settings
        aways = [person.gone or self._attendance.why_away(person.id, now) for person in company.people]
        progress = sitting and (sitting.number, sitting.deal.over, sitting.deal.winner)
        length = ledger.shown_match.length if ledger.shown_match else 0
        facts = company, settings, length, aways, self._vote.agreed, progress, list(self), self._strangers.changes
        if facts == self._company_facts:  # most moves change none of them
            return
        self._company_facts = facts
        seats = {account: seat for seat, account in enumerate(sitting.accounts)} if sitting else {}
        state = CompanyState(
            protocol=PROTOCOL,
            game=sitting.game.name if sitting else company.game,
            started=sitting is not None,
            host=company.host,
            maker=company.maker,
            people=[
                Member(it.id, it.shown_name, seats.get(it.id), it.seat, it.watching, away, it.bot)
                for it, away in zip(company.people, aways, strict=True)
            ],
            settings=SharedSettings(
                settings.level,
                settings.pace,
                settings.rules,
                game=company.game,
                clock=company.clock,
                offer=company.offer,
                hints=company.hints,
                match=length,
                listed=company.listed,
            ),
            seats=ledger.next_seats,
            agreed=self._vote.agreed,
            dealers=self._attendance.dealers(now),
            settles=ledger.in_hand and (ledger.sitting.deal.winner is not None or not self._vote.may_void(now)),
            public=company.public,
        )
        for number, page in self.items():
            own = replace(state, you=page.person, blocked=self._strangers.blocked_by(company, page.person))
            if own != page.company:
                page.company = own
                yield Tell(number, own)

    def _clock_news(self, sitting: CurrentDeal, now: float) -> Iterator[Tell]:
        if (ends := self._play.shown_deadline(now)) == inf:
            return
        for number, page in self.items():
            may_wait = self._play.may_wait(page.person, now)
            if (clock := (sitting.number, sitting.deal.turn, ends, may_wait)) != page.clock:
                page.clock = clock
                yield Tell(number, TimeLeft(sitting.number, sitting.deal.turn, max(0, round(ends - now, 1)), may_wait))
