"""Detects pages that have vanished without closing their WebSocket, as when a phone loses its signal."""

from starlette.status import WS_1011_INTERNAL_ERROR
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

PING_S, PONG_S = 5, 10
"""A page is pinged this often, and has this long to answer."""
SILENT_S = PING_S + PONG_S
"""A page whose ping times out has been silent for up to this long."""
CLOSE_PING_TIMEOUT = WS_1011_INTERNAL_ERROR


class PingingProtocol(WebSocketsSansIOProtocol):
    """Extends uvicorn's WebSocket protocol to tell the application when a ping goes unanswered."""

    def keepalive_timeout(self) -> None:
        """Passes on the close code. By itself, uvicorn tells the application only that the connection was lost."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": CLOSE_PING_TIMEOUT})
        super().keepalive_timeout()

    def shutdown(self) -> None:
        """Closes the connection even if it is closing already. uvicorn would fail, and leave the rest open."""
        try:
            super().shutdown()
        except InvalidState:
            self.transport.close()
