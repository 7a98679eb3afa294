"""The tables in memory: each is loaded for its first page, and dropped after its last."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from dataclasses import dataclass, field

from chieubai.game.record import BadRecord
from chieubai.game.refusal import Refusal
from chieubai.kit import Kits
from chieubai.service.runner import Page, Runner
from chieubai.service.workers import Workers
from chieubai.store.interface import Store, damaged
from chieubai.table.company import Company
from chieubai.table.hosting import find_kit
from chieubai.table.messages import Message
from chieubai.table.saved import Mode, SavedTable


@dataclass
class Visit:
    """One page's stay at a table."""

    runner: Runner
    page: Page
    silent_for: float = 0
    """To be set, if the page is found to have been gone for a while."""

    async def send(self, message: Message) -> None:
        await self.runner.receive(self.page, message)


@dataclass
class _Entry:
    runner: Runner | None = None
    visits: int = 0
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is loaded or dropped, so that there are never two of it."""


class OpenTables:
    def __init__(self, kits: Kits, store: Store, workers: Workers) -> None:
        self._kits = kits
        self._store = store
        self._workers = workers
        self._entries: dict[Hashable, _Entry] = {}

    def __len__(self) -> int:
        return len(self._entries)

    @property
    def ids(self) -> set[int]:
        return {entry.runner.id for entry in self._entries.values() if entry.runner}

    def visit_own(self, page: Page, player: str, game: str, mode: Mode) -> AbstractAsyncContextManager[Visit]:
        return self._visit((player, game, mode), lambda: self._store.open_own(player, game, mode), page, player, None)

    def visit_shared(self, page: Page, player: str, code: str, name: str | None) -> AbstractAsyncContextManager[Visit]:
        return self._visit(code, lambda: self._store.open_shared(code), page, player, name)

    async def make_shared(self, player: str, game: str, name: str) -> str:
        """It has the settings of its maker's own table. Returns its code."""
        company = Company(find_kit(self._kits, game).game.name)
        company.admit(player, name, seats=1)
        return await self._store.make_shared((await self._store.open_own(player, game, "own")).settings, company)

    async def exists(self, code: str) -> bool:
        return await self._store.open_shared(code) is not None

    async def has_been_at(self, code: str, player: str) -> bool:
        saved = await self._store.open_shared(code)
        return bool(saved and saved.company and saved.company.find(player))

    @asynccontextmanager
    async def _visit(
        self, key: Hashable, load: Callable[[], Awaitable[SavedTable | None]], page: Page, player: str, name: str | None
    ) -> AsyncIterator[Visit]:
        entry, visit = self._entries.setdefault(key, _Entry()), None
        entry.visits += 1
        try:
            async with entry.lock:
                entry.runner = entry.runner or self._start(await load())
            visit = Visit(entry.runner, page)
            await visit.runner.arrive(page, player, name)
            yield visit
        finally:
            await asyncio.shield(self._leave(key, entry, visit))

    def _start(self, saved: SavedTable | None) -> Runner:
        if saved is None:
            raise Refusal("no_table", "no table has that code")
        try:
            return Runner(self._kits, saved, self._store, self._workers)
        except (BadRecord, KeyError) as error:
            raise damaged(error) from None

    async def _leave(self, key: Hashable, entry: _Entry, visit: Visit | None) -> None:
        async with entry.lock:
            if visit:
                await visit.runner.leave(visit.page, visit.silent_for)
            if entry.runner and entry.visits == 1:
                await entry.runner.close()
                entry.runner = None
            entry.visits -= 1
            if not entry.visits:
                del self._entries[key]
