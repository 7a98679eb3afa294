"""The one place that names the games."""

from chieubai.bots import tienlen
from chieubai.bots.kit import Registry

GAMES: Registry = {kit.game.name: kit for kit in [tienlen.KIT]}
