"""One page's WebSocket."""

import asyncio
import re

from msgspec.structs import replace
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.addresses import address_of
from chieubai.server.context import Context
from chieubai.server.identity import player_key
from chieubai.server.limits import GUESS_BURST, GUESS_EVERY_S, MESSAGE_BURST, MESSAGES_A_SECOND, Bucket
from chieubai.server.outbox import SHUT_OUT, Outbox
from chieubai.server.pings import SILENT_S, UNANSWERED
from chieubai.server.table_session import TableSession
from chieubai.service.open_tables import TableRequest
from chieubai.service.service import player_of
from chieubai.table import messages
from chieubai.table.replies import Invitation, Refused
from chieubai.table.saved import Mode

_FIRST_MESSAGE_S = 20
_OWN_LIMITS = {
    messages.Say: (5, 2),
    messages.Invite: (10, 2),
    messages.Scores: (10, 2),
    messages.Block: (30, 2),  # enough for everyone at a full table
}
"""At a shared table: each kind's burst, and then the seconds between two. Using one up leaves the others whole."""


class Connection:
    def __init__(self, socket: WebSocket, context: Context) -> None:
        self._socket = socket
        self._context = context
        self._address = address_of(socket)
        self._outbox = Outbox(socket)
        self._allowance = Bucket(MESSAGE_BURST, 1 / MESSAGES_A_SECOND)
        self._own_limits = {kind: Bucket(*limit) for kind, limit in _OWN_LIMITS.items()}
        self._code = ""

    async def serve(self, game: str, mode: Mode) -> None:
        """A shared table needs no game: the page's first message says which table it wants."""
        try:
            if (key := player_key(self._socket)) is None:
                raise Refusal(RefusalCode.NO_COOKIE, "the table needs its cookie: open the game's page first")
            with self._context.limits.connection(self._address):
                ticket, welcome = TableRequest(player_of(key), game, mode), None
                if mode == "shared":
                    first = await asyncio.wait_for(self._receive(), _FIRST_MESSAGE_S)
                    ticket = await self._find_table(ticket, first)
                    self._code = ticket.code
                    welcome = Invitation(ticket.code) if isinstance(first, messages.Host | messages.PlayNow) else None
                await self._read(TableSession(self._context, self._outbox, ticket, welcome))
        except Refusal as refusal:
            self._outbox.send(Refused.of(refusal))
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            await self._outbox.finish()

    async def _find_table(self, ticket: TableRequest, first: messages.Message) -> TableRequest:
        tables, limits, player = self._context.service.tables, self._context.limits, ticket.player
        match first:
            case messages.Host(game, name):
                limits.make_table(self._address)
                return replace(ticket, code=await tables.make_shared(player, game, name))
            case messages.PlayNow(game):
                limits.find_seat(self._address)
                return replace(ticket, code=await tables.find_seat(player, game), stranger=True)
            case messages.Join(code, name, bot):
                return replace(ticket, code=await self._checked(code, player), name=name, bot=bot)
            case messages.DropIn(code, watch):
                return replace(ticket, code=await self._checked(code, player), watch=watch, stranger=True)
        raise Refusal(RefusalCode.BAD_MESSAGE, "the first message must be host, join, play or drop_in")

    async def _checked(self, typed: str, player: str) -> str:
        """Once an address's guesses are used up, a right one is refused like a wrong one."""
        code, peers = re.sub("[^0-9]", "", typed), self._context.peers
        found = await self._context.service.store.find_shared(code, player)
        if found and found.been_there:
            return code
        if peers:
            allowed = await peers.cluster.may_guess(self._address, found is None, GUESS_BURST, GUESS_EVERY_S)
        else:
            allowed = self._context.limits.may_guess(self._address, found is None)
        if not allowed:
            raise Refusal(RefusalCode.TOO_MANY_GUESSES, "too many wrong codes came from this address; wait a minute")
        return code

    async def _receive(self) -> messages.Message:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect" or self._outbox.closed:
            raise WebSocketDisconnect(frame.get("code", SHUT_OUT))
        if not self._allowance.spend(debt=True):
            raise Refusal(RefusalCode.TOO_FAST, f"more than {MESSAGES_A_SECOND} messages a second")
        return messages.read_message(frame.get("text") or frame.get("bytes") or b"")

    async def _read(self, stay: TableSession) -> None:
        silent_for = 0
        try:
            while self._allowance.left > -MESSAGE_BURST:  # past that, refusals haven't slowed it
                try:
                    await self._pass_on(stay, await self._receive())
                except Refusal as refusal:
                    self._outbox.send(Refused.of(refusal))
        except WebSocketDisconnect as gone:
            silent_for = SILENT_S if gone.code == UNANSWERED else 0
        finally:
            await stay.end(silent_for)

    async def _pass_on(self, stay: TableSession, message: messages.Message) -> None:
        if self._code and (limit := self._own_limits.get(type(message))) and not limit.spend():
            raise Refusal(RefusalCode.TOO_FAST, "that kind of message may be sent once in two seconds")
        if self._code and isinstance(message, messages.Invite):  # only this server knows the page's address for it
            await stay.settle()
            code = await stay.invitation_code()
            link = self._context.site.link(self._socket, f"/join#{code}")
            self._outbox.send(Invitation(code, link.link, link.qr, link.reachable, link.local_link, link.may_open))
        else:
            await stay.receive(message)
