"""Queues the messages that wait to be sent on one WebSocket."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.server.metrics import REFUSALS
from chieubai.table.replies import Refused, Reply

MAX_UNREAD = 500
"""A page with this many messages waiting is dropped. It gets a fresh view when it reconnects."""
CLOSE_FINAL = WS_1008_POLICY_VIOLATION
"""The close code that ends a visit for good, so that a forwarding server does not look for the table again."""
_FLUSH_S = 2


class Outbox:
    """Sends replies on a WebSocket in order, from a task of its own."""

    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._queue: asyncio.Queue[str | int] = asyncio.Queue()
        """Holds text to send or, as a number, the code to close with."""
        self._writer = asyncio.create_task(self._write())

    @property
    def closed(self) -> bool:
        return self._writer.done()

    def send(self, reply: Reply | str) -> None:
        """Queues a reply without waiting, so a slow reader delays nobody. Text is a reply from another server."""
        if isinstance(reply, Refused):
            REFUSALS.labels(reply.code).inc()
        if self._queue.qsize() >= MAX_UNREAD:
            self._writer.cancel()
        else:
            self._queue.put_nowait(reply if isinstance(reply, str) else msgspec.json.encode(reply).decode())

    def close(self, code: int = CLOSE_FINAL) -> None:
        """Closes the socket once the queued replies have been sent."""
        self._queue.put_nowait(code)

    async def finish(self) -> None:
        """Closes the socket, and waits briefly for the queued replies to be sent."""
        self.close()
        await asyncio.wait([self._writer], timeout=_FLUSH_S)
        self._writer.cancel()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while isinstance(item := await self._queue.get(), str):
                await self._socket.send_text(item)
            await self._socket.close(item)
