"""A table for several people: its host, seats, clocks, and agreeing to deal again."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf

import msgspec

from chieubai.bots.kit import Kit, Registry
from chieubai.game.deal import Json, View
from chieubai.game.refusal import Refusal
from chieubai.tables.attendance import Attendance
from chieubai.tables.company import FIRST_PERSON, HOSTS_OWN, MAKER, MAX_PEOPLE, Company, Gone
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import SavedTable, Settings, Store
from chieubai.tables.table import T, Table, now
from chieubai.tables.thinking import Thinking
from chieubai.tables.watcher import Watcher, company_message, refusal_message

PATIENCE_S = 180
"""The clock at a table that has none, while someone else is waiting."""
VOTE_S = 30
COUNTING_S = 90
NEXT_DEAL_S = 15
"""From the first press of Next deal, for the others to read the result."""
_SAVING_S = 0.15
"""Late answers are made this long before an offer closes, so that saving them doesn't show."""


@dataclass
class _Vote:
    ends: float
    agreed: list[int] = field(default_factory=list)


class SharedTable(Table):
    def __init__(self, games: Registry, store: Store, thinking: Thinking, saved: SavedTable) -> None:
        super().__init__(games[saved.game], store, thinking, saved)
        assert saved.company
        self._games = games
        self._company = saved.company
        self._attendance = Attendance(now())
        self._vote: _Vote | None = None
        self._asked_at = 0.0
        self._last_facts: object = None
        self._waited: set[int] = set()
        self._before_counting: float | None = None
        """When the offer would have closed, had nobody stopped to count."""
        if self._current:
            self._current.names = self._company.names(self._current.accounts)

    async def admit(self, key_hash: str, name: str | None) -> int:
        """The person's number. Someone who is here already needs no name."""
        async with self._queue:
            person = self._company.find(key_hash)
            number = person.id if person else FIRST_PERSON + len(self._company.people)
            self._require_room(number)
            self._attendance.expect(number, now())
            if not person or person.gone or name is not None:
                await self._change(lambda company: company.admit(key_hash, name or "", self._seats()))
            return next(person.id for person in self._company.members if person.key_hash == key_hash)

    def leave(self, watcher: Watcher) -> None:
        if watcher in self._watchers:
            self._attendance.leave(watcher.person, now() - watcher.silent_for)
            self._changed.set()
        super().leave(watcher)

    async def move(self, watcher: Watcher, deal: int, turn: int, move: str) -> None:
        self._attendance.timed_out.discard(watcher.person)
        await super().move(watcher, deal, turn, move)
        if self._before_counting is not None and move.startswith("out"):
            self._rest_until = self._before_counting

    async def advise(self, watcher: Watcher, deal: int, turn: int, think: Callable[[Kit, View, float], T]) -> T:
        if not self._company.hints:
            raise Refusal("no_hints", "hints are off at this table")
        return await super().advise(watcher, deal, turn, think)

    async def new_deal(self, watcher: Watcher, deal: int) -> None:
        """The host deals first. After that this asks for a deal, or agrees to one."""
        async with self._queue:
            self._attendance.timed_out.discard(watcher.person)
            if self._current is None and deal == 0:
                self._require_host(watcher)
                await self._deal_again()
                return
            self._expect(deal)
            over = self._sitting.deal.over
            if watcher.person not in self._dealers():
                raise Refusal("not_seated", "only those who are playing may ask for a deal")
            self._vote = self._vote or _Vote(now() + (NEXT_DEAL_S if over else VOTE_S))
            self._vote.agreed += {watcher.person} - set(self._vote.agreed)
            await self._count_votes()
            self._changed.set()

    async def decline(self, watcher: Watcher) -> None:
        async with self._queue:
            if self._vote and watcher.person in self._sitting.accounts and not self._sitting.deal.over:
                self._vote = None
                self._broadcast({"type": "said", "person": watcher.person, "phrase": "play_on"})
                self._tell()

    async def wait(self, watcher: Watcher, deal: int, turn: int) -> None:
        """Each seated person may lengthen each offer once, whether or not they can claim it."""
        async with self._queue:
            self._expect(deal, turn)
            if not self._sitting.deal.sealed or watcher.person not in self._voters() or watcher.person in self._waited:
                raise Refusal("no_waiting", "each player may ask for longer once an offer")
            self._waited.add(watcher.person)
            self._rest_until += self._company.offer
            self._tell()

    async def count(self, watcher: Watcher, deal: int, turn: int) -> None:
        """A seat that is going out on an offer is given time to add up its hand."""
        async with self._queue:
            self._expect(deal, turn)
            going_out = self._sitting.deal.view(self._seat_due(watcher)).unless_told == "out"
            if going_out and self._sitting.deal.sealed and self._before_counting is None:
                self._before_counting, self._rest_until = self._rest_until, now() + COUNTING_S
                self._tell()

    async def skip(self, watcher: Watcher, deal: int) -> None:
        raise Refusal("still_playing", "a shared table's deals are played to their end")

    async def come_back(self, watcher: Watcher) -> None:
        async with self._queue:
            self._return(watcher.person)
            self._tell()

    def say(self, watcher: Watcher, phrase: str) -> None:
        self._broadcast({"type": "said", "person": watcher.person, "phrase": phrase})

    async def seat(self, watcher: Watcher, person: int, seat: int | None) -> None:
        """From the next deal. Anyone may take a free seat or stand up; only the host moves others."""
        async with self._queue:
            if person != watcher.person or any(other.seat == seat is not None for other in self._company.members):
                self._require_host(watcher)
            if seat is not None and seat >= self._seats():
                raise Refusal("no_seat", f"seats are 0 to {self._seats() - 1}")
            await self._change(lambda company: company.move(person, seat))

    async def dismiss(self, watcher: Watcher, person: int) -> None:
        """Leave, or as the host remove someone. A CPU finishes their deal."""
        async with self._queue:
            if person != watcher.person:
                self._require_host(watcher)
            how: Gone = "left" if person == watcher.person else "removed"
            await self._change(lambda company: company.dismiss(person, how))
            for page in [page for page in self._watchers if page.person == person]:
                page.send(refusal_message(Refusal(how, "you are no longer at this table")))
                page.close()
                self.leave(page)

    async def change_settings(self, watcher: Watcher, changes: Json) -> None:
        async with self._queue:
            self._require_host(watcher)
            own, rest = (
                {key: value for key, value in changes.items() if (key in HOSTS_OWN) == mine} for mine in (True, False)
            )
            if (game := own.get("game", self._company.game)) not in self._games:
                raise Refusal("no_game", f"unknown game; choose from: {', '.join(self._games)}")
            if game != self._company.game:
                rest.setdefault("rules", self._company.rules.get(game, f"players={self._seats()}"))
            settings = self._changed_settings(self._games[game], rest)

            def change(company: Company) -> None:
                if game != company.game:
                    company.rules[company.game] = self._settings.rules
                for name, value in own.items():
                    setattr(company, name, value)
                company.fill_seats(self._games[game].game.rulebook.read(settings.rules).players, self._here())

            if "clock" in own:
                self._asked_at = now()
            await self._change(change, settings)

    async def scores(self) -> Json:
        """Of the deals that everyone has seen end."""
        before = self._current.number + self._current.deal.over if self._current else 0
        return {"type": "scores", "deals": await self._store.scores(self._id, before)}

    async def _arrive(self, watcher: Watcher) -> None:
        self._company.member(watcher.person)
        self._require_room(watcher.person)  # again, as others may have come since it was admitted
        if watcher.person == MAKER != self._company.host:
            await self._change(lambda company: setattr(company, "host", MAKER))
        if not self._company.clock and len({page.person for page in self._watchers} - {watcher.person}) == 1:
            self._asked_at = now()  # until now, nobody was being kept waiting
        self._return(watcher.person)
        self._attendance.arrive(watcher.person)

    def _return(self, person: int) -> None:
        if not self._attendance.playing(person, now()) and self._current and person in self._due_people():
            self._asked_at = now()
        self._attendance.timed_out.discard(person)
        self._changed.set()

    def _seat_due(self, watcher: Watcher) -> int:
        if watcher not in self._watchers:
            raise Refusal("removed", "you are no longer at this table")
        return super()._seat_due(watcher)

    def _peoples_seats(self) -> list[int]:
        voters = self._voters()
        return [seat for seat, account in enumerate(self._sitting.accounts) if account in voters]

    def _voters(self) -> list[int]:
        """Those who are in this deal, and playing it themselves."""
        accounts, moment = self._current.accounts if self._current else (), now()
        return [p.id for p in self._company.members if p.id in accounts and self._attendance.playing(p.id, moment)]

    def _dealers(self) -> list[int]:
        """Those who may ask for a deal. With no player left, the next one is up to the host and those with seats."""
        voters = self._voters()
        if voters or not self._current or not self._current.deal.over:
            return voters
        return [p.id for p in self._company.members if p.seat is not None or p.id == self._company.host]

    def _due_people(self) -> list[int]:
        return [self._sitting.accounts[seat] for seat in self._sitting.deal.due]

    def _here(self) -> list[int]:
        return [person.id for person in self._company.members if self._attendance.here(person.id, now())]

    def _seats(self) -> int:
        return int(self._games[self._company.game].game.rulebook.read(self._settings.rules).players)

    def _require_host(self, watcher: Watcher) -> None:
        if watcher.person != self._company.host:
            raise Refusal("not_host", "only the host may do that")

    def _require_room(self, person: int) -> None:
        seated = any(member.id == person and member.seat is not None for member in self._company.members)
        if len(self._attendance.connected - {person}) >= MAX_PEOPLE and not seated and person != MAKER:
            raise Refusal("table_full", f"a table holds {MAX_PEOPLE} people at once")

    def _may_void(self) -> bool:
        """It takes everyone who was dealt in, so that nobody gets out of a loss by being the last one left."""
        agreed = self._vote.agreed if self._vote else []
        return all(account in agreed for account in self._sitting.accounts if account >= FIRST_PERSON)

    async def _change(self, change: Callable[[Company], object], settings: Settings | None = None) -> None:
        company, settings = (
            msgspec.json.decode(msgspec.json.encode(self._company), type=Company),
            settings or self._settings,
        )
        change(company)
        if (company, settings) == (self._company, self._settings):
            return
        await self._store.save_settings(self._id, settings, company)
        self._company, self._settings = company, settings
        if self._current:
            self._current.names = self._company.names(self._current.accounts)
        self._changed.set()
        self._tell()

    async def _deal_again(self) -> None:
        here, seats = self._here(), self._seats()
        absent = {person.id: self._attendance.absent_for(person.id, now()) for person in self._company.members}
        await self._change(lambda company: company.reseat(seats, here, absent))
        await super()._deal_again()

    def _next_sitting(self, number: int, opener: int | None, purses: dict[int, int]) -> Sitting:
        kit, accounts = self._games[self._company.game], self._company.accounts(self._seats())
        if opener is not None:  # the lead belongs to the winner, wherever they now sit
            winner = self._sitting.accounts[opener]
            opener = accounts.index(winner) if winner in accounts and kit is self._kit else None
        return replace(
            self._shuffle(kit, number, opener, purses), accounts=accounts, names=self._company.names(accounts)
        )

    def _rest(self) -> None:
        if self._current and self._current.deal.turn == 0:
            self._kit, self._vote = self._games[self._current.game.name], None
        super()._rest()
        self._asked_at, self._waited, self._before_counting = now(), set(), None
        if self._current and self._current.deal.sealed:
            self._rest_until = now() + self._company.offer
        if self._vote and self._sitting.deal.over:
            self._vote = None  # it was about a deal that has now ended by itself

    def _turn_ends(self) -> float:
        """When the clock runs out for the person who is to move."""
        if not self._current or self._current.deal.sealed or not set(self._due_people()) & set(self._voters()):
            return inf
        seconds = self._company.clock or (PATIENCE_S if len(self._here()) > 1 else inf)
        return self._asked_at + seconds

    async def _keep_time(self) -> float:
        async with self._queue:
            here = self._here()
            if here and (host := self._company.rightful_host(here)) != self._company.host:
                await self._change(lambda company: setattr(company, "host", host))
            await self._count_votes()
            if now() >= self._turn_ends():
                self._attendance.timed_out.update(self._due_people())
            offer_ends = await self._answer_late()
            self._tell_company()
            drop = self._attendance.next_drop([person.id for person in self._company.members], now())
            return min(drop, offer_ends, self._turn_ends(), self._vote.ends if self._vote else inf)

    async def _answer_late(self) -> float:
        if not self._current or not self._current.deal.sealed:
            return inf
        late = [seat for seat in self._peoples_seats() if seat in self._current.deal.due]
        if late and now() < self._rest_until - _SAVING_S:
            return self._rest_until - _SAVING_S
        for seat in late:
            await self._apply(seat, self._current.deal.view(seat).unless_told)
        return inf

    async def _count_votes(self) -> None:
        if self._vote:
            timed_out, over = now() >= self._vote.ends, self._sitting.deal.over
            # To stop a deal takes everyone in it who is here, even one whose clock has just run out.
            needed = self._voters() if over else [person for person in self._here() if person in self._sitting.accounts]
            if set(needed) <= set(self._vote.agreed) or (timed_out and over):
                await self._deal_again()
            elif timed_out:
                self._vote = None

    def _tell(self, previous: Json | None = None) -> None:
        self._tell_company()
        super()._tell(previous)
        self._tell_clock()

    def _tell_company(self) -> None:
        company, current = self._company, self._current
        aways = [person.gone or self._attendance.why_away(person.id, now()) for person in company.people]
        agreed = self._vote.agreed[:] if self._vote else []
        dealt = current and (current.number, current.deal.over)
        facts = company, self._settings, aways, agreed, dealt, set(self._watchers)
        if facts != self._last_facts:  # most moves change none of them
            self._last_facts = facts
            message = company_message(company, self._settings, current, aways)
            message |= {"seats": self._seats(), "agreed": agreed, "dealers": self._dealers()}
            for watcher in self._watchers:
                if watcher.is_news("company", message):
                    watcher.send(message | {"you": watcher.person})

    def _tell_clock(self) -> None:
        if not self._current:
            return
        offer = self._current.deal.sealed
        ends = self._rest_until if offer else self._turn_ends() if self._company.clock else inf
        for watcher in self._watchers if ends < inf else ():
            if watcher.is_news("clock", ends):
                at = {"deal": self._current.number, "turn": self._current.deal.turn}
                may_wait = offer and watcher.person in self._voters() and watcher.person not in self._waited
                watcher.send({"type": "clock", **at, "seconds": round(ends - now(), 1), "may_wait": may_wait})

    def _broadcast(self, message: Json) -> None:
        for watcher in self._watchers:
            watcher.send(message)
