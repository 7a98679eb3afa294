"""The tables in memory: each is loaded for its first page and put away after its last."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

import msgspec

from chieubai.bots.kit import Kit
from chieubai.game.record import BadRecord
from chieubai.game.refusal import Refusal
from chieubai.tables.store import Store
from chieubai.tables.table import Table, Watcher

MAX_PAGES_A_TABLE = 20

log = logging.getLogger(__name__)


@dataclass
class _Place:
    table: Table | None = None
    pages: int = 0
    door: asyncio.Lock = field(default_factory=asyncio.Lock)
    """Held while the table is loaded or put away, so that there are never two of it."""


class Lobby:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._places: dict[tuple[str, str], _Place] = {}

    @asynccontextmanager
    async def sit(self, key: str, kit: Kit, watcher: Watcher) -> AsyncIterator[Table]:
        name = key, kit.game.name
        place = self._places.setdefault(name, _Place())
        if place.pages >= MAX_PAGES_A_TABLE:
            raise Refusal("too_many_pages", f"this table is open in {MAX_PAGES_A_TABLE} pages already")
        place.pages += 1
        try:
            async with place.door:
                table = place.table = place.table or await self._load(key, kit)
            await table.join(watcher)
            yield table
        finally:
            await asyncio.shield(self._leave(name, place, watcher))

    async def _leave(self, name: tuple[str, str], place: _Place, watcher: Watcher) -> None:
        async with place.door:
            if place.table:
                place.table.leave(watcher)
                if place.pages == 1:
                    await place.table.close()
                    place.table = None
            place.pages -= 1
            if not place.pages:
                del self._places[name]

    async def _load(self, key: str, kit: Kit) -> Table:
        try:
            return Table(kit, self._store, await self._store.open_table(key, kit.game.name))
        except sqlite3.OperationalError as error:
            log.error("Could not open a table: %s", error)
            raise Refusal("not_saved", f"the server could not save that: {error}") from None
        except (sqlite3.Error, BadRecord, msgspec.MsgspecError) as error:
            log.error("A saved table is damaged (%s). It was left as it is: restore the database from a backup.", error)
            raise Refusal("damaged", "this table's saved deal is damaged") from None
