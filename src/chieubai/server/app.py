"""The routes."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path

import msgspec
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.websockets import WebSocket

from chieubai.bots.kit import Kit
from chieubai.bots.warming import Warming
from chieubai.coach.course import Courses
from chieubai.game.deal import Query
from chieubai.game.refusal import Refusal
from chieubai.server.coaching import Coaching
from chieubai.server.connection import Connection
from chieubai.server.guard import Guard
from chieubai.server.house import House
from chieubai.server.identity import is_key, new_key, player_key, remember
from chieubai.server.limits import Limits, read_body
from chieubai.server.memory import collect_garbage
from chieubai.server.messages import MAX_MESSAGE_BYTES
from chieubai.server.site import Site, address_of
from chieubai.tables.lesson import lesson_kit
from chieubai.tables.lobby import Lobby
from chieubai.tables.practice import PracticeTable
from chieubai.tables.store import Store
from chieubai.tables.table import Table
from chieubai.tables.watcher import PROTOCOL, refusal_message

WEB = Path(__file__).parent.parent / "web"

_PAGES = {"/": "home", "/link": "link", "/odds": "odds", "/join": "join", "/invite": "join"}
_COACH_PAGES = ["deals", "puzzles", "progress"]
_STATUS = {"cut_short": 400, "too_large": 413, "too_fast": 429}
_PRIVATE = {"Cache-Control": "no-store"}


def create_app(courses: Courses, store: Store, site: Site) -> Starlette:
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers won't run
    warming = {name: Warming(course.kit) for name, course in courses.items()}
    kits = {name: each.kit for name, each in warming.items()}
    house = House(Lobby(store, kits), site, Limits(), courses, warming)

    @asynccontextmanager
    async def lifespan(app: Starlette) -> AsyncIterator[None]:
        collecting = asyncio.create_task(collect_garbage(house.lobby))
        yield
        collecting.cancel()

    return Starlette(
        routes=[
            *(_route(house, path, _page(f"pages/{script}")) for path, script in _PAGES.items()),
            *(route for kit in kits.values() for route in _game_routes(house, kit)),
            *_link_routes(house),
            *(_route(house, f"/{page}", _page(f"coach/{page}")) for page in _COACH_PAGES),
            *Coaching(house).routes(),
            _health(house),
            _socket(house, "/ws/table", None),
            Mount("/static", StaticFiles(directory=WEB)),
        ],
        middleware=[Middleware(Guard, names=site.names), Middleware(GZipMiddleware, minimum_size=300)],
        exception_handlers={404: lambda request, error: HTMLResponse(_page("pages/missing"), 404)},
        lifespan=lifespan,
    )


def _html(file: str) -> str:
    return (WEB / file).read_text(encoding="utf-8")


def _page(script: str) -> str:
    return _html("shared/page.html").replace("PAGE", script)


def _route(house: House, path: str, html: str) -> Route:
    async def page(request: Request) -> Response:
        response = HTMLResponse(html, headers=_PRIVATE)
        remember(response, player_key(request) or new_key(), house.site.secure)
        return response

    return Route(path, page)


def _game_routes(house: House, kit: Kit) -> list[BaseRoute]:
    game, name = kit.game, kit.game.name
    table = _html("table/table.html").replace("GAME", name)
    routes: list[BaseRoute] = [
        _route(house, f"/{name}", table),
        *(_route(house, f"/{name}/{mode}", table) for mode in ("table", "practice", "review", "puzzle")),
        _socket(
            house, f"/ws/{name}/practice", replace(kit, game=replace(game, name=f"{name}/practice")), PracticeTable
        ),
        _socket(house, f"/ws/{name}", kit),
        _tool(house, f"/api/{name}/rulebook", lambda query: game.rulebook.describe()),
        _tool(house, f"/api/{name}/settings", lambda query: game.rulebook.settings(query.get("rules", ""))),
        *(_route(house, f"/{name}/{page}", _page(f"{name}/{page}")) for page in game.pages),
        *(_tool(house, f"/api/{name}/{path}", tool) for path, tool in game.tools.items()),
    ]
    if game.lesson:
        guided = lesson_kit(kit, game.lesson.read_text(encoding="utf-8"))
        page = table.replace(f"/{name}/table.js", f"/{name}/learn.js")
        routes += [_route(house, f"/{guided.game.name}", page), _socket(house, f"/ws/{guided.game.name}", guided)]
    return routes


def _socket(house: House, path: str, kit: Kit | None, kind: type[Table] = Table) -> WebSocketRoute:
    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        await Connection(socket, house).serve(kit, kind)

    return WebSocketRoute(path, connect)


def _tool(house: House, path: str, tool: Callable[[Query], Mapping[str, object]]) -> Route:
    async def answer(request: Request) -> Response:
        try:
            house.limits.ask(address_of(request))
            body = await asyncio.to_thread(tool, request.query_params)
        except Refusal as refusal:
            body = refusal_message(refusal)
        return Response(msgspec.json.encode(body), media_type="application/json")

    return Route(path, answer)


def _health(house: House) -> Route:
    async def health(request: Request) -> Response:
        try:
            await house.lobby.store.check()
        except Refusal as refusal:
            return JSONResponse({"status": refusal.code}, 503, _PRIVATE)
        counts = {"tables": len(house.lobby), "connections": house.limits.connections}
        return JSONResponse({"status": "ok", "protocol": PROTOCOL, **counts}, headers=_PRIVATE)

    return Route("/health", health)


def _link_routes(house: House) -> list[Route]:
    store, site = house.lobby.store, house.site

    async def own_link(request: Request) -> Response:
        key = player_key(request)
        known = key is not None and await store.knows(key)
        return JSONResponse(site.link(request, f"/link#{key}") if known else {"link": None}, headers=_PRIVATE)

    async def follow_link(request: Request) -> Response:
        try:
            key = msgspec.json.decode(await read_body(request, MAX_MESSAGE_BYTES), type=dict[str, str]).get("key", "")
        except (msgspec.MsgspecError, UnicodeError):
            return JSONResponse({"code": "bad_message"}, 400)
        if not is_key(key) or not await store.knows(key):
            return JSONResponse({"code": "unknown_link"}, 404)
        response = JSONResponse({}, headers=_PRIVATE)
        remember(response, key, site.secure)
        return response

    async def link(request: Request) -> Response:
        try:
            house.limits.ask(address_of(request))
            return await (follow_link if request.method == "POST" else own_link)(request)
        except Refusal as refusal:
            return JSONResponse({"code": refusal.code}, _STATUS.get(refusal.code, 503))

    return [Route("/api/link", link, methods=["GET", "POST"])]
