"""The service, for the one player of a browser. It answers what the server's routes and sockets would."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import msgspec

from chieubai.core.caches import clear_caches
from chieubai.core.refusal import Refusal
from chieubai.kit import Kits
from chieubai.phone.workers import InlineWorkers
from chieubai.service.game_info import tools
from chieubai.service.open_tables import TableRequest
from chieubai.service.question import Question, unreadable_as_refusal
from chieubai.service.service import Service
from chieubai.store.sqlite.paged import PagedFile, PagedStore, Shelf
from chieubai.table.messages import NewDeal, read_message
from chieubai.table.replies import Refused, Reply
from chieubai.table.saved import Mode

PLAYER = "this device"

_MODES: dict[str, Mode] = {"": "own", "practice": "practice", "learn": "guided", "daily": "daily"}


class Line:
    """A page's connection to a table. An empty message, either way, ends it."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self.inbox: asyncio.Queue[str] = asyncio.Queue()
        self.tell = tell

    def send(self, reply: Reply) -> None:
        self.tell(msgspec.json.encode(reply).decode())

    def close(self) -> None:
        self.inbox.put_nowait("")


class App:
    def __init__(self, kits: Kits, path: str, shelf: Shelf, numpy_unpacked: Callable[[], Awaitable[None]]) -> None:
        self._file = PagedFile(Path(path), kits, shelf)
        self._service = Service(kits, PagedStore(self._file), InlineWorkers(kits, numpy_unpacked))
        self._lines: dict[Line, asyncio.Task[None]] = {}

    def visit(self, path: str, tell: Callable[[str], None]) -> Callable[[str], None]:
        """Returns what takes the page's messages."""
        game, _, kind = path.partition("/")
        line = Line(tell)
        self._lines[line] = asyncio.ensure_future(self._serve(line, game, _MODES[kind]))
        return line.inbox.put_nowait

    async def ask(self, name: str, question: str) -> str:
        return await _as_json(
            lambda: self._service.questions[name](PLAYER, msgspec.json.decode(question, type=Question))
        )

    async def use(self, name: str, query: str) -> str:
        game, _, tool = name.partition("/")

        async def answer() -> object:
            return tools(self._service.kits[game].game)[tool](msgspec.json.decode(query, type=dict[str, str]))

        return await _as_json(answer)

    async def import_records(self, path: str) -> str:
        with Path(path).open("rb") as file:  # noqa: ASYNC230 - it is in memory
            return await _as_json(lambda: self._service.import_records(PLAYER, file))

    async def back_up(self, path: str, browser: str) -> str:
        """Writes the database to that file, with what the page keeps for itself."""
        from chieubai.phone import backup  # slow to import, and seldom wanted

        async def answer() -> object:
            backup.write(Path(path), await self._file.run(lambda db: db.serialize()), browser)
            return {}

        return await _as_json(answer)

    async def check_backup(self, path: str) -> str:
        """Says what restoring that file would take off this device. It changes nothing."""
        from chieubai.phone import restoring

        return await _as_json(lambda: restoring.check(self._service.kits, self._file, PLAYER, Path(path)))

    async def restore(self, path: str, browser: str, set_aside: Callable[[str], Awaitable[bool]]) -> str:
        """Restores that file. `set_aside` is first given the path of a backup of what is here, with `browser` in it."""
        from chieubai.phone import restoring

        async def answer() -> object:
            await self.step_aside()
            return await restoring.restore(self._service.kits, self._file, PLAYER, Path(path), browser, set_aside)

        return await _as_json(answer)

    async def clear_unplayed(self) -> None:
        with suppress(Refusal):  # a table will say so
            await self._service.clear_unplayed()

    async def step_aside(self) -> None:
        """Drops all that is in memory, since what is kept may have changed under it."""
        for line in self._lines:
            line.close()
        await asyncio.gather(*self._lines.values(), return_exceptions=True)
        await self._file.forget()

    async def _serve(self, line: Line, game: str, mode: Mode) -> None:
        try:
            async with self._service.tables.visit(line, TableRequest(PLAYER, game, mode)) as visit:
                lost = asyncio.ensure_future(visit.lost())
                lost.add_done_callback(lambda _: line.close())  # the page then connects again, to a fresh copy
                while text := await line.inbox.get():
                    try:
                        if isinstance(message := read_message(text), NewDeal):
                            clear_caches()  # the heap never shrinks, so they mustn't fill up
                        await visit.send(message)
                    except Refusal as refusal:
                        line.send(Refused.of(refusal))
        except Refusal as refusal:
            line.send(Refused.of(refusal))
        finally:
            del self._lines[line]
            line.tell("")


async def _as_json(answer: Callable[[], Awaitable[object]]) -> str:
    try:
        with unreadable_as_refusal():
            found = await answer()
    except Refusal as refusal:
        found = Refused.of(refusal)
    return msgspec.json.encode(found).decode()
