"""Limits how much one connection or one client address may ask for. Each limit is well above a large family's use."""

import ipaddress
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import count

from starlette.requests import ClientDisconnect, Request
from throttled import MemoryStore, Quota, Throttled, per_duration, per_sec

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.table import messages

MAX_CONNECTIONS = 5000
MAX_CONNECTIONS_PER_ADDRESS = 300
MAX_UPLOADS, MAX_UPLOADS_PER_ADDRESS = 20, 5
MESSAGES_PER_SECOND, MESSAGE_BURST = 20, 100
MAX_REFUSED_MESSAGES = 100
"""A connection is closed once it is this many messages over its rate limit."""
GUESS_BURST, GUESS_EVERY_S = 60, 20
MAX_TRACKED_ADDRESSES = 50_000

_BURSTS_BY_MESSAGE_TYPE = {
    messages.SayPhrase: 5,
    messages.SendChat: 20,
    messages.AskForInvitation: 10,
    messages.AskForScoreboard: 10,
    messages.BlockPerson: 30,  # enough for everyone at a full table
}
"""At a shared table, each of these types has a limit of its own: this burst, and then one in two seconds."""


def _one_every(seconds: int, burst: int) -> Quota:
    return per_duration(timedelta(seconds=seconds), 1, burst)


def _rate_limiter(quota: Quota, max_keys: int = MAX_TRACKED_ADDRESSES) -> Throttled:
    """Returns a rate limiter that bounds its memory by forgetting the least recently used keys.

    GCRA refills smoothly and by the monotonic clock. The library's token bucket counts whole seconds of wall time.
    """
    return Throttled(using="gcra", quota=quota, store=MemoryStore(options={"MAX_SIZE": max_keys}))


class RateLimits:
    """Holds one server's counts. Each `count_` method counts one request, and raises a Refusal if it is over the limit.

    `docs/limits.md` lists the limits, and which of them spare the host's own computer.
    """

    def __init__(self) -> None:
        self.connections = 0
        self._connection_ids = count()
        self._open_connections = Counter[str]()
        self._open_uploads = Counter[str]()
        self._new_connections = _rate_limiter(per_sec(5, burst=1000))
        self._api_requests = _rate_limiter(per_sec(20, burst=300))
        self._new_tables = _rate_limiter(_one_every(60, burst=60))
        self._play_now = _rate_limiter(_one_every(2, burst=300))
        self._erasures = _rate_limiter(_one_every(300, burst=20))
        self._wrong_codes = _rate_limiter(_one_every(GUESS_EVERY_S, GUESS_BURST))
        # These two are keyed by a connection's id, and the others by an address.
        self._messages = _rate_limiter(
            per_sec(MESSAGES_PER_SECOND, burst=MESSAGE_BURST + MAX_REFUSED_MESSAGES), MAX_CONNECTIONS
        )
        self._messages_by_type = {
            kind: _rate_limiter(_one_every(2, burst), MAX_CONNECTIONS)
            for kind, burst in _BURSTS_BY_MESSAGE_TYPE.items()
        }

    @contextmanager
    def connection(self, address: str) -> Iterator[str]:
        """Counts a WebSocket while it is open, and yields the id under which its messages are counted."""
        if self.connections >= MAX_CONNECTIONS:
            raise Refusal(RefusalCode.SERVER_FULL, f"the server holds {MAX_CONNECTIONS:,} connections at most")
        too_many_open = not _is_local(address) and self._open_connections[address] >= MAX_CONNECTIONS_PER_ADDRESS
        if too_many_open or _over_limit(self._new_connections, address):
            raise Refusal(RefusalCode.TOO_MANY_CONNECTIONS, "this address has made too many connections; wait a little")
        self._open_connections[address] += 1
        self.connections += 1
        try:
            yield str(next(self._connection_ids))
        finally:
            self._open_connections[address] -= 1
            self.connections -= 1
            if not self._open_connections[address]:
                del self._open_connections[address]

    @contextmanager
    def upload(self, address: str) -> Iterator[None]:
        """Counts a file while it is being imported. Uploads are limited because each takes room on the disk."""
        if self._open_uploads[address] >= MAX_UPLOADS_PER_ADDRESS or self._open_uploads.total() >= MAX_UPLOADS:
            raise Refusal(RefusalCode.COACH_BUSY, "too many files are being read just now; try again shortly")
        self._open_uploads[address] += 1
        try:
            yield
        finally:
            self._open_uploads -= Counter([address])

    def count_message(self, connection_id: str) -> None:
        """Counts any WebSocket message. Refused messages count too: they use up the last part of the burst."""
        if self._messages.limit(connection_id).state.remaining < MAX_REFUSED_MESSAGES:
            raise Refusal(RefusalCode.TOO_FAST, f"more than {MESSAGES_PER_SECOND} messages a second")

    def is_flooding(self, connection_id: str) -> bool:
        """Returns whether refusals have failed to slow a connection, so that it should be closed."""
        return self._messages.peek(connection_id).remaining < 1

    def count_shared_table_message(self, connection_id: str, message: messages.Message) -> None:
        """Counts a message against its own type's limit, if that type has one."""
        if (limiter := self._messages_by_type.get(type(message))) and limiter.limit(connection_id).limited:
            raise Refusal(RefusalCode.TOO_FAST, "that kind of message may be sent once in two seconds")

    def count_new_table(self, address: str) -> None:
        if _over_limit(self._new_tables, address):
            raise Refusal(RefusalCode.TOO_MANY_TABLES, "this address has made too many tables; wait a minute")

    def count_play_now(self, address: str) -> None:
        if _over_limit(self._play_now, address):
            raise Refusal(RefusalCode.TOO_MANY_TABLES, "this address has asked for too many seats; wait a minute")

    def count_erasure(self, address: str) -> None:
        """Counts a player's erasure. Each one reloads that player's tables, which drops a move and restarts a clock."""
        if _over_limit(self._erasures, address):
            raise Refusal(
                RefusalCode.TOO_MANY_ERASURES, "too many players were erased from this address; wait five minutes"
            )

    def count_api_request(self, address: str) -> None:
        if _over_limit(self._api_requests, address):
            raise Refusal(RefusalCode.TOO_FAST, "this address has asked too much; wait a moment")

    def may_guess(self, address: str, wrong: bool) -> bool:
        """Returns whether the address may try a table code. Only wrong codes use up its guesses."""
        if wrong:
            return not self._wrong_codes.limit(address).limited
        return self._wrong_codes.peek(address).remaining >= 1


def _over_limit(limiter: Throttled, address: str) -> bool:
    """Counts one request, and returns whether it is over the limit. The host's own computer never is."""
    return not _is_local(address) and limiter.limit(address).limited


def address_block(host: str) -> str:
    """Returns the address that limits are counted by. One home has one IPv4 address, or a whole /64 of IPv6."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host
    if address.version == 4 or address.is_loopback:
        return host
    return str(getattr(address, "ipv4_mapped", None) or ipaddress.ip_network((int(address), 64), strict=False))


def _is_local(address: str) -> bool:
    """Returns whether this is the host's own computer. Behind a proxy, the address is the one that it reports."""
    return address.startswith("127.") or address == "::1"


async def read_body(request: Request, max_bytes: int) -> bytes:
    """Returns a request's body. Raises a Refusal if it is too large or is cut short."""
    return b"".join([chunk async for chunk in body_chunks(request, max_bytes)])


async def body_chunks(request: Request, max_bytes: int) -> AsyncIterator[bytes]:
    """Yields a request's body as it arrives. Raises a Refusal if it is too large or is cut short."""
    size = 0
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > max_bytes:
                raise Refusal(RefusalCode.TOO_LARGE, f"a request may be {max_bytes:,} bytes at most")
            yield chunk
    except ClientDisconnect:
        raise Refusal(RefusalCode.CUT_SHORT, "the request was cut short") from None
