"""This script runs `chieubai` with High Card in the registry."""

from chieubai.registry import GAMES
from tests.highcard.kit import KIT

GAMES[KIT.game.name] = KIT

from chieubai.cli.main import main  # noqa: E402

main()
