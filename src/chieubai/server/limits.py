"""How much one connection or one address may ask for. Each limit lies well above what a large family does."""

import ipaddress
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager

from cachetools import LRUCache
from starlette.requests import ClientDisconnect, Request

from chieubai.core.refusal import Refusal, RefusalCode

MAX_CONNECTIONS = 5000
MAX_CONNECTIONS_AN_ADDRESS = 300
MAX_UPLOADS, MAX_UPLOADS_AN_ADDRESS = 20, 5
MESSAGES_A_SECOND, MESSAGE_BURST = 20, 100
GUESS_BURST, GUESS_EVERY_S = 60, 20
_MOST_ADDRESSES = 50_000


class Bucket:
    def __init__(self, burst: int, every_s: float) -> None:
        self._burst, self._every_s = burst, every_s
        self._left, self._at = float(burst), time.monotonic()

    @property
    def left(self) -> float:
        return min(self._burst, self._left + (time.monotonic() - self._at) / self._every_s)

    def spend(self, debt: bool = False) -> bool:
        """Whether there was enough. With `debt`, trying counts too."""
        left = self.left
        self._left, self._at = left - (left >= 1 or debt), time.monotonic()
        return left >= 1


class ByAddress(LRUCache[str, Bucket]):
    def __init__(self, burst: int, every_s: float) -> None:
        super().__init__(_MOST_ADDRESSES)
        self._bucket_size = burst, every_s

    def __missing__(self, address: str) -> Bucket:
        bucket = self[address] = Bucket(*self._bucket_size)
        return bucket


class Limits:
    def __init__(self) -> None:
        self._wrong_codes = ByAddress(GUESS_BURST, GUESS_EVERY_S)
        self._seats_found = ByAddress(300, 2)
        self._erasures = ByAddress(20, 300)
        self._new_tables = ByAddress(60, 60)
        self._arrivals = ByAddress(1000, 0.2)
        self._questions = ByAddress(300, 0.05)
        self._open = Counter[str]()
        self._uploads = Counter[str]()
        self.connections = 0

    @contextmanager
    def connection(self, address: str) -> Iterator[None]:
        if self.connections >= MAX_CONNECTIONS:
            raise Refusal(RefusalCode.SERVER_FULL, f"the server holds {MAX_CONNECTIONS:,} connections at most")
        if not _is_local(address) and (
            self._open[address] >= MAX_CONNECTIONS_AN_ADDRESS or not self._arrivals[address].spend()
        ):
            raise Refusal(RefusalCode.TOO_MANY_CONNECTIONS, "this address has made too many connections; wait a little")
        self._open[address] += 1
        self.connections += 1
        try:
            yield
        finally:
            self._open[address] -= 1
            self.connections -= 1
            if not self._open[address]:
                del self._open[address]

    @contextmanager
    def upload(self, address: str) -> Iterator[None]:
        """Counts a file that is being imported. They are limited because each takes room on the disk."""
        if self._uploads[address] >= MAX_UPLOADS_AN_ADDRESS or self._uploads.total() >= MAX_UPLOADS:
            raise Refusal(RefusalCode.COACH_BUSY, "too many files are being read just now; try again shortly")
        self._uploads[address] += 1
        try:
            yield
        finally:
            self._uploads -= Counter([address])

    def make_table(self, address: str) -> None:
        if not _is_local(address) and not self._new_tables[address].spend():
            raise Refusal(RefusalCode.TOO_MANY_TABLES, "this address has made too many tables; wait a minute")

    def find_seat(self, address: str) -> None:
        if not _is_local(address) and not self._seats_found[address].spend():
            raise Refusal(RefusalCode.TOO_MANY_TABLES, "this address has asked for too many seats; wait a minute")

    def erase(self, address: str) -> None:
        """Each makes the player's tables load afresh, which drops a move and restarts a clock."""
        if not _is_local(address) and not self._erasures[address].spend():
            raise Refusal(
                RefusalCode.TOO_MANY_ERASURES, "too many players were erased from this address; wait five minutes"
            )

    def may_guess(self, address: str, wrong: bool) -> bool:
        guesses = self._wrong_codes[address]
        return guesses.spend() if wrong else guesses.left >= 1

    def ask(self, address: str) -> None:
        if not _is_local(address) and not self._questions[address].spend():
            raise Refusal(RefusalCode.TOO_FAST, "this address has asked too much; wait a moment")


def household(host: str) -> str:
    """One home has one IPv4 address, or a whole /64 of IPv6."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if address.version == 4 or address.is_loopback:
        return host
    return str(getattr(address, "ipv4_mapped", None) or ipaddress.ip_network((int(address), 64), strict=False))


def _is_local(address: str) -> bool:
    """The host's own computer. Behind a proxy, the address is the one that the proxy reports."""
    return address.startswith("127.") or address == "::1"


async def read_body(request: Request, most: int) -> bytes:
    return b"".join([chunk async for chunk in body_chunks(request, most)])


async def body_chunks(request: Request, most: int) -> AsyncIterator[bytes]:
    size = 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > most:
                raise Refusal(RefusalCode.TOO_LARGE, f"a request may be {most:,} bytes at most")
            yield chunk
    except ClientDisconnect:
        raise Refusal(RefusalCode.CUT_SHORT, "the request was cut short") from None
