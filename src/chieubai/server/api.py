"""The HTTP routes under /api. A deal is sent as a token in the body of a POST, so that it stays out of logs."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import summaries
from chieubai.server.addresses import client_address
from chieubai.server.context import ServerContext
from chieubai.server.limits import body_chunks, read_body
from chieubai.server.metrics import REFUSALS
from chieubai.server.player_cookie import is_key, new_key, player_key, set_key_cookie
from chieubai.service.game_info import tool_names, tools
from chieubai.service.requests import unreadable_as_refusal
from chieubai.service.service import player_of
from chieubai.table.messages import MAX_MESSAGE_BYTES
from chieubai.table.replies import Refused

MAX_BODY_BYTES = 1_000_000
MAX_IMPORT_BYTES = 40_000_000
PRIVATE = {"Cache-Control": "no-store"}

_LINK_STATUS: dict[str, int] = {
    RefusalCode.BAD_MESSAGE: 400,
    RefusalCode.CUT_SHORT: 400,
    RefusalCode.UNKNOWN_LINK: 404,
    RefusalCode.TOO_LARGE: 413,
    RefusalCode.TOO_FAST: 429,
}


def api_routes(context: ServerContext) -> list[Route]:
    """Returns a route for each of the service's requests and each game's tools, and those that only a server has."""
    return [
        *(_route(context, f"/api/{name}", "POST", partial(_ask, context, name)) for name in context.service.endpoints),
        _route(context, "/api/coach/import", "POST", partial(_import, context)),
        *(
            _route(context, f"/api/{game.name}/{tool}", "GET", partial(_use_tool, context, game.name, tool))
            for game in summaries(context.service.plugins)
            for tool in tool_names(game)
        ),
        _route(context, "/api/lan", "POST", partial(_open_to_lan, context)),
        _route(context, "/api/community/erase", "POST", partial(_erase, context)),
        Route("/api/link", partial(_link, context), methods=["GET", "POST"]),
    ]


def _route(context: ServerContext, path: str, method: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    """Makes a route that answers with JSON. A refusal is JSON too, with status 200."""

    async def respond(request: Request) -> Response:
        try:
            context.limits.count_api_request(client_address(request))
            with unreadable_as_refusal():
                body = await answer(request)
        except Refusal as refusal:
            REFUSALS.labels(refusal.code).inc()
            body = Refused.of(refusal)
        return body if isinstance(body, Response) else _json(body)

    return Route(path, respond, methods=[method])


def _json(body: object) -> Response:
    return Response(msgspec.json.encode(body), media_type="application/json", headers=PRIVATE)


async def _use_tool(context: ServerContext, game: str, tool: str, request: Request) -> object:
    return await asyncio.to_thread(tools(context.service.plugins[game].game)[tool], request.query_params)


async def _ask(context: ServerContext, name: str, request: Request) -> object:
    return await context.service.answer(name, _player(request), await read_body(request, MAX_BODY_BYTES))


def _player(request: Request) -> str:
    """Returns the player who sent the request. Each request with no cookie is a new player, so none share data."""
    return player_of(player_key(request) or new_key())


async def _import(context: ServerContext, request: Request) -> object:
    """Imports the request's body, which is a file of records or links."""
    with context.limits.upload(client_address(request)), SpooledTemporaryFile(MAX_BODY_BYTES) as file:
        try:
            async for chunk in body_chunks(request, MAX_IMPORT_BYTES):
                file.write(chunk)
            file.seek(0)
        except OSError as error:
            raise Refusal(RefusalCode.NOT_SAVED, f"the server has no room for that file: {error.strerror}") from None
        return await context.service.import_records(_player(request), cast(BinaryIO, file))


async def _erase(context: ServerContext, request: Request) -> Response:
    """Erases the player, and gives the browser a new key."""
    context.limits.count_erasure(client_address(request))
    await context.service.store.erase(_player(request))
    set_key_cookie(response := _json({}), new_key(), context.address.secure)
    return response


async def _open_to_lan(context: ServerContext, request: Request) -> object:
    if not (context.address.open_to_lan and context.address.may_open(request)):
        raise Refusal(RefusalCode.NOT_HERE, "only the computer that runs the server may open it to the network")
    await context.address.open_to_lan()
    return {}


async def _link(context: ServerContext, request: Request) -> Response:
    """Serves the private link that moves a player to another device: GET gives the link, and POST follows it."""
    try:
        context.limits.count_api_request(client_address(request))
        return await (_follow_link if request.method == "POST" else _own_link)(context, request)
    except Refusal as refusal:
        return JSONResponse({"code": refusal.code}, _LINK_STATUS.get(refusal.code, 503))


async def _own_link(context: ServerContext, request: Request) -> Response:
    key = player_key(request)
    known = key is not None and await context.service.store.has_player(player_of(key))
    return _json(context.address.link(request, f"/link#{key}") if known else {"link": None})


async def _follow_link(context: ServerContext, request: Request) -> Response:
    """Makes this browser the link's player, and copies its score sheets to them."""
    with unreadable_as_refusal():
        key = msgspec.json.decode(await read_body(request, MAX_MESSAGE_BYTES), type=dict[str, str]).get("key", "")
    if not is_key(key) or not await context.service.store.has_player(player_of(key)):
        raise Refusal(RefusalCode.UNKNOWN_LINK, "no player has that link")
    if (old_key := player_key(request)) and old_key != key:
        await context.service.sheets.copy_all(player_of(old_key), player_of(key))
    response = _json({})
    set_key_cookie(response, key, context.address.secure)
    return response
