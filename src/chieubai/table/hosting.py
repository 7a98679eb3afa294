"""This module checks and applies a change to a table's settings."""

from chieubai.core.refusal import Refusal, RefusalCode
from chieubai.kit import Kit, Kits
from chieubai.table.messages import ChangeSettings
from chieubai.table.saved import Settings
from chieubai.table.seating import Seating
from chieubai.table.state import TableState

_ROOM_OPTIONS = ("clock", "game", "hints", "listed", "offer")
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
        state.set_settings(_updated(settings, state.next_kit, message))
        return
    seating.require_host(asker)
    game = options.get("game", room.game)
    kit = find_kit(state.kits, game)
    if game != room.game:  # each game keeps its own rules
        options["rules"] = room.rules | {room.game: settings.rules}
        rules = room.rules.get(game, kit.game.rulebook.seating(state.next_seats))
        settings = Settings(state.cpu_level(game), settings.pace, rules)
    settings = _updated(settings, kit, message)
    seating.change_options(options, kit.game.rulebook.seats(settings.rules), now)
    state.set_settings(settings)


def find_kit(kits: Kits, game: str) -> Kit:
    """Return the kit of the game with exactly this name, or refuse."""
    if game not in kits:
        raise Refusal(RefusalCode.NO_GAME, f"unknown game; choose from: {', '.join(kits)}")
    return kits[game]


def _updated(settings: Settings, kit: Kit, message: ChangeSettings) -> Settings:
    if message.level not in (None, *kit.levels):
        raise Refusal(RefusalCode.NO_LEVEL, f"{kit.game.title} has these levels: {', '.join(kit.levels)}")
    rules = kit.game.rulebook.settings(settings.rules if message.rules is None else message.rules)["text"]
    return Settings(message.level or settings.level, message.pace or settings.pace, rules)
