"""Finds the pages that have gone without a word, as a phone does when it loses its signal."""

from starlette.status import WS_1011_INTERNAL_ERROR
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.exceptions import InvalidState

PING_S, PONG_S = 5, 10
"""A page is pinged this often, and has this long to answer."""
SILENT_S = PING_S + PONG_S
UNANSWERED = WS_1011_INTERNAL_ERROR


class PingingProtocol(WebSocketsSansIOProtocol):
    def keepalive_timeout(self) -> None:
        """uvicorn closes with this code, but tells the application only that the connection was lost."""
        self.queue.put_nowait({"type": "websocket.disconnect", "code": UNANSWERED})
        super().keepalive_timeout()

    def shutdown(self) -> None:
        """uvicorn fails on a connection that is closing already, and would then leave the rest unclosed."""
        try:
            super().shutdown()
        except InvalidState:
            self.transport.close()
