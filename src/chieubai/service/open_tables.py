"""The tables in memory. Each is loaded for its first page, and dropped after its last unless it is in the list."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from msgspec import Struct

from chieubai.core.record import BadRecord
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kits
from chieubai.service.table_runner import Page, TableRunner
from chieubai.service.workers import Workers
from chieubai.store.interface import OwnedElsewhere, StaleTable, Store, damaged
from chieubai.table.commands import Arrive
from chieubai.table.hosting import find_kit
from chieubai.table.messages import Message
from chieubai.table.room import Room
from chieubai.table.saved import Mode, Profile, Settings
from chieubai.table.strangers import require_not_banned


class Stopping(Exception):
    """The server is. A page is best told nothing, so that it looks for another."""


class TableRequest(Struct, frozen=True):
    """Who wants which table: one of their own, by its game and mode, or a shared one by its code."""

    player: str
    game: str = ""
    mode: Mode = "shared"
    code: str = ""
    name: str | None = None
    """This and the rest are as in `Arrive`."""
    watch: bool = False
    bot: bool = False
    stranger: bool = False
    again: bool = False


@dataclass
class Visit:
    """One page's stay at one copy of a table."""

    runner: TableRunner
    page: Page
    silent_for: float = 0
    """To be set, if the page is found to have been gone for a while."""

    async def send(self, message: Message) -> None:
        await self.runner.receive(self.page, message)

    async def lost(self) -> None:
        """Returns if that copy is dropped."""
        await self.runner.closed.wait()


@dataclass
class _Entry:
    runner: TableRunner | None = None
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is loaded or dropped, so that there are never two of it."""


class OpenTables:
    def __init__(self, kits: Kits, store: Store, workers: Workers) -> None:
        self._kits = kits
        self._store = store
        self._workers = workers
        self._entries: dict[Hashable, _Entry] = {}
        """A shared table is under its id, since it may have had several codes; any other, its player, game and mode."""
        self._closed = False
        self._unusable: set[int] = set()
        """Tables that `tend` has given up on."""

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def ids(self) -> set[int]:
        return {entry.runner.id for entry in self._entries.values() if entry.runner}

    @asynccontextmanager
    async def visit(self, page: Page, ticket: TableRequest) -> AsyncIterator[Visit]:
        """Raises OwnedElsewhere or StaleTable, where there are many servers."""
        async with self._running(await self._key(ticket), ticket) as runner:
            player, visit, profile = ticket.player, Visit(runner, page), Profile()
            if ticket.mode == "shared":
                profile = await self._store.profile(
                    player, named=ticket.stranger or (runner.public and not ticket.again)
                )
            try:
                how = ticket.name, ticket.watch, ticket.bot, ticket.stranger, ticket.again
                await runner.arrive(page, Arrive(id(page), player, *how, profile))
                yield visit
            finally:
                await asyncio.shield(runner.leave(page, visit.silent_for))

    async def make_shared(self, player: str, game: str, name: str) -> str:
        """It has the settings of its maker's own table. Returns its code."""
        company = Room(find_kit(self._kits, game).game.name)
        company.admit(player, name, seats=1)
        return await self._store.make_shared((await self._store.open_own(player, game, "own")).settings, company)

    async def find_seat(self, player: str, game: str) -> str:
        """At a public table. Returns its code."""
        seats = find_kit(self._kits, game).game.rulebook.seats(Settings().rules)
        require_not_banned(await self._store.profile(player))
        return await self._store.find_seat(player, game, seats)

    async def tend(self) -> None:
        """Drops the tables that have left the list, and takes up any in it that nobody is running."""
        for key, entry in [*self._entries.items()]:
            if not entry.users and self._entries.get(key) is entry:
                entry.users += 1
                await self._let_go(key, entry)
        codes = await self._store.unheld_codes()
        for table in [it for it in codes if it not in self._entries and it not in self._unusable]:
            try:
                with suppress(OwnedElsewhere, StaleTable):
                    async with self._running(table, TableRequest("", code=codes[table])) as runner:
                        await runner.start()
            except Refusal as refusal:
                if refusal.code == "not_saved":
                    raise
                self._unusable.add(table)
        await self.deliver_notices()

    async def deliver_notices(self) -> None:
        """Tells the running tables of changes to their people's names, bans and blocks."""
        for table in await self._store.take_notices():
            if (entry := self._entries.get(table)) and (runner := entry.runner):
                await runner.refresh()
                await runner.recheck()

    async def close(self) -> None:
        """No table is loaded after this."""
        self._closed = True
        await self.drop_all()

    async def drop_all(self) -> None:
        """For when they may have other owners now."""
        await asyncio.gather(*(entry.runner.close() for entry in self._entries.values() if entry.runner))

    async def _key(self, ticket: TableRequest) -> Hashable:
        if ticket.mode != "shared":
            return ticket.player, ticket.game, ticket.mode
        if found := await self._store.find_shared(ticket.code, ticket.player):
            return found.id
        raise _no_table()

    @asynccontextmanager
    async def _running(self, key: Hashable, ticket: TableRequest) -> AsyncIterator[TableRunner]:
        entry = self._entries.setdefault(key, _Entry())
        entry.users += 1
        try:
            async with entry.lock:
                if not entry.runner or entry.runner.closed.is_set():
                    entry.runner = None
                    entry.runner = await self._load(ticket)
            yield entry.runner
        finally:
            await asyncio.shield(self._let_go(key, entry))

    async def _load(self, ticket: TableRequest) -> TableRunner:
        if ticket.mode != "shared":
            saved = await self._store.open_own(ticket.player, ticket.game, ticket.mode)
        elif found := await self._store.open_shared(ticket.code):
            saved = found
        else:
            raise _no_table()
        saved = saved if self._closed else await self._store.hold(saved)
        if self._closed:
            raise Stopping
        try:
            runner = TableRunner(self._kits, saved, self._store, self._workers)
        except (BadRecord, KeyError) as error:
            raise damaged(error) from None
        if saved.company and any(person.public_name for person in saved.company.members):
            await runner.refresh()  # they may have been renamed while the table wasn't running
        return runner

    async def _let_go(self, key: Hashable, entry: _Entry) -> None:
        async with entry.lock:
            if (runner := entry.runner) and entry.users == 1 and not runner.open:
                entry.runner = None
                await runner.close()
                await self._store.release(runner.id)
            entry.users -= 1
            if not (entry.users or entry.runner):
                del self._entries[key]


def _no_table() -> Refusal:
    return Refusal(RefusalCode.NO_TABLE, "no table has that code")
