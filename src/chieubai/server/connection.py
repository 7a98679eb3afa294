"""One page's WebSocket."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.bots.kit import Kit
from chieubai.game.deal import Json
from chieubai.game.refusal import Refusal
from chieubai.server import messages
from chieubai.server.house import House
from chieubai.server.identity import player_key
from chieubai.server.limits import MESSAGE_BURST, MESSAGES_A_SECOND, Bucket
from chieubai.server.pings import PING_S, PONG_S, UNANSWERED
from chieubai.server.site import address_of
from chieubai.server.tutor import help_player
from chieubai.tables.shared import SharedTable
from chieubai.tables.table import Table
from chieubai.tables.watcher import FAULT, Watcher, refusal_message

MAX_UNREAD = 500
"""Messages waiting for one page. Past it the page is dropped, and gets a fresh view when it reconnects."""
_FAREWELL_S = 2
_FIRST_MESSAGE_S = 20

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, socket: WebSocket, house: House) -> None:
        self._socket = socket
        self._house = house
        self._address = address_of(socket)
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._watcher = Watcher(self._send, close=lambda: self._outbox.put_nowait(None))
        self._writer = asyncio.create_task(self._write())
        self._allowance = Bucket(MESSAGE_BURST, 1 / MESSAGES_A_SECOND)
        self._chatter = Bucket(5, 2)
        self._code = ""

    async def serve(self, kit: Kit | None, kind: type[Table]) -> None:
        """At the player's own table for that game, or with None at the shared one that they ask for."""
        try:
            if (key := player_key(self._socket)) is None:
                raise Refusal("no_cookie", "the table needs its cookie: open the game's page first")
            with self._house.limits.connection(self._address):
                sitting: AbstractAsyncContextManager[Table]
                sitting = self._house.lobby.sit(key, kit, self._watcher, kind) if kit else self._sit_with_others(key)
                async with sitting as table:
                    await self._read(table)
        except Refusal as refusal:
            self._send(refusal_message(refusal))
        except (WebSocketDisconnect, TimeoutError):
            pass
        finally:
            self._watcher.close()
            await asyncio.wait([self._writer], timeout=_FAREWELL_S)
            self._writer.cancel()

    @asynccontextmanager
    async def _sit_with_others(self, key: str) -> AsyncIterator[Table]:
        lobby, guesses = self._house.lobby, self._house.limits.wrong_codes[self._address]
        first = await asyncio.wait_for(self._receive(), _FIRST_MESSAGE_S)
        if isinstance(first, messages.Host):
            self._house.limits.make_table(self._address)
            self._code, name = await lobby.make_table(key, first.game, first.name), None
        elif isinstance(first, messages.Join):
            self._code, name = re.sub("[^0-9]", "", first.code), first.name
            if guesses.spend():  # before looking, or many at once would all get in
                if await lobby.store.open_shared(self._code):
                    guesses.refund()
            elif not await lobby.has_sat(self._code, key):
                raise Refusal("too_many_guesses", "too many wrong codes came from this address; wait a minute")
        else:
            raise Refusal("bad_message", "the first message must be host or join")
        async with lobby.sit_with(self._code, key, name, self._watcher) as table:
            if isinstance(first, messages.Host):
                self._send({"type": "invitation", "code": self._code})
            yield table

    def _send(self, message: Json) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if "game" in message:
            self._house.warming[message["game"]].start()
        if self._outbox.qsize() >= MAX_UNREAD:
            self._writer.cancel()
        else:
            self._outbox.put_nowait(msgspec.json.encode(message).decode())

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(WS_1008_POLICY_VIOLATION)

    async def _receive(self) -> messages.Message:
        frame = await self._socket.receive()
        if frame.get("code") == UNANSWERED:
            self._watcher.silent_for = PING_S + PONG_S
        if frame["type"] == "websocket.disconnect" or self._writer.done():
            raise WebSocketDisconnect
        if not self._allowance.spend(debt=True):
            raise Refusal("too_fast", f"more than {MESSAGES_A_SECOND} messages a second")
        return messages.read_message(frame.get("text") or frame.get("bytes") or b"")

    async def _read(self, table: Table) -> None:
        while self._allowance.left > -MESSAGE_BURST:  # past that, refusals haven't slowed it
            try:
                await self._obey(table, await self._receive())
            except Refusal as refusal:
                self._send(refusal_message(refusal))
                if refusal.code == "stale":
                    await table.refresh(self._watcher)
            except WebSocketDisconnect:
                raise
            except Exception:
                log.exception("A message could not be handled")
                self._send(refusal_message(FAULT))

    async def _obey(self, table: Table, message: messages.Message) -> None:
        page = self._watcher
        match message:
            case messages.Move(deal, turn, move):
                await table.move(page, deal, turn, move)
            case messages.Hint() | messages.Check() | messages.SetUp() | messages.TakeBack():
                await help_player(self._house, table, page, message)
            case messages.NewDeal(deal):
                await table.new_deal(page, deal)
            case messages.Skip(deal):
                await table.skip(page, deal)
            case messages.ChangeSettings():
                changes = msgspec.structs.asdict(message)
                await table.change_settings(page, {name: value for name, value in changes.items() if value is not None})
            case messages.Ping():
                self._send({"type": "pong"})
            case _ if isinstance(table, SharedTable):
                await self._obey_in_company(table, message)
            case _:
                raise Refusal("not_shared", "that is only for a shared table")

    async def _obey_in_company(self, table: SharedTable, message: messages.Message) -> None:
        page = self._watcher
        match message:
            case messages.Wait(deal, turn):
                await table.wait(page, deal, turn)
            case messages.Count(deal, turn):
                await table.count(page, deal, turn)
            case messages.Decline():
                await table.decline(page)
            case messages.Back():
                await table.come_back(page)
            case messages.Seat(person, seat):
                await table.seat(page, person, seat)
            case messages.Remove(person):
                await table.dismiss(page, person)
            case messages.Say() | messages.Invite() | messages.Scores():
                await self._chat(table, message)
            case _:
                raise Refusal("bad_message", "this connection is at a table already")

    async def _chat(self, table: SharedTable, message: messages.Say | messages.Invite | messages.Scores) -> None:
        if not self._chatter.spend():
            raise Refusal("too_fast", "phrases, invitations and scores may be asked for once in two seconds")
        match message:
            case messages.Say(phrase):
                table.say(self._watcher, phrase)
            case messages.Invite():
                link = self._house.site.link(self._socket, f"/join#{self._code}")
                self._send({"type": "invitation", "code": self._code} | link)
            case messages.Scores():
                self._send(await table.scores())
