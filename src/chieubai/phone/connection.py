"""Carries messages between a table on a phone and one page: the phone's own, or a guest's by way of the relay."""

import asyncio
from collections.abc import AsyncIterator, Callable

import msgspec

from chieubai.core.caches import clear_caches
from chieubai.core.refusal import Refusal
from chieubai.service.running_tables import TableVisit
from chieubai.table.messages import AskForNewDeal, Message, read_message
from chieubai.table.replies import Refused, Reply


class PhoneConnection:
    """A page's connection to a table. An empty message in either direction ends it."""

    def __init__(self, post_to_page: Callable[[str], None]) -> None:
        self.inbox: asyncio.Queue[str] = asyncio.Queue()
        self.post_to_page = post_to_page

    def send(self, reply: Reply) -> None:
        self.post_to_page(msgspec.json.encode(reply).decode())

    def close(self) -> None:
        self.inbox.put_nowait("")

    async def messages(self, visit: TableVisit) -> AsyncIterator[Message]:
        """Yields the page's messages until it closes or its table does. An unreadable one is refused."""
        lost = asyncio.ensure_future(visit.lost())
        lost.add_done_callback(lambda _: self.close())  # the page then connects again, to a fresh copy
        try:
            while text := await self.inbox.get():
                try:
                    message = read_message(text)
                except Refusal as refusal:
                    self.send(Refused.of(refusal))
                    continue
                if isinstance(message, AskForNewDeal):
                    clear_caches()  # the heap never shrinks, so the caches mustn't fill up
                yield message
        finally:
            lost.cancel()
