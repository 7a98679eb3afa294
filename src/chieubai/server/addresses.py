"""How this server can be reached, and the links that follow from it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from ipaddress import ip_address

import segno
from msgspec import Struct
from starlette.requests import HTTPConnection

from chieubai.server.limits import household

_FORWARDED = {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}


class Link(Struct):
    link: str
    qr: str
    reachable: bool
    """Whether another device could open it."""
    local_link: str | None
    may_open: bool
    """Whether this browser may open the server to the home network."""


@dataclass
class ServerAddress:
    lan_url: str | None = None
    names: list[str] = field(default_factory=list)
    public_url: str | None = None
    local_url: str | None = None
    """By the computer's .local name."""
    open_to_lan: Callable[[], Awaitable[None]] | None = None
    """None where that is never offered."""

    def address(self, connection: HTTPConnection) -> str:
        """As another device would need it."""
        return self.public_url or (self.lan_url if _is_local(connection) else None) or _origin(connection)

    def link(self, connection: HTTPConnection, path: str) -> Link:
        """Secrets go after a #, which is never sent or logged."""
        link = self.address(connection) + path
        qr = segno.make(link, error="m").svg_data_uri(scale=5, light="#fff")
        by_name = self.local_url not in (None, _origin(connection)) and not self.public_url
        reachable = bool(self.public_url or self.lan_url or not _is_local(connection))
        may_open = not reachable and self.may_open(connection)
        return Link(link, qr, reachable, f"{self.local_url}{path}" if by_name else None, may_open)

    def may_open(self, connection: HTTPConnection) -> bool:
        """Only a browser on this computer may. A proxy connects from here too, but says so."""
        if not (self.open_to_lan and connection.client and _is_local(connection)):
            return False
        return ip_address(connection.client.host).is_loopback and not _FORWARDED & set(connection.headers)

    @property
    def secure(self) -> bool:
        return bool(self.public_url and self.public_url.startswith("https:"))


def _origin(connection: HTTPConnection) -> str:
    return f"{connection.url.scheme.replace('ws', 'http')}://{connection.url.netloc}"


def _is_local(connection: HTTPConnection) -> bool:
    return connection.url.hostname in ("127.0.0.1", "localhost", "::1")


def address_of(connection: HTTPConnection) -> str:
    return household(connection.client.host) if connection.client else ""
