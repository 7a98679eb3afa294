from dataclasses import dataclass

from chieubai.server.addresses import ServerAddress
from chieubai.server.limits import Limits
from chieubai.server.peers import Peers
from chieubai.service.service import Service


@dataclass(frozen=True)
class Context:
    """What all connections and requests share."""

    service: Service
    site: ServerAddress
    limits: Limits
    peers: Peers | None = None
    """Where many servers share the database."""
