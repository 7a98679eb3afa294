"""How this server can be reached, and the links that follow from it."""

from dataclasses import dataclass, field

import segno
from msgspec import Struct
from starlette.requests import HTTPConnection

from chieubai.server.limits import household


class Link(Struct):
    link: str
    qr: str
    reachable: bool
    """Whether another device could open it."""
    local_link: str | None


@dataclass(frozen=True)
class Site:
    lan_url: str | None = None
    names: list[str] = field(default_factory=list)
    public_url: str | None = None
    local_url: str | None = None
    """By the computer's .local name."""

    def link(self, connection: HTTPConnection, path: str) -> Link:
        """As another device would need it. Secrets go after a #, which is never sent or logged."""
        here = f"{connection.url.scheme.replace('ws', 'http')}://{connection.url.netloc}"
        local = connection.url.hostname in ("127.0.0.1", "localhost", "::1")
        link = (self.public_url or (self.lan_url if local else None) or here) + path
        qr = segno.make(link, error="m").svg_data_uri(scale=5, light="#fff")
        other = self.local_url + path if self.local_url and not self.public_url and self.local_url != here else None
        reachable = bool(self.public_url or self.lan_url or not local)
        return Link(link, qr, reachable, other)

    @property
    def secure(self) -> bool:
        return bool(self.public_url and self.public_url.startswith("https:"))


def address_of(connection: HTTPConnection) -> str:
    return household(connection.client.host) if connection.client else ""
