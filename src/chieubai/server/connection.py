"""One page's WebSocket."""

import asyncio
import re
from contextlib import AbstractAsyncContextManager, suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.game.refusal import Refusal
from chieubai.server.context import Context
from chieubai.server.identity import player_key
from chieubai.server.limits import MESSAGE_BURST, MESSAGES_A_SECOND, Bucket
from chieubai.server.pings import PING_S, PONG_S, UNANSWERED
from chieubai.server.site import address_of
from chieubai.service.service import player_of
from chieubai.service.tables import Visit
from chieubai.table import messages
from chieubai.table.replies import Invitation, Refused, Reply
from chieubai.table.saved import Mode

MAX_UNREAD = 500
"""Messages waiting for one page. Past it the page is dropped, and gets a fresh view when it reconnects."""
_FAREWELL_S = 2
_FIRST_MESSAGE_S = 20


class Connection:
    def __init__(self, socket: WebSocket, context: Context) -> None:
        self._socket = socket
        self._context = context
        self._address = address_of(socket)
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._writer = asyncio.create_task(self._write())
        self._allowance = Bucket(MESSAGE_BURST, 1 / MESSAGES_A_SECOND)
        self._chatter = Bucket(5, 2)
        self._code = ""

    def send(self, reply: Reply) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if self._outbox.qsize() >= MAX_UNREAD:
            self._writer.cancel()
        else:
            self._outbox.put_nowait(msgspec.json.encode(reply).decode())

    def close(self) -> None:
        self._outbox.put_nowait(None)

    async def serve(self, game: str, mode: Mode) -> None:
        """A shared table needs no game: the page's first message says which table it wants."""
        try:
            if (key := player_key(self._socket)) is None:
                raise Refusal("no_cookie", "the table needs its cookie: open the game's page first")
            with self._context.limits.connection(self._address):
                player, tables = player_of(key), self._context.service.tables
                first = await asyncio.wait_for(self._receive(), _FIRST_MESSAGE_S) if mode == "shared" else None
                going = await self._find_table(player, first) if first else tables.visit_own(self, player, game, mode)
                async with going as visit:
                    if isinstance(first, messages.Host):
                        self.send(Invitation(self._code))
                    await self._read(visit)
        except Refusal as refusal:
            self.send(Refused.of(refusal))
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self.close()
            await asyncio.wait([self._writer], timeout=_FAREWELL_S)
            self._writer.cancel()

    async def _find_table(self, player: str, first: messages.Message) -> AbstractAsyncContextManager[Visit]:
        tables, guesses = self._context.service.tables, self._context.limits.wrong_codes[self._address]
        if isinstance(first, messages.Host):
            self._context.limits.make_table(self._address)
            self._code = await tables.make_shared(player, first.game, first.name)
            return tables.visit_shared(self, player, self._code, None)
        if not isinstance(first, messages.Join):
            raise Refusal("bad_message", "the first message must be host or join")
        self._code = re.sub("[^0-9]", "", first.code)
        if guesses.spend():  # before looking, or many at once would all get in
            if await tables.exists(self._code):
                guesses.refund()
        elif not await tables.has_been_at(self._code, player):
            raise Refusal("too_many_guesses", "too many wrong codes came from this address; wait a minute")
        return tables.visit_shared(self, player, self._code, first.name)

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(WS_1008_POLICY_VIOLATION)

    async def _receive(self) -> messages.Message:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect" or self._writer.done():
            raise WebSocketDisconnect(frame.get("code", WS_1008_POLICY_VIOLATION))
        if not self._allowance.spend(debt=True):
            raise Refusal("too_fast", f"more than {MESSAGES_A_SECOND} messages a second")
        return messages.read_message(frame.get("text") or frame.get("bytes") or b"")

    async def _read(self, visit: Visit) -> None:
        while self._allowance.left > -MESSAGE_BURST:  # past that, refusals haven't slowed it
            try:
                await self._pass_on(visit, await self._receive())
            except Refusal as refusal:
                self.send(Refused.of(refusal))
            except WebSocketDisconnect as gone:
                visit.silent_for = PING_S + PONG_S if gone.code == UNANSWERED else 0
                return

    async def _pass_on(self, visit: Visit, message: messages.Message) -> None:
        chat = self._code and isinstance(message, messages.Say | messages.Invite | messages.Scores)
        if chat and not self._chatter.spend():
            raise Refusal("too_fast", "phrases, invitations and scores may be asked for once in two seconds")
        if chat and isinstance(message, messages.Invite):  # only the server knows its own address
            link = self._context.site.link(self._socket, f"/join#{self._code}")
            self.send(Invitation(self._code, link.link, link.qr, link.reachable, link.local_link, link.may_open))
        else:
            await visit.send(message)
