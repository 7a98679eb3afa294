"""The routes under /api. A deal travels as a token in a POST, so that it stays out of logs."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

import msgspec
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from chieubai.core.deal import Query
from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.addresses import address_of
from chieubai.server.context import Context
from chieubai.server.identity import is_key, new_key, player_key, remember
from chieubai.server.limits import body_chunks, read_body
from chieubai.server.metrics import REFUSALS
from chieubai.service.game_info import tools
from chieubai.service.question import Question, unreadable_as_refusal
from chieubai.service.service import Answerer, player_of
from chieubai.table.messages import MAX_MESSAGE_BYTES
from chieubai.table.replies import Refused

MAX_BODY_BYTES = 1_000_000
MAX_IMPORT_BYTES = 40_000_000
PRIVATE = {"Cache-Control": "no-store"}

_LINK_STATUS = {"cut_short": 400, "too_large": 413, "too_fast": 429}


def api_routes(context: Context) -> list[Route]:
    questions = {name: partial(_ask, answerer) for name, answerer in context.service.questions.items()}
    return [
        *(_route(context, f"/api/{name}", "POST", answer) for name, answer in questions.items()),
        _route(context, "/api/coach/import", "POST", partial(_import, context)),
        *(
            _route(context, f"/api/{name}/{path}", "GET", partial(_use, tool))
            for name, kit in context.service.kits.items()
            for path, tool in tools(kit.game).items()
        ),
        _route(context, "/api/lan", "POST", partial(_open_to_lan, context)),
        _route(context, "/api/community/erase", "POST", partial(_erase, context)),
        Route("/api/link", partial(_link, context), methods=["GET", "POST"]),
    ]


def _route(context: Context, path: str, method: str, answer: Callable[[Request], Awaitable[object]]) -> Route:
    """A route that answers with JSON. A refusal is JSON too, with status 200."""

    async def respond(request: Request) -> Response:
        try:
            context.limits.ask(address_of(request))
            with unreadable_as_refusal():
                body = await answer(request)
        except Refusal as refusal:
            REFUSALS.labels(refusal.code).inc()
            body = Refused.of(refusal)
        return body if isinstance(body, Response) else _json(body)

    return Route(path, respond, methods=[method])


def _json(body: object) -> Response:
    return Response(msgspec.json.encode(body), media_type="application/json", headers=PRIVATE)


async def _use(tool: Callable[[Query], object], request: Request) -> object:
    return await asyncio.to_thread(tool, request.query_params)


async def _ask(answerer: Answerer, request: Request) -> object:
    question = msgspec.json.decode(await read_body(request, MAX_BODY_BYTES), type=Question)
    return await answerer(_asker(request), question)


def _asker(request: Request) -> str:
    """Someone with no cookie is a new player each time, and not the same one as all the others who have none."""
    return player_of(player_key(request) or new_key())


async def _import(context: Context, request: Request) -> object:
    """The body is a file of records or links."""
    with context.limits.upload(address_of(request)), SpooledTemporaryFile(MAX_BODY_BYTES) as file:
        try:
            async for chunk in body_chunks(request, MAX_IMPORT_BYTES):
                file.write(chunk)
            file.seek(0)
        except OSError as error:
            raise Refusal(RefusalCode.NOT_SAVED, f"the server has no room for that file: {error.strerror}") from None
        return await context.service.import_records(_asker(request), cast(BinaryIO, file))


async def _erase(context: Context, request: Request) -> Response:
    """The browser goes on as someone new."""
    context.limits.erase(address_of(request))
    await context.service.store.erase(_asker(request))
    remember(response := _json({}), new_key(), context.site.secure)
    return response


async def _open_to_lan(context: Context, request: Request) -> object:
    if not (context.site.open_to_lan and context.site.may_open(request)):
        raise Refusal(RefusalCode.NOT_HERE, "only the computer that runs the server may open it to the network")
    await context.site.open_to_lan()
    return {}


async def _link(context: Context, request: Request) -> Response:
    try:
        context.limits.ask(address_of(request))
        return await (_follow_link if request.method == "POST" else _own_link)(context, request)
    except Refusal as refusal:
        return JSONResponse({"code": refusal.code}, _LINK_STATUS.get(refusal.code, 503))


async def _own_link(context: Context, request: Request) -> Response:
    key = player_key(request)
    known = key is not None and await context.service.store.knows(player_of(key))
    return _json(context.site.link(request, f"/link#{key}") if known else {"link": None})


async def _follow_link(context: Context, request: Request) -> Response:
    try:
        key = msgspec.json.decode(await read_body(request, MAX_MESSAGE_BYTES), type=dict[str, str]).get("key", "")
    except (msgspec.MsgspecError, UnicodeError):
        return JSONResponse({"code": "bad_message"}, 400)
    if not is_key(key) or not await context.service.store.knows(player_of(key)):
        return JSONResponse({"code": "unknown_link"}, 404)
    if (old_key := player_key(request)) and old_key != key:
        await context.service.sheets.copy_all(player_of(old_key), player_of(key))
    response = _json({})
    remember(response, key, context.site.secure)
    return response
