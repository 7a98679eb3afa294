"""The routes."""

import mimetypes
from collections.abc import Callable, Mapping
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
from chieubai.bots.warming import Warming
from chieubai.game.deal import Query
from chieubai.game.refusal import Refusal
from chieubai.server.connection import Connection
from chieubai.server.guard import Guard
from chieubai.server.identity import is_key, new_key, player_key, remember
from chieubai.server.messages import MAX_MESSAGE_BYTES
from chieubai.tables.lesson import lesson_kit
from chieubai.tables.lobby import Lobby
from chieubai.tables.store import Store
from chieubai.tables.table import refusal_message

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
        _route("/odds", _page("pages/odds")),
        *_link_routes(store, site),
        Mount("/static", StaticFiles(directory=WEB)),
    ]
    for kit in games.values():
        routes += _game_routes(lobby, kit)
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


def _game_routes(lobby: Lobby, kit: Kit) -> list[BaseRoute]:
    game, warming = kit.game, Warming(kit)
    table = _html("table/table.html").replace("GAME", game.name)
    routes: list[BaseRoute] = [
        _route(f"/{game.name}", table),
        _socket(f"/ws/{game.name}", lobby, warming.kit, warming.start),
        _tool(f"/api/{game.name}/rulebook", lambda query: game.rulebook.describe()),
        _tool(f"/api/{game.name}/settings", lambda query: game.rulebook.settings(query.get("rules", ""))),
        *(_route(f"/{game.name}/{page}", _page(f"{game.name}/{page}")) for page in game.pages),
        *(_tool(f"/api/{game.name}/{name}", tool) for name, tool in game.tools.items()),
    ]
    if game.lesson:
        guided = lesson_kit(kit, game.lesson.read_text(encoding="utf-8"))
        page = table.replace(f"/{game.name}/table.js", f"/{game.name}/learn.js")
        routes += [_route(f"/{guided.game.name}", page), _socket(f"/ws/{guided.game.name}", lobby, guided)]
    return routes


def _socket(path: str, lobby: Lobby, kit: Kit, on_arrival: Callable[[], None] = lambda: None) -> WebSocketRoute:
    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        on_arrival()
        await Connection(socket).serve(lobby, kit)

    return WebSocketRoute(path, connect)


def _tool(path: str, tool: Callable[[Query], Mapping[str, object]]) -> Route:
    def answer(request: Request) -> Response:  # not async, so it runs in a thread
        try:
            body = tool(request.query_params)
        except Refusal as refusal:
            body = refusal_message(refusal)
        return Response(msgspec.json.encode(body), media_type="application/json")

    return Route(path, answer)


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
