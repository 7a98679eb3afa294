"""The routes."""

import mimetypes
from dataclasses import dataclass, field
from pathlib import Path

import msgspec
import segno
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from chieubai.bots.kit import Kit, Registry
from chieubai.server.connection import Connection
from chieubai.server.guard import Guard
from chieubai.server.identity import is_key, new_key, player_key, remember
from chieubai.server.messages import MAX_MESSAGE_BYTES
from chieubai.tables.lobby import Lobby
from chieubai.tables.store import Store

WEB = Path(__file__).parent.parent / "web"

_PRIVATE = {"Cache-Control": "no-store"}


@dataclass(frozen=True)
class Site:
    """How this server can be reached."""

    lan_url: str | None = None
    names: list[str] = field(default_factory=list)


def create_app(games: Registry, store: Store, site: Site) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers won't run
    lobby = Lobby(store)
    routes: list[BaseRoute] = [
        _route("/", _page("pages/home")),
        _route("/link", _page("pages/link")),
        *_link_routes(store, site),
        Mount("/static", StaticFiles(directory=WEB)),
    ]
    for name, kit in games.items():
        routes += [
            _route(f"/{name}", _html("table/table.html").replace("GAME", name)),
            _route(f"/{name}/rules", _page(f"{name}/rules")),
            _socket(f"/ws/{name}", lobby, kit),
        ]
    return Starlette(
        routes=routes,
        middleware=[Middleware(Guard, names=site.names), Middleware(GZipMiddleware, minimum_size=300)],
        exception_handlers={404: lambda request, error: HTMLResponse(_page("pages/missing"), 404)},
    )


def _html(file: str) -> str:
    return (WEB / file).read_text(encoding="utf-8")


def _page(script: str) -> str:
    return _html("shared/page.html").replace("PAGE", script)


def _route(path: str, html: str) -> Route:
    async def page(request: Request) -> Response:
        response = HTMLResponse(html, headers=_PRIVATE)
        remember(response, player_key(request) or new_key())
        return response

    return Route(path, page)


def _socket(path: str, lobby: Lobby, kit: Kit) -> WebSocketRoute:
    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        await Connection(socket).serve(lobby, kit)

    return WebSocketRoute(path, connect)


def _link_routes(store: Store, site: Site) -> list[Route]:
    async def own_link(request: Request) -> Response:
        key = player_key(request)
        if key is None or not await store.knows(key):
            return JSONResponse({"link": None}, headers=_PRIVATE)
        here = f"{request.url.scheme}://{request.url.netloc}"
        local = request.url.hostname in ("127.0.0.1", "localhost", "::1")
        link = f"{site.lan_url if local and site.lan_url else here}/link#{key}"  # a fragment is never sent or logged
        qr = segno.make(link, error="m").svg_data_uri(scale=5, light="#fff")
        return JSONResponse({"link": link, "qr": qr, "reachable": bool(site.lan_url)}, headers=_PRIVATE)

    async def follow_link(request: Request) -> Response:
        body = b""
        async for chunk in request.stream():
            if len(body := body + chunk) > MAX_MESSAGE_BYTES:
                return JSONResponse({"code": "too_large"}, 413)
        try:
            key = msgspec.json.decode(body, type=dict[str, str]).get("key", "")
        except (msgspec.MsgspecError, UnicodeError):
            return JSONResponse({"code": "bad_message"}, 400)
        if not is_key(key) or not await store.knows(key):
            return JSONResponse({"code": "unknown_link"}, 404)
        response = JSONResponse({}, headers=_PRIVATE)
        remember(response, key)
        return response

    return [Route("/api/link", own_link), Route("/api/link", follow_link, methods=["POST"])]
