"""This script runs `chieubai` with High Card in the registry."""

from chieubai.registry import GAMES
from tests.highcard.plugin import PLUGIN

GAMES[PLUGIN.game.name] = PLUGIN

from chieubai.cli.main import main  # noqa: E402

main()
