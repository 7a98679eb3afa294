"""Defines the command `chieubai odds samloc`."""

from chieubai.console import odds_command
from chieubai.games.samloc.game import SAMLOC
from chieubai.games.samloc.instant_wins import WAYS
from chieubai.games.samloc.odds import ANY, odds

COMMANDS = [odds_command(SAMLOC, odds, WAYS | {ANY: "Any instant win"}, "The chance of each instant win.")]
