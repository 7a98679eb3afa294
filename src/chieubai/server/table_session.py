"""Keeps a page connected to its table, even when that table is reloaded or moves to another server."""

import asyncio
import logging
import time
from contextlib import AsyncExitStack, suppress

from msgspec.structs import replace

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.server.context import ServerContext
from chieubai.server.forwarding import ForwardedVisit, OwnerUnreachable, deliver, forwarded
from chieubai.server.metrics import HANDOVERS
from chieubai.server.outbox import Outbox
from chieubai.service.running_tables import ServerStopping, TableRequest, TableVisit
from chieubai.store.errors import OwnedElsewhere, StaleTable
from chieubai.table.messages import Message, Ping
from chieubai.table.replies import Pong, Refused, Reply

_WAIT_FOR_TABLE_S = 8
"""A message that comes while its table is between owners waits this long."""
_UNREACHABLE_S = 15
"""An unreachable owner is given up after this long. A dead one would have been replaced by then."""
_RETRY_S, _DATABASE_RETRY_S, _OWNER_RETRY_S = 0.05, 1, 2

log = logging.getLogger(__name__)


class TableSession:
    """Finds a page's table, passes messages both ways, and finds the table again whenever it is lost."""

    def __init__(
        self, context: ServerContext, outbox: Outbox, request: TableRequest, welcome: Reply | None = None
    ) -> None:
        """Starts looking for the table. `welcome` is sent to the page after the table's first reply."""
        self._context = context
        self._outbox = outbox
        self._request = request
        self._welcome = welcome
        self._visit: TableVisit | ForwardedVisit | None = None
        self._failure: Refusal | None = None
        self._lookup_done = asyncio.Event()
        """This is set while there is either a visit or a failure to report."""
        self._closed = False
        self._task = asyncio.create_task(self._stay_connected())

    def send(self, reply: Reply | str) -> None:
        """Sends one of the table's replies to the page."""
        self._outbox.send(reply)
        if not self._request.again:  # the page has joined, and rejoining must not undo later changes
            self._request = replace(self._request, name=None, watch=False, stranger=False, again=True)
            refused = reply.startswith('{"type":"refused"') if isinstance(reply, str) else isinstance(reply, Refused)
            if self._welcome and not refused:
                self._outbox.send(self._welcome)

    def close(self) -> None:
        """Disconnects the page, at the table's request."""
        self._closed = True
        self._outbox.close()

    async def wait_for_table(self) -> None:
        """Waits a few seconds at most, if the table is still being looked for."""
        if not self._lookup_done.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self._lookup_done.wait(), _WAIT_FOR_TABLE_S)

    async def invitation_code(self) -> str:
        """Returns the code that the table has now. The page may have joined by an older one."""
        found = await self._context.service.store.find_shared_table(self._request.code, self._request.player)
        if not (found and found.been_there):
            raise Refusal(RefusalCode.NO_TABLE, "no table has that code")
        return found.code

    async def receive(self, message: Message) -> None:
        """Passes one of the page's messages to the table. Raises a Refusal if the table can't be reached."""
        await self.wait_for_table()
        if isinstance(message, Ping) and not self._visit:
            self._outbox.send(Pong())
        elif self._visit:
            await deliver(self._visit, message)
        elif not self._task.done():
            raise self._failure or _unreachable()

    async def end(self, silent_for: float) -> None:
        """Leaves the table. `silent_for` is how many seconds the page had been silent before it was dropped."""
        if self._visit:
            self._visit.silent_for = silent_for
        self._task.cancel()
        await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        try:
            while not self._closed:
                pause = await self._visit_table()
                await asyncio.sleep(pause)
        except Refusal as refusal:
            self._outbox.send(Refused.of(refusal))
        except ServerStopping:
            pass
        except Exception:
            log.exception("A page's table met a fault")
        finally:
            self._lookup_done.set()
            self._outbox.close()

    async def _visit_table(self) -> float:
        """Visits the table until it is lost, and returns how long to wait before looking for it again."""
        again = self._request.again
        try:
            async with AsyncExitStack() as stack:
                visit = await self._find_table(stack)
                if again:
                    HANDOVERS.labels("here" if isinstance(visit, TableVisit) else "elsewhere").inc()
                self._visit, self._failure = visit, None
                self._lookup_done.set()
                try:
                    await visit.lost()
                finally:
                    self._visit = None
                    self._lookup_done.clear()
        except Refusal as refusal:
            if not again or refusal.code != RefusalCode.NOT_SAVED:
                raise
            self._failure = refusal
            self._lookup_done.set()
            return _DATABASE_RETRY_S
        return _RETRY_S

    async def _find_table(self, stack: AsyncExitStack) -> TableVisit | ForwardedVisit:
        deadline, membership = time.monotonic() + _UNREACHABLE_S, self._context.membership
        while True:
            try:
                return await stack.enter_async_context(self._context.service.tables.visit(self, self._request))
            except StaleTable:
                continue
            except OwnedElsewhere as elsewhere:
                owner = elsewhere.owner
            assert membership
            try:
                return await stack.enter_async_context(
                    forwarded(membership, owner, self._request, self.send, self.close)
                )
            except OwnerUnreachable as error:
                if time.monotonic() > deadline:
                    log.error("Can't reach the server at %s. Each needs --lan, or the right --advertise.", error)
                    raise _unreachable() from None
            with suppress(TimeoutError):
                await asyncio.wait_for(membership.wait_for_death(owner), _OWNER_RETRY_S)


def _unreachable() -> Refusal:
    return Refusal(RefusalCode.UNREACHABLE, "the server that has this table can't be reached just now")
