"""Keeps other sites out, by checking each request's Host and Origin and adding security headers to each response."""

import re
from collections.abc import Collection

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_LOCAL_NAMES = {"localhost", "127.0.0.1", "[::1]"}
_HOST = re.compile(r"(\[[0-9a-f:]+\]|[\w.-]+?)\.?(?::\d{1,5})?")
_DOCUMENT_TYPES = ("text/html", "image/svg")
"""Only these get the two policies. Other files have no use for them, and they are longer than many of those files."""
_DEFAULT_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}


class OriginGuard:
    """Wraps an ASGI application, and refuses requests for a foreign host name or from a foreign origin."""

    def __init__(self, app: ASGIApp, names: Collection[str]) -> None:
        """Requests may be addressed to `names`, to this machine's local names, or to the address they came in on."""
        self._app = app
        self._names = names

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                response = MutableHeaders(scope=message)
                for name, value in _DEFAULT_HEADERS.items():
                    response.setdefault(name, value)
                if response.get("content-type", "").startswith(_DOCUMENT_TYPES):
                    response["Content-Security-Policy"] = _content_security_policy(host)
                    response["Referrer-Policy"] = "same-origin"
            await send(message)

        name = _HOST.fullmatch(host)
        if not name or name[1] not in {*_LOCAL_NAMES, *self._names, (scope.get("server") or [None])[0]}:
            refusal = PlainTextResponse("Foreign Host header. Use the address that chieubai printed.", 400)
        elif headers.get("origin", f"http://{host}").lower() not in (f"http://{host}", f"https://{host}"):
            refusal = PlainTextResponse("Foreign Origin header.", 403)
        else:
            await self._app(scope, receive, send_with_headers if scope["type"] == "http" else send)
            return
        if scope["type"] == "websocket":
            await send({"type": "websocket.close"})  # before the handshake, this is a 403
        else:
            await refusal(scope, receive, send)


def _content_security_policy(host: str) -> str:
    # Older Safaris don't count a WebSocket as 'self'.
    return (
        f"default-src 'self'; connect-src 'self' ws://{host} wss://{host}; img-src 'self' data:; "
        "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    )
