"""A page's stay at a table, which outlasts any one copy of that table, on this server or another."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.context import Context
from chieubai.server.forwarding import ForwardedVisit, Unreachable, forwarded, obey
from chieubai.server.metrics import HANDOVERS
from chieubai.server.outbox import Outbox
from chieubai.service.open_tables import Stopping, TableRequest, Visit
from chieubai.store.interface import OwnedElsewhere, StaleTable
from chieubai.table.messages import Message, Ping
from chieubai.table.replies import Pong, Refused, Reply

_HELD_S = 8
"""For a message that comes while its table is between owners."""
_UNREACHABLE_S = 15
"""By then a dead owner would have been replaced."""
_AGAIN_S, _DATABASE_S, _OWNER_S = 0.05, 1, 2

log = logging.getLogger(__name__)


class TableSession:
    def __init__(self, context: Context, outbox: Outbox, ticket: TableRequest, welcome: Reply | None = None) -> None:
        """`welcome` follows the table's first reply."""
        self._context = context
        self._outbox = outbox
        self._ticket = ticket
        self._welcome = welcome
        self._visit: Visit | ForwardedVisit | None = None
        self._trouble: Refusal | None = None
        self._settled = asyncio.Event()
        """Whether there is either of those two."""
        self._over = False
        self._following = asyncio.create_task(self._follow())

    def send(self, reply: Reply | str) -> None:
        self._outbox.send(reply)
        if not self._ticket.again:  # it is in, and coming again mustn't undo what happens there
            self._ticket = replace(self._ticket, name=None, watch=False, stranger=False, again=True)
            refused = reply.startswith('{"type":"refused"') if isinstance(reply, str) else isinstance(reply, Refused)
            if self._welcome and not refused:
                self._outbox.send(self._welcome)

    def close(self) -> None:
        self._over = True
        self._outbox.close()

    async def settle(self) -> None:
        """Waits a while, if the table is still being looked for."""
        if not self._settled.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._settled.wait(), _HELD_S)

    async def invitation_code(self) -> str:
        """The code that the table has now. The page may have come by an older one."""
        found = await self._context.service.store.find_shared(self._ticket.code, self._ticket.player)
        if not (found and found.been_there):
            raise Refusal(RefusalCode.NO_TABLE, "no table has that code")
        return found.code

    async def receive(self, message: Message) -> None:
        await self.settle()
        if isinstance(message, Ping) and not self._visit:
            self._outbox.send(Pong())
        elif self._visit:
            await obey(self._visit, message)
        elif not self._following.done():
            raise self._trouble or _unreachable()

    async def end(self, silent_for: float) -> None:
        if self._visit:
            self._visit.silent_for = silent_for
        self._following.cancel()
        await asyncio.wait([self._following])

    async def _follow(self) -> None:
        try:
            while not self._over:
                pause = await self._stay_once()
                await asyncio.sleep(pause)
        except Refusal as refusal:
            self._outbox.send(Refused.of(refusal))
        except Stopping:
            pass
        except Exception:
            log.exception("A page's table met a fault")
        finally:
            self._settled.set()
            self._outbox.close()

    async def _stay_once(self) -> float:
        """Returns how long to wait before looking for the table again."""
        again = self._ticket.again
        try:
            async with AsyncExitStack() as stack:
                visit = await self._find(stack)
                if again:
                    HANDOVERS.labels("here" if isinstance(visit, Visit) else "elsewhere").inc()
                self._visit, self._trouble = visit, None
                self._settled.set()
                try:
                    await visit.lost()
                finally:
                    self._visit = None
                    self._settled.clear()
        except Refusal as refusal:
            if not again or refusal.code != "not_saved":
                raise
            self._trouble = refusal
            self._settled.set()
            return _DATABASE_S
        return _AGAIN_S

    async def _find(self, stack: AsyncExitStack) -> Visit | ForwardedVisit:
        give_up, peers = time.monotonic() + _UNREACHABLE_S, self._context.peers
        while True:
            try:
                return await stack.enter_async_context(self._context.service.tables.visit(self, self._ticket))
            except StaleTable:
                continue
            except OwnedElsewhere as elsewhere:
                owner = elsewhere.owner
            assert peers
            try:
                return await stack.enter_async_context(forwarded(peers, owner, self._ticket, self.send, self.close))
            except Unreachable as error:
                if time.monotonic() > give_up:
                    log.error("Can't reach the server at %s. Each needs --lan, or the right --advertise.", error)
                    raise _unreachable() from None
            with suppress(TimeoutError):
                await asyncio.wait_for(peers.death_of(owner), _OWNER_S)


def _unreachable() -> Refusal:
    return Refusal(RefusalCode.UNREACHABLE, "the server that has this table can't be reached just now")
