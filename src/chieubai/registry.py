"""This is the one shared file that names the games. A game's code is imported only when `GAMES` is asked for it."""

from chieubai.core.deal import by_game_name
from chieubai.plugin import GamePlugin, GameSummary, LazyPlugins

GAMES = LazyPlugins(
    [
        GameSummary(
            "tienlen",
            "Tiến lên",
            "chieubai.games.tienlen",
            pages=("rules",),
            tools=("odds", "sheet"),
            family="climbing",
        ),
        GameSummary(
            "tusac",
            "Tứ Sắc",
            "chieubai.games.tusac",
            pages=("rules", "counter"),
            tools=("score", "read", "odds", "sheet"),
            sealed=True,
        ),
        GameSummary("phom", "Phỏm", "chieubai.games.phom", pages=("rules",), tools=("odds", "sheet")),
        GameSummary(
            "samloc", "Sâm lốc", "chieubai.games.samloc", pages=("rules",), tools=("odds", "sheet"), family="climbing"
        ),
        GameSummary(
            "maubinh",
            "Mậu binh",
            "chieubai.games.maubinh",
            pages=("rules", "solver"),
            tools=("odds", "read", "sheet"),
            sealed=True,
        ),
    ]
)
"""A test checks each summary against its game's `GamePlugin.summary`."""


def find_game(name: str) -> GamePlugin:
    """Loads the game of that name, however it is spelled. Raises a Refusal if there is none."""
    return by_game_name(GAMES, name)
