"""Keeps the tables that are running in memory.

A table is loaded for its first page, and dropped after its last unless it is listed in the lobby.
"""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from msgspec import Struct

from chieubai.core.record import BadRecord
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugins
from chieubai.service.table_runner import PageConnection, TableRunner
from chieubai.service.workers import Workers
from chieubai.store.errors import OwnedElsewhere, StaleTable, damaged
from chieubai.store.store import Store
from chieubai.table.bans_and_blocks import require_not_banned
from chieubai.table.change_settings import find_plugin
from chieubai.table.commands import PageConnected
from chieubai.table.messages import CreateTable, Message, PlayNow
from chieubai.table.player_names import clean_title
from chieubai.table.room import Room
from chieubai.table.saved import Mode, PublicNameAndBlocks, Settings


class ServerStopping(Exception):
    """The server is stopping. A page is best told nothing, so that it looks for another server."""


class TableRequest(Struct, frozen=True):
    """A player's request to open a table: their own, by its game and mode, or a shared one by its code."""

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
class TableVisit:
    """One page's connection to one running copy of a table."""

    runner: TableRunner
    page: PageConnection
    silent_for: float = 0
    """How long ago the page was last heard from. The caller sets it if the connection died unnoticed."""

    async def send(self, message: Message) -> None:
        """Gives the table one of the page's messages, and waits until it has been answered."""
        await self.runner.receive(self.page, message)

    async def lost(self) -> None:
        """Waits until this copy of the table is dropped."""
        await self.runner.closed.wait()


@dataclass
class _Entry:
    runner: TableRunner | None = None
    users: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is loaded or dropped, so that there are never two of it."""


class RunningTables:
    """Loads each table on demand, and makes sure that there is only one running copy of it."""

    def __init__(self, plugins: GamePlugins, store: Store, workers: Workers) -> None:
        self._plugins = plugins
        self._store = store
        self._workers = workers
        self._entries: dict[Hashable, _Entry] = {}
        """A shared table's key is its id, since its code can change. Any other's is its player, game and mode."""
        self._closed = False
        self._unusable: set[int] = set()
        """The ids of listed tables that could not be loaded, and aren't tried again."""

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def ids(self) -> set[int]:
        """The ids of the tables that are running."""
        return {entry.runner.id for entry in self._entries.values() if entry.runner}

    @asynccontextmanager
    async def visit(self, page: PageConnection, request: TableRequest) -> AsyncIterator[TableVisit]:
        """Connects a page to a table. Where there are many servers, it may raise OwnedElsewhere or StaleTable."""
        async with self._running(await self._key(request), request) as runner:
            player, visit, profile = request.player, TableVisit(runner, page), PublicNameAndBlocks()
            if request.mode == "shared":
                needs_name = request.stranger or (runner.public and not request.again)
                profile = await self._store.profile(player, named=needs_name)
            try:
                how = request.name, request.watch, request.bot, request.stranger, request.again
                await runner.arrive(page, PageConnected(id(page), player, *how, profile))
                yield visit
            finally:
                await asyncio.shield(runner.leave(page, visit.silent_for))

    async def create_shared_table(self, player: str, wanted: CreateTable, relay_keys: str = "") -> str:
        """Creates a private table with the settings of the player's own table, and returns its code."""
        game = find_plugin(self._plugins, wanted.game).game.name
        room = Room(game, title=clean_title(wanted.title), relay_keys=relay_keys)
        room.admit(player, wanted.name, seats=1)
        own_table = await self._store.open_own_table(player, game, "own")
        return await self._store.create_shared_table(own_table.settings, room)

    async def find_seat(self, player: str, wanted: PlayNow) -> str:
        """Finds the player a seat at a public table, and returns the table's code. Such a table has no house rules."""
        rulebook = find_plugin(self._plugins, wanted.game).game.rulebook
        settings = Settings(rules=rulebook.settings(wanted.rule_set)["rule_set"])
        require_not_banned(await self._store.profile(player))
        return await self._store.find_seat(player, wanted.game, settings, rulebook.seats(settings.rules))

    async def maintain(self) -> None:
        """Drops the empty tables that have left the lobby, and starts any listed ones that no server is running."""
        for key, entry in [*self._entries.items()]:
            if not entry.users and self._entries.get(key) is entry:
                entry.users += 1
                await self._release(key, entry)
        codes = await self._store.listed_tables_to_run()
        for table in [it for it in codes if it not in self._entries and it not in self._unusable]:
            try:
                with suppress(OwnedElsewhere, StaleTable):
                    async with self._running(table, TableRequest("", code=codes[table])) as runner:
                        await runner.start()
            except Refusal as refusal:
                if refusal.code == RefusalCode.NOT_SAVED:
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
        """Drops every table, and loads no more."""
        self._closed = True
        await self.drop_all()

    async def drop_all(self) -> None:
        """Drops every table, for when other servers may own them now."""
        await asyncio.gather(*(entry.runner.close() for entry in self._entries.values() if entry.runner))

    async def _key(self, request: TableRequest) -> Hashable:
        if request.mode != "shared":
            return request.player, request.game, request.mode
        if found := await self._store.find_shared_table(request.code, request.player):
            return found.id
        raise _no_table()

    @asynccontextmanager
    async def _running(self, key: Hashable, request: TableRequest) -> AsyncIterator[TableRunner]:
        entry = self._entries.setdefault(key, _Entry())
        entry.users += 1
        try:
            async with entry.lock:
                if not entry.runner or entry.runner.closed.is_set():
                    entry.runner = None
                    entry.runner = await self._load(request)
            yield entry.runner
        finally:
            await asyncio.shield(self._release(key, entry))

    async def _load(self, request: TableRequest) -> TableRunner:
        if request.mode != "shared":
            saved = await self._store.open_own_table(request.player, request.game, request.mode)
        elif found := await self._store.load_shared_table(request.code):
            saved = found
        else:
            raise _no_table()
        saved = saved if self._closed else await self._store.claim_table(saved)
        if self._closed:
            raise ServerStopping
        try:
            runner = TableRunner(self._plugins, saved, self._store, self._workers)
        except (BadRecord, KeyError) as error:
            raise damaged(error) from None
        if saved.room and any(person.public_name for person in saved.room.members):
            await runner.refresh()  # they may have been renamed while the table wasn't running
        return runner

    async def _release(self, key: Hashable, entry: _Entry) -> None:
        async with entry.lock:
            if (runner := entry.runner) and entry.users == 1 and not runner.open:
                entry.runner = None
                await runner.close()
                await self._store.release_table(runner.id)
            entry.users -= 1
            if not (entry.users or entry.runner):
                del self._entries[key]


def _no_table() -> Refusal:
    return Refusal(RefusalCode.NO_TABLE, "no table has that code")
