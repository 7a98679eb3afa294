"""Defines the command `chieubai odds phom`."""

from chieubai.console import odds_command
from chieubai.games.phom.game import PHOM
from chieubai.games.phom.odds import WAYS, odds

COMMANDS = [
    odds_command(PHOM, odds, WAYS, "The chance that it has a meld, is ù khan, or is the leader's and ù at once.")
]
