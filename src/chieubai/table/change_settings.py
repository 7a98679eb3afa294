"""This module checks and applies a change to a table's settings."""

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.plugin import GamePlugin, GamePlugins
from chieubai.table.messages import ChangeSettings
from chieubai.table.player_names import clean_title
from chieubai.table.saved import Settings
from chieubai.table.seating import Seating
from chieubai.table.state import TableState

_ROOM_OPTIONS = ("clock", "game", "helps", "hints", "listed", "offer", "title")
"""The settings that only a shared table has. They are kept in its `Room`."""


def change_settings(state: TableState, seating: Seating, asker: int, message: ChangeSettings, now: float) -> None:
    """Stage the settings that the message names. At a shared table, only the host may change them."""
    options = {name: value for name in _ROOM_OPTIONS if (value := getattr(message, name)) is not None}
    if message.match is not None:
        if state.mode not in ("own", "shared"):
            raise Refusal(RefusalCode.NO_MATCH, "a match is played for coins, at your own table or a shared one")
        state.set_match_length(message.match)
    room, settings = state.room, state.settings
    if room is None:
        if options:
            raise Refusal(RefusalCode.NOT_SHARED, f"only a shared table has the setting {min(options)}")
        state.set_settings(_updated(settings, state.next_plugin, message))
        return
    seating.require_host(asker)
    if message.listed and room.on_phone:
        raise Refusal(RefusalCode.NO_LOBBY, "only a server has a list of open tables")
    if message.title is not None:
        options["title"] = clean_title(message.title)
    game = options.get("game", room.game)
    plugin = find_plugin(state.plugins, game)
    if game != room.game:  # each game keeps its own rules
        options["rules"] = room.rules | {room.game: settings.rules}
        rules = room.rules.get(game, plugin.game.rulebook.seating(state.next_seats))
        settings = Settings(state.cpu_level(game), settings.pace, rules)
    settings = _updated(settings, plugin, message)
    seating.change_options(options, plugin.game.rulebook.seats(settings.rules), now)
    state.set_settings(settings)


def find_plugin(plugins: GamePlugins, game: str) -> GamePlugin:
    """Return the plugin of the game with exactly this name, or refuse."""
    if game not in plugins:
        raise Refusal(RefusalCode.NO_GAME, f"unknown game; choose from: {', '.join(plugins)}")
    return plugins[game]


def _updated(settings: Settings, plugin: GamePlugin, message: ChangeSettings) -> Settings:
    if message.level not in (None, *plugin.levels):
        raise Refusal(RefusalCode.NO_LEVEL, f"{plugin.game.title} has these levels: {', '.join(plugin.levels)}")
    rules = plugin.game.rulebook.settings(settings.rules if message.rules is None else message.rules)["text"]
    return Settings(message.level or settings.level, message.pace or settings.pace, rules)
