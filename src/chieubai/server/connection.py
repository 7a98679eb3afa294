"""One page's WebSocket."""

import asyncio
import logging
from contextlib import suppress

import msgspec
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.websockets import WebSocket, WebSocketDisconnect

from chieubai.bots.kit import Kit
from chieubai.game.deal import Json
from chieubai.game.refusal import Refusal
from chieubai.server import messages
from chieubai.server.identity import player_key
from chieubai.tables.lobby import Lobby
from chieubai.tables.table import FAULT, Table, Watcher, refusal_message

MAX_UNREAD = 500
"""Messages waiting for one page. Past it the page is dropped, and gets a fresh view when it reconnects."""
_FAREWELL_S = 2

log = logging.getLogger(__name__)


class Connection:
    def __init__(self, socket: WebSocket) -> None:
        self._socket = socket
        self._outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self._watcher = Watcher(self._send)
        self._writer = asyncio.create_task(self._write())

    async def serve(self, lobby: Lobby, kit: Kit) -> None:
        try:
            key = player_key(self._socket)
            if key is None:
                raise Refusal("no_cookie", "the table needs its cookie: open the game's page first")
            async with lobby.sit(key, kit, self._watcher) as table:
                await self._read(table)
        except Refusal as refusal:
            self._send(refusal_message(refusal))
        finally:
            self._outbox.put_nowait(None)
            await asyncio.wait([self._writer], timeout=_FAREWELL_S)
            self._writer.cancel()

    def _send(self, message: Json) -> None:
        """Never waits, so a slow reader holds nobody up."""
        if self._outbox.qsize() >= MAX_UNREAD:
            self._writer.cancel()
        else:
            self._outbox.put_nowait(msgspec.json.encode(message).decode())

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # the page has gone
            while (text := await self._outbox.get()) is not None:
                await self._socket.send_text(text)
            await self._socket.close(WS_1008_POLICY_VIOLATION)

    async def _read(self, table: Table) -> None:
        allowance = messages.Allowance()
        while not allowance.flooded and not self._writer.done():
            frame = await self._socket.receive()
            if frame["type"] == "websocket.disconnect":
                return
            try:
                allowance.spend()
                await self._obey(table, messages.read_message(frame.get("text") or frame.get("bytes") or b""))
            except Refusal as refusal:
                self._send(refusal_message(refusal))
                if refusal.code == "stale":
                    await table.refresh(self._watcher)
            except Exception:
                log.exception("A message could not be handled")
                self._send(refusal_message(FAULT))

    async def _obey(self, table: Table, message: messages.Message) -> None:
        seat = self._watcher.seat
        match message:
            case messages.Move(deal, turn, move):
                await table.move(seat, deal, turn, move)
            case messages.Hint(deal, turn):
                self._send({"type": "hints", "deal": deal, "turn": turn, "moves": await table.hints(seat, deal, turn)})
            case messages.NewDeal(deal):
                await table.new_deal(deal)
            case messages.Skip(deal):
                await table.skip(seat, deal)
            case messages.ChangeSettings():
                changes = msgspec.structs.asdict(message)
                await table.change_settings({name: value for name, value in changes.items() if value is not None})
            case messages.Ping():
                self._send({"type": "pong"})
