"""The one shared file that names the games."""

from chieubai.game.deal import by_game_name
from chieubai.kit import Kit
from chieubai.tienlen.kit import KIT as TIENLEN
from chieubai.tusac.kit import KIT as TUSAC

GAMES = {kit.game.name: kit for kit in [TIENLEN, TUSAC]}


def find_game(name: str) -> Kit:
    return by_game_name(GAMES, name)
