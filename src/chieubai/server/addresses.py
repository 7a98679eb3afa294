"""Works out the URLs by which this server is reached, the links that people share, and each client's address."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from ipaddress import ip_address

import segno
from msgspec import Struct
from starlette.requests import HTTPConnection

from chieubai.server.limits import address_block

_PROXY_HEADERS = {"forwarded", "via", "x-forwarded-for", "x-forwarded-host", "x-forwarded-proto", "x-real-ip"}


class ShareLink(Struct):
    """Holds a link to share, with its QR code."""

    link: str
    qr: str
    reachable: bool
    """Whether another device could open it."""
    local_link: str | None
    may_open: bool
    """Whether this browser may open the server to the home network."""


@dataclass
class ServerAddress:
    """Holds the URLs and host names by which this server can be reached."""

    lan_url: str | None = None
    names: list[str] = field(default_factory=list)
    """The host names that the server answers to, besides localhost."""
    public_url: str | None = None
    local_url: str | None = None
    """The URL that uses the computer's .local name."""
    open_to_lan: Callable[[], Awaitable[None]] | None = None
    """Starts listening on the home network. It is None where that is never offered."""

    def base_url(self, connection: HTTPConnection) -> str:
        """Returns this server's base URL, as another device would need it."""
        return self.public_url or (self.lan_url if _is_local(connection) else None) or _origin(connection)

    def link(self, connection: HTTPConnection, path: str) -> ShareLink:
        """Builds a link to `path`. A secret belongs after a # in it, since that part is never sent or logged."""
        link = self.base_url(connection) + path
        qr = segno.make(link, error="m").svg_data_uri(scale=5, light="#fff")
        by_name = self.local_url not in (None, _origin(connection)) and not self.public_url
        reachable = bool(self.public_url or self.lan_url or not _is_local(connection))
        may_open = not reachable and self.may_open(connection)
        return ShareLink(link, qr, reachable, f"{self.local_url}{path}" if by_name else None, may_open)

    def may_open(self, connection: HTTPConnection) -> bool:
        """Returns whether this browser may open the server to the home network.

        Only a browser on this computer may. A proxy connects from here too, but its headers give it away.
        """
        if not (self.open_to_lan and connection.client and _is_local(connection)):
            return False
        return ip_address(connection.client.host).is_loopback and not _PROXY_HEADERS & set(connection.headers)

    @property
    def secure(self) -> bool:
        """Returns whether people reach this server by https."""
        return bool(self.public_url and self.public_url.startswith("https:"))


def _origin(connection: HTTPConnection) -> str:
    return f"{connection.url.scheme.replace('ws', 'http')}://{connection.url.netloc}"


def _is_local(connection: HTTPConnection) -> bool:
    return connection.url.hostname in ("127.0.0.1", "localhost", "::1")


def client_address(connection: HTTPConnection) -> str:
    """Returns the client's address, as the limits count it."""
    return address_block(connection.client.host) if connection.client and connection.client.host else "unknown"
