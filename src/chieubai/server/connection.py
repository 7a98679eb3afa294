"""Serves one page's WebSocket: finds the table that it asks for, and holds its messages to the limits."""

import asyncio
import re

from msgspec.structs import replace
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.addresses import client_address
from chieubai.server.context import ServerContext
from chieubai.server.limits import GUESS_BURST, GUESS_EVERY_S
from chieubai.server.outbox import CLOSE_FINAL, Outbox
from chieubai.server.player_cookie import player_key
from chieubai.server.table_session import TableSession
from chieubai.server.websocket_pings import CLOSE_PING_TIMEOUT, SILENT_S
from chieubai.service.running_tables import TableRequest
from chieubai.service.service import player_of
from chieubai.table import messages
from chieubai.table.replies import Invitation, Refused
from chieubai.table.saved import Mode

_FIRST_MESSAGE_S = 20


class Connection:
    """Reads one page's WebSocket, and passes its messages to a `TableSession`."""

    def __init__(self, socket: WebSocket, context: ServerContext) -> None:
        self._socket = socket
        self._context = context
        self._address = client_address(socket)
        self._outbox = Outbox(socket)
        self._id = ""
        """The id under which the limits count this connection's messages."""
        self._at_shared_table = False

    async def serve(self, game: str, mode: Mode) -> None:
        """Serves the page until it disconnects or is refused.

        For a shared table `game` is not used: the page's first message says which table it wants.
        """
        try:
            if (key := player_key(self._socket)) is None:
                raise Refusal(RefusalCode.NO_COOKIE, "the table needs its cookie: open the game's page first")
            with self._context.limits.connection(self._address) as self._id:
                request, welcome = TableRequest(player_of(key), game, mode), None
                if mode == "shared":
                    first = await asyncio.wait_for(self._receive(), _FIRST_MESSAGE_S)
                    request = await self._find_table(request, first)
                    self._at_shared_table = True
                    welcome = (
                        Invitation(request.code) if isinstance(first, messages.CreateTable | messages.PlayNow) else None
                    )
                await self._read_messages(TableSession(self._context, self._outbox, request, welcome))
        except Refusal as refusal:
            self._outbox.send(Refused.of(refusal))
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            await self._outbox.finish()

    async def _find_table(self, request: TableRequest, first: messages.Message) -> TableRequest:
        """Completes the request from the first message, which makes, finds or names a shared table."""
        tables, limits, player = self._context.service.tables, self._context.limits, request.player
        match first:
            case messages.CreateTable():
                limits.count_new_table(self._address)
                return replace(request, code=await tables.create_shared_table(player, first))
            case messages.PlayNow():
                limits.count_play_now(self._address)
                return replace(request, code=await tables.find_seat(player, first), stranger=True)
            case messages.JoinTable(code, name, bot):
                return replace(request, code=await self._checked_code(code, player), name=name, bot=bot)
            case messages.JoinListedTable(code, watch):
                return replace(request, code=await self._checked_code(code, player), watch=watch, stranger=True)
        raise Refusal(RefusalCode.BAD_MESSAGE, "the first message must be host, join, play or drop_in")

    async def _checked_code(self, typed: str, player: str) -> str:
        """Returns the digits of a typed table code, after counting it as a guess.

        Once an address's guesses are used up, a right code is refused like a wrong one.
        """
        code, membership = re.sub("[^0-9]", "", typed), self._context.membership
        found = await self._context.service.store.find_shared_table(code, player)
        if found and found.been_there:
            return code
        if membership:
            allowed = await membership.cluster.may_guess(self._address, found is None, GUESS_BURST, GUESS_EVERY_S)
        else:
            allowed = self._context.limits.may_guess(self._address, found is None)
        if not allowed:
            raise Refusal(RefusalCode.TOO_MANY_GUESSES, "too many wrong codes came from this address; wait a minute")
        return code

    async def _receive(self) -> messages.Message:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect" or self._outbox.closed:
            raise WebSocketDisconnect(frame.get("code", CLOSE_FINAL))
        self._context.limits.count_message(self._id)
        return messages.read_message(frame.get("text") or frame.get("bytes") or b"")

    async def _read_messages(self, session: TableSession) -> None:
        silent_for = 0
        try:
            while not self._context.limits.is_flooding(self._id):
                try:
                    await self._handle(session, await self._receive())
                except Refusal as refusal:
                    self._outbox.send(Refused.of(refusal))
        except WebSocketDisconnect as disconnect:
            silent_for = SILENT_S if disconnect.code == CLOSE_PING_TIMEOUT else 0
        finally:
            await session.end(silent_for)

    async def _handle(self, session: TableSession, message: messages.Message) -> None:
        if self._at_shared_table:
            self._context.limits.count_shared_table_message(self._id, message)
        # An invitation is made here, since only this server knows the URL by which the page reached it.
        if self._at_shared_table and isinstance(message, messages.AskForInvitation):
            await session.wait_for_table()
            code = await session.invitation_code()
            link = self._context.address.link(self._socket, f"/join#{code}")
            self._outbox.send(Invitation(code, link.link, link.qr, link.local_link, link.may_open))
        else:
            await session.receive(message)
