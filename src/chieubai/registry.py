"""The one place that names the games."""

from chieubai.bots import tienlen, tusac
from chieubai.bots.kit import Kit, Registry
from chieubai.game.refusal import Refusal, quoted
from chieubai.game.text import fold

GAMES: Registry = {kit.game.name: kit for kit in [tienlen.KIT, tusac.KIT]}


def find_game(name: str) -> Kit:
    """By its name or its title: tienlen, Tiến lên, tien-len."""
    kit = GAMES.get("".join(filter(str.isalnum, fold(name))))
    if kit is None:
        raise Refusal("no_game", f"unknown game {quoted(name)}; choose from: {', '.join(GAMES)}")
    return kit
