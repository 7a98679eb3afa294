from collections.abc import Mapping
from dataclasses import dataclass

from chieubai.bots.warming import Warming
from chieubai.coach.course import Courses
from chieubai.server.limits import Limits
from chieubai.server.site import Site
from chieubai.tables.lobby import Lobby


@dataclass(frozen=True)
class House:
    """What all connections and requests share."""

    lobby: Lobby
    site: Site
    limits: Limits
    courses: Courses
    warming: Mapping[str, Warming]
