"""This script runs `chieubai` with High Card in the registry, with its Hard and its coach."""

from chieubai.registry import GAMES
from tests.highcard.coached import PLUGIN

GAMES[PLUGIN.game.name] = PLUGIN

from chieubai.cli.main import main  # noqa: E402

main()
