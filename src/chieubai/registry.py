"""The one shared file that names the games."""

from chieubai.core.deal import by_game_name
from chieubai.games.tienlen.kit import KIT as TIENLEN
from chieubai.games.tusac.kit import KIT as TUSAC
from chieubai.kit import Kit

GAMES = {kit.game.name: kit for kit in [TIENLEN, TUSAC]}


def find_game(name: str) -> Kit:
    return by_game_name(GAMES, name)
