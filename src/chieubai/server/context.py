"""Defines the objects that every route is handed."""

from dataclasses import dataclass

from chieubai.server.addresses import ServerAddress
from chieubai.server.cluster_membership import ClusterMembership
from chieubai.server.limits import RateLimits
from chieubai.service.service import Service


@dataclass(frozen=True)
class ServerContext:
    """Holds what all of a server's connections and requests share."""

    service: Service
    address: ServerAddress
    limits: RateLimits
    membership: ClusterMembership | None = None
    """It is None unless many servers share the database."""
