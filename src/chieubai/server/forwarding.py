"""Forwards a page to the server that owns its table, over one WebSocket between the two servers for each page.

The first message is the page's `TableRequest`. After that the socket carries the page's own messages and replies.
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
from chieubai.server.cluster_membership import ClusterMembership
from chieubai.server.metrics import FORWARDED, MOVE_SECONDS
from chieubai.server.outbox import CLOSE_FINAL, Outbox
from chieubai.server.websocket_pings import CLOSE_PING_TIMEOUT, SILENT_S
from chieubai.service.running_tables import RunningTables, ServerStopping, TableRequest, TableVisit
from chieubai.store.errors import OwnedElsewhere, StaleTable
from chieubai.store.models import PeerServer
from chieubai.table.messages import MakeMove, Message, read_message
from chieubai.table.replies import Refused

PATH = "/ws/peer"
_SECRET_HEADER = "X-Chieubai-Secret"
_CONNECT_S = 3


class OwnerUnreachable(Exception):
    """Says that the server that owns a table could not be connected to."""


class ForwardedVisit:
    """Stands in for a `TableVisit` whose table is on another server."""

    def __init__(self, socket: ClientConnection, ended: "set[asyncio.Task[None]]") -> None:
        self.silent_for = 0.0
        self._socket = socket
        self._ended = ended

    async def send(self, message: Message) -> None:
        with suppress(ConnectionClosed):  # the next copy of the table will send a fresh state
            await self._socket.send(msgspec.json.encode(message), text=True)

    async def lost(self) -> None:
        """Waits until the connection to the owner closes, or the owner dies."""
        await asyncio.wait(self._ended, return_when=asyncio.FIRST_COMPLETED)


@asynccontextmanager
async def forwarded(
    membership: ClusterMembership,
    owner: PeerServer,
    request: TableRequest,
    on_reply: Callable[[str], None],
    on_final_close: Callable[[], None],
) -> AsyncIterator[ForwardedVisit]:
    """Connects a page to its table on the server `owner`, for the length of the block.

    `on_reply` gets each reply as text. `on_final_close` is called if the owner ends the page's visit for good.
    """
    try:
        socket = await connect(
            f"ws://{owner.address}{PATH}",
            additional_headers={_SECRET_HEADER: owner.secret},
            open_timeout=_CONNECT_S,
            close_timeout=1,
            proxy=None,
            compression=None,
            ping_interval=None,  # the database reports the owner's death sooner
        )
    except (OSError, WebSocketException) as error:
        raise OwnerUnreachable(f"{owner.address} ({error or 'no answer'})") from None

    async def relay_replies() -> None:
        with suppress(ConnectionClosed):
            await socket.send(msgspec.json.encode(request), text=True)
            async for text in socket:
                on_reply(str(text))
        if socket.close_code == CLOSE_FINAL:
            on_final_close()

    tasks = {asyncio.create_task(relay_replies()), asyncio.create_task(membership.wait_for_death(owner))}
    visit = ForwardedVisit(socket, tasks)
    try:
        with FORWARDED.track_inprogress():
            yield visit
    finally:
        for task in tasks:
            task.cancel()
        await socket.close(CLOSE_PING_TIMEOUT if visit.silent_for else 1000)


async def serve_forwarded(tables: RunningTables, membership: ClusterMembership, socket: WebSocket) -> None:
    """Serves a page that another server has forwarded here. That server has applied the limits already."""
    if not secrets.compare_digest(socket.headers.get(_SECRET_HEADER, "").encode(), membership.me.secret.encode()):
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
                    await deliver(visit, read_message(await socket.receive_text()))
            except WebSocketDisconnect as disconnect:
                visit.silent_for = SILENT_S if disconnect.code == CLOSE_PING_TIMEOUT else 0
            finally:
                watch.cancel()
    except Refusal as refusal:
        outbox.send(Refused.of(refusal))
    except (OwnedElsewhere, StaleTable, ServerStopping, WebSocketDisconnect):
        outbox.close(WS_1012_SERVICE_RESTART)
    finally:
        await outbox.finish()


async def deliver(visit: TableVisit | ForwardedVisit, message: Message) -> None:
    """Sends a page's message to its table. A move is timed only by the server that owns the table."""
    if isinstance(message, MakeMove) and isinstance(visit, TableVisit):
        with MOVE_SECONDS.time():
            await visit.send(message)
    else:
        await visit.send(message)
