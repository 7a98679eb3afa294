"""Builds the Starlette application, with all of its routes."""

import mimetypes
from functools import partial
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import URL
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.routing import Mount, Route, WebSocketRoute
from starlette.staticfiles import StaticFiles
from starlette.types import Scope
from starlette.websockets import WebSocket

from chieubai.core.refusal import Refusal
from chieubai.plugin import GamePlugins, summaries
from chieubai.server import forwarding, metrics
from chieubai.server.addresses import ServerAddress
from chieubai.server.api import PRIVATE, api_routes
from chieubai.server.cluster_membership import ClusterMembership
from chieubai.server.connection import Connection
from chieubai.server.context import ServerContext
from chieubai.server.lifespan import lifespan
from chieubai.server.limits import RateLimits
from chieubai.server.origin_guard import OriginGuard
from chieubai.server.player_cookie import new_key, player_key, set_key_cookie
from chieubai.server.workers import ProcessWorkers
from chieubai.service.client_document import ClientDocument, folders, screens
from chieubai.service.service import Service
from chieubai.store.store import Store
from chieubai.table.replies import PROTOCOL
from chieubai.table.saved import DAILY_MODES, Mode


class _ClientFiles(StaticFiles):
    """Serves the client's many small files without Last-Modified. The ETag does its work, and every header adds up."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        del response.headers["last-modified"]
        return response


def create_app(
    plugins: GamePlugins,
    store: Store,
    server_address: ServerAddress,
    phone_app: Path | None = None,
    membership: ClusterMembership | None = None,
) -> Starlette:
    """Builds the application. With `phone_app`, it also serves that folder at /app."""
    mimetypes.add_type("text/javascript", ".js")  # Windows may say text/plain, which browsers won't run
    service = Service(plugins, store, workers := ProcessWorkers(plugins))
    context = ServerContext(service, server_address, RateLimits(), membership)
    document = ClientDocument(plugins, offers_app=bool(phone_app))
    metrics.TABLES.set_function(lambda: len(service.tables))
    metrics.CONNECTIONS.set_function(lambda: context.limits.connections)

    async def page(request: Request, missing: Exception | None = None) -> Response:
        html = document.at(request.scope["raw_path"].decode("latin-1"), server_address.base_url(request))
        response = HTMLResponse(html, 404 if missing else 200, PRIVATE)
        set_key_cookie(response, player_key(request) or new_key(), server_address.secure)
        return response

    peer_route = membership and WebSocketRoute(
        forwarding.PATH, partial(forwarding.serve_forwarded, service.tables, membership)
    )
    return Starlette(
        routes=[
            _table_route(context, "/ws/table", "", "shared"),
            *(_table_route(context, f"/ws/{name}", name, "own") for name in plugins),
            *(_table_route(context, f"/ws/{name}/practice", name, "practice") for name in plugins),
            *(
                _table_route(context, f"/ws/{it.name}/learn", it.name, "guided")
                for it in summaries(plugins)
                if it.has_lesson
            ),
            *(
                _table_route(context, f"/ws/{it.name}/{mode}", it.name, mode)
                for it in summaries(plugins)
                for mode in DAILY_MODES
                if it.has_coach
            ),
            *([peer_route] if peer_route else []),
            *(Route(path, page) for path in screens(plugins)),
            *api_routes(context),
            _health_route(context, workers),
            *(_phone_app_routes(phone_app) if phone_app else []),
            *(Mount(path, _ClientFiles(directory=folder)) for path, folder in folders(plugins).items()),
        ],
        middleware=[
            Middleware(OriginGuard, names=server_address.names),
            Middleware(GZipMiddleware, minimum_size=300, compresslevel=5),
        ],
        exception_handlers={404: page},
        lifespan=lambda app: lifespan(service, workers, membership),
    )


def _table_route(context: ServerContext, path: str, game: str, mode: Mode) -> WebSocketRoute:
    async def connect(socket: WebSocket) -> None:
        await socket.accept()
        await Connection(socket, context).serve(game, mode)

    return WebSocketRoute(path, connect)


def _phone_app_routes(folder: Path) -> list[Route | Mount]:
    """Serves the app for phones. Redirects are relative, since behind a proxy we don't know our own URL."""

    async def add_trailing_slash(request: Request) -> Response:
        return RedirectResponse(URL(f"{request.url.path.rpartition('/')[2]}/").replace(query=request.url.query))

    pages = [page.parent.relative_to(folder).parts for page in folder.rglob("index.html")]
    redirects = [Route("/".join(["/app", *page]), add_trailing_slash) for page in pages]
    return [*redirects, Mount("/app", StaticFiles(directory=folder, html=True))]


def _health_route(context: ServerContext, workers: ProcessWorkers) -> Route:
    async def health(request: Request) -> Response:
        try:
            await context.service.store.check()
            status = "cpus_stalled" if workers.stalled else "ok"
        except Refusal as refusal:
            status = refusal.code
        counts = {"tables": len(context.service.tables), "connections": context.limits.connections}
        return JSONResponse({"status": status, "protocol": PROTOCOL, **counts}, 200 if status == "ok" else 503, PRIVATE)

    return Route("/health", health)
