"""What is waiting to be sent on one WebSocket."""

import asyncio
from contextlib import suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.server.metrics import REFUSALS
from chieubai.table.replies import Refused, Reply

MAX_UNREAD = 500
"""Messages waiting for one page. Past it the page is dropped, and gets a fresh view when it reconnects."""
SHUT_OUT = WS_1008_POLICY_VIOLATION
_FAREWELL_S = 2


class Outbox:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._waiting: asyncio.Queue[str | int] = asyncio.Queue()
        """A number is the code to close with."""
        self._writer = asyncio.create_task(self._write())

    @property
    def closed(self) -> bool:
        return self._writer.done()

    def send(self, reply: Reply | str) -> None:
        """Never waits, so a slow reader holds nobody up. Text is a reply that another server has written."""
        if isinstance(reply, Refused):
            REFUSALS.labels(reply.code).inc()
        if self._waiting.qsize() >= MAX_UNREAD:
            self._writer.cancel()
        else:
            self._waiting.put_nowait(reply if isinstance(reply, str) else msgspec.json.encode(reply).decode())

    def close(self, code: int = SHUT_OUT) -> None:
        self._waiting.put_nowait(code)

    async def finish(self) -> None:
        self.close()
        await asyncio.wait([self._writer], timeout=_FAREWELL_S)
        self._writer.cancel()

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while isinstance(item := await self._waiting.get(), str):
                await self._socket.send_text(item)
            await self._socket.close(item)
