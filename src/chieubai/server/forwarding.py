"""Passing a page on to the server that owns its table: one WebSocket between the two servers for each such page.

The first message is the page's ticket. After that it carries the page's own messages and replies.
"""

import asyncio
import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

import msgspec
from starlette.status import WS_1012_SERVICE_RESTART
from starlette.websockets import WebSocket, WebSocketDisconnect
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException

from chieubai.core.refusal import Refusal
from chieubai.server.metrics import FORWARDED, MOVE_SECONDS
from chieubai.server.outbox import SHUT_OUT, Outbox
from chieubai.server.peers import Peers
from chieubai.server.pings import SILENT_S, UNANSWERED
from chieubai.service.open_tables import OpenTables, Stopping, TableRequest, Visit
from chieubai.store.interface import OwnedElsewhere, Peer, StaleTable
from chieubai.table.messages import Message, Move, read_message
from chieubai.table.replies import Refused

PATH = "/ws/peer"
_SECRET = "X-Chieubai-Secret"
_CONNECT_S = 3


class Unreachable(Exception):
    pass


class ForwardedVisit:
    def __init__(self, socket: ClientConnection, ended: "set[asyncio.Task[None]]") -> None:
        self.silent_for = 0.0
        self._socket = socket
        self._ended = ended

    async def send(self, message: Message) -> None:
        with suppress(ConnectionClosed):  # the next copy of the table will send a fresh state
            await self._socket.send(msgspec.json.encode(message), text=True)

    async def lost(self) -> None:
        await asyncio.wait(self._ended, return_when=asyncio.FIRST_COMPLETED)


@asynccontextmanager
async def forwarded(
    peers: Peers, owner: Peer, ticket: TableRequest, tell: Callable[[str], None], shut_out: Callable[[], None]
) -> AsyncIterator[ForwardedVisit]:
    try:
        socket = await connect(
            f"ws://{owner.address}{PATH}",
            additional_headers={_SECRET: owner.secret},
            open_timeout=_CONNECT_S,
            close_timeout=1,
            proxy=None,
            compression=None,
            ping_interval=None,  # its death is heard of sooner through the database
        )
    except (OSError, WebSocketException) as error:
        raise Unreachable(f"{owner.address} ({error or 'no answer'})") from None

    async def pass_back() -> None:
        with suppress(ConnectionClosed):
            await socket.send(msgspec.json.encode(ticket), text=True)
            async for text in socket:
                tell(str(text))
        if socket.close_code == SHUT_OUT:
            shut_out()

    tasks = {asyncio.create_task(pass_back()), asyncio.create_task(peers.death_of(owner))}
    visit = ForwardedVisit(socket, tasks)
    try:
        with FORWARDED.track_inprogress():
            yield visit
    finally:
        for task in tasks:
            task.cancel()
        await socket.close(UNANSWERED if visit.silent_for else 1000)


async def serve_forwarded(tables: OpenTables, peers: Peers, socket: WebSocket) -> None:
    """The other server has held the page to its limits already."""
    if not secrets.compare_digest(socket.headers.get(_SECRET, "").encode(), peers.me.secret.encode()):
        await socket.close()
        return
    await socket.accept()
    outbox = Outbox(socket)
    try:
        async with tables.visit(outbox, msgspec.json.decode(await socket.receive_text(), type=TableRequest)) as visit:
            watch = asyncio.create_task(visit.lost())
            watch.add_done_callback(lambda _: outbox.close(WS_1012_SERVICE_RESTART))
            try:
                while not outbox.closed:
                    await obey(visit, read_message(await socket.receive_text()))
            except WebSocketDisconnect as gone:
                visit.silent_for = SILENT_S if gone.code == UNANSWERED else 0
            finally:
                watch.cancel()
    except Refusal as refusal:
        outbox.send(Refused.of(refusal))
    except (OwnedElsewhere, StaleTable, Stopping, WebSocketDisconnect):
        outbox.close(WS_1012_SERVICE_RESTART)
    finally:
        await outbox.finish()


async def obey(visit: Visit | ForwardedVisit, message: Message) -> None:
    """A move is timed where its table is."""
    if isinstance(message, Move) and isinstance(visit, Visit):
        with MOVE_SECONDS.time():
            await visit.send(message)
    else:
        await visit.send(message)
