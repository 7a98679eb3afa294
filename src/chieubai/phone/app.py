"""Runs the service for the one player of a browser, answering what a server's routes and sockets would."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from chieubai.core.refusal import Refusal
from chieubai.phone.connection import PhoneConnection
from chieubai.phone.guest_deals import GuestDeal, table_holding
from chieubai.phone.hosted_table import TableHost
from chieubai.phone.workers import InlineWorkers, UnpackHard
from chieubai.plugin import GamePlugins
from chieubai.service.game_info import tools
from chieubai.service.requests import unreadable_as_refusal
from chieubai.service.running_tables import TableRequest
from chieubai.service.service import Service
from chieubai.store.sqlite.browser_store import BrowserStore, PagedFile, PageStorage
from chieubai.table.messages import CreateTable
from chieubai.table.replies import Refused
from chieubai.table.saved import Mode

PLAYER = "this device"

_MODES: dict[str, Mode] = {
    "": "own",
    "practice": "practice",
    "learn": "guided",
    "daily": "daily",
    "past_daily": "past_daily",
}


class PhoneApp:
    """The object that `web/phone/python-worker.js` calls. Answers are JSON text, and so are refusals."""

    def __init__(self, plugins: GamePlugins, path: str, storage: PageStorage, unpack_hard: UnpackHard) -> None:
        self._file = PagedFile(Path(path), plugins, storage)
        self._service = Service(plugins, BrowserStore(self._file), InlineWorkers(plugins, unpack_hard))
        self._host = TableHost(self._service, PLAYER)
        self._connections: dict[PhoneConnection, asyncio.Task[None]] = {}

    def visit(self, path: str, post_to_page: Callable[[str], None]) -> Callable[[str], None]:
        """Connects a page to the table at that path, and returns the function that takes the page's messages."""
        game, _, kind = path.partition("/")
        return self._connect(post_to_page, lambda page: self._serve_own_table(page, game, _MODES[kind]))

    def host(self, code: str, post_to_page: Callable[[str], None]) -> Callable[[str], None]:
        """Connects the page to the shared table with that code, as its host. It is otherwise like `visit`."""
        return self._connect(post_to_page, lambda page: self._host.serve_host(page, code))

    def admit(self, code: str, key: str, name: str, post_to_page: Callable[[str], None]) -> Callable[[str], None]:
        """Connects a guest to the table that is being hosted. One who has been there before may give "" as a name."""
        return self._connect(post_to_page, lambda page: self._host.serve_guest(page, code, key, name or None))

    async def create_table(self, message: str, keys: str) -> str:
        """Creates the shared table that a `host` message asks for, with the keys that the page has made for it."""
        return await _as_json(lambda: self._host.create(msgspec.json.decode(message, type=CreateTable), keys))

    async def table_keys(self, code: str) -> str:
        """Gives the keys and codes of a table that this phone hosts."""
        return await _as_json(lambda: self._host.keys(code))

    async def add_guest_deal(self, queued: str) -> str:
        """Adds a deal that was played at another phone's table to the past deals. Doing it again is harmless."""

        async def answer() -> object:
            deal = msgspec.json.decode(queued, type=GuestDeal)
            table = table_holding(self._service.plugins, PLAYER, deal)
            await self._service.store.add_guest_deal(PLAYER, deal.seat, deal.at, table)
            return {}

        return await _as_json(answer)

    async def ask(self, name: str, body: str) -> str:
        """Answers one of the requests that a server takes under /api."""
        return await _as_json(lambda: self._service.answer(name, PLAYER, body))

    async def use(self, name: str, query: str) -> str:
        """Runs a game's tool, which is named as "GAME/TOOL"."""
        game, _, tool = name.partition("/")

        async def answer() -> object:
            return tools(self._service.plugins[game].game)[tool](msgspec.json.decode(query, type=dict[str, str]))

        return await _as_json(answer)

    async def import_records(self, path: str) -> str:
        """Imports the deals in that file."""
        with Path(path).open("rb") as file:  # noqa: ASYNC230 - it is in memory
            return await _as_json(lambda: self._service.import_records(PLAYER, file))

    async def back_up(self, path: str, browser: str) -> str:
        """Writes a backup to that file: the database, and `browser`, which is the page's own settings."""
        from chieubai.phone import backup  # slow to import, and seldom wanted

        async def answer() -> object:
            backup.write(Path(path), await self._file.run(lambda db: db.serialize()), browser)
            return {}

        return await _as_json(answer)

    async def check_backup(self, path: str) -> str:
        """Says what restoring that file would take off this device. It changes nothing."""
        from chieubai.phone import restore

        return await _as_json(lambda: restore.check(self._service.plugins, self._file, PLAYER, Path(path)))

    async def restore(self, path: str, browser: str, set_aside: Callable[[str], Awaitable[bool]]) -> str:
        """Restores that file. `set_aside` is first given the path of a backup of what is here, with `browser` in it."""
        from chieubai.phone import restore

        async def answer() -> object:
            await self.step_aside()
            return await restore.restore(self._service.plugins, self._file, PLAYER, Path(path), browser, set_aside)

        return await _as_json(answer)

    async def clear_unplayed(self) -> None:
        """Deletes the old deals and tables that nobody played."""
        with suppress(Refusal):  # the player is told of a store that fails when they open a table
            await self._service.clear_unplayed()

    async def step_aside(self) -> None:
        """Closes every table and unloads the database, because another tab or a restore may change it."""
        for connection in self._connections:
            connection.close()
        await asyncio.gather(*self._connections.values(), return_exceptions=True)
        await self._file.unload()

    def _connect(
        self, post_to_page: Callable[[str], None], serve: Callable[[PhoneConnection], Awaitable[None]]
    ) -> Callable[[str], None]:
        connection = PhoneConnection(post_to_page)
        self._connections[connection] = asyncio.ensure_future(self._serve(connection, serve))
        return connection.inbox.put_nowait

    async def _serve_own_table(self, connection: PhoneConnection, game: str, mode: Mode) -> None:
        async with self._service.tables.visit(connection, TableRequest(PLAYER, game, mode)) as visit:
            async for message in connection.messages(visit):
                await visit.send(message)

    async def _serve(self, connection: PhoneConnection, serve: Callable[[PhoneConnection], Awaitable[None]]) -> None:
        try:
            await serve(connection)
        except Refusal as refusal:
            connection.send(Refused.of(refusal))
        finally:
            del self._connections[connection]
            connection.post_to_page("")


async def _as_json(answer: Callable[[], Awaitable[object]]) -> str:
    try:
        with unreadable_as_refusal():
            found = await answer()
    except Refusal as refusal:
        found = Refused.of(refusal)
    return msgspec.json.encode(found).decode()
