"""The tables in memory: each is loaded for its first page and put away after its last."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import msgspec

from chieubai.bots.kit import Kit, Registry
from chieubai.game.record import BadRecord
from chieubai.game.refusal import Refusal
from chieubai.tables.company import Company
from chieubai.tables.shared import SharedTable
from chieubai.tables.store import Store, hashed
from chieubai.tables.table import Table
from chieubai.tables.thinking import Thinking
from chieubai.tables.watcher import Watcher

MAX_PAGES_A_PERSON = 20

log = logging.getLogger(__name__)


@dataclass
class _Place:
    table: Table | None = None
    pages: list[str] = field(default_factory=list)
    """The key of each."""
    door: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is loaded or put away, so that there are never two of it."""


class Lobby:
    def __init__(self, store: Store, games: Registry) -> None:
        self.store = store
        self.thinking = Thinking()
        self._games = games
        self._places: dict[Hashable, _Place] = {}

    def __len__(self) -> int:
        return len(self._places)

    @asynccontextmanager
    async def sit(self, key: str, kit: Kit, watcher: Watcher, kind: type[Table] = Table) -> AsyncIterator[Table]:
        """At the player's own table."""

        async def load() -> Table:
            return kind(kit, self.store, self.thinking, await self.store.open_table(key, kit.game.name))

        async with self._open((key, kit.game.name), key, watcher, load) as table:
            await table.join(watcher)
            yield table

    @asynccontextmanager
    async def sit_with(self, code: str, key: str, name: str | None, watcher: Watcher) -> AsyncIterator[Table]:
        """At a shared table."""

        async def load() -> Table:
            if saved := await self.store.open_shared(code):
                return SharedTable(self._games, self.store, self.thinking, saved)
            raise Refusal("no_table", "no table has that code")

        async with self._open(code, key, watcher, load) as table:
            assert isinstance(table, SharedTable)
            watcher.person = await table.admit(hashed(key), name)
            if name is not None:
                await self.store.remember_player(key)
            await table.join(watcher)
            yield table

    async def make_table(self, key: str, game: str, name: str) -> str:
        """A shared table, with the settings of its host's own. Returns its code."""
        if game not in self._games:
            raise Refusal("no_game", f"unknown game; choose from: {', '.join(self._games)}")
        company = Company(game)
        company.admit(hashed(key), name, seats=1)
        return await self.store.make_shared((await self.store.open_table(key, game)).settings, company)

    async def has_sat(self, code: str, key: str) -> bool:
        saved = await self.store.open_shared(code)
        return bool(saved and saved.company and saved.company.find(hashed(key)))

    @asynccontextmanager
    async def _open(
        self, name: Hashable, key: str, watcher: Watcher, load: Callable[[], Awaitable[Table]]
    ) -> AsyncIterator[Table]:
        place = self._places.setdefault(name, _Place())
        if place.pages.count(key) >= MAX_PAGES_A_PERSON:
            raise Refusal("too_many_pages", f"this table is open in {MAX_PAGES_A_PERSON} pages already")
        place.pages.append(key)
        try:
            async with place.door:
                table = place.table = place.table or await _unless_damaged(load())
            yield table
        finally:
            await asyncio.shield(self._leave(name, place, key, watcher))

    async def _leave(self, name: Hashable, place: _Place, key: str, watcher: Watcher) -> None:
        async with place.door:
            if place.table:
                place.table.leave(watcher)
                if len(place.pages) == 1:
                    await place.table.close()
                    place.table = None
            place.pages.remove(key)
            if not place.pages:
                del self._places[name]


async def _unless_damaged(loading: Awaitable[Table]) -> Table:
    try:
        return await loading
    except (sqlite3.Error, BadRecord, KeyError, msgspec.MsgspecError) as error:
        log.error("A saved table is damaged (%r). It was left as it is: restore the database from a backup.", error)
        raise Refusal("damaged", "this table's saved deal is damaged") from None
