"""Defines the command `chieubai odds tienlen`."""

from chieubai.console import odds_command
from chieubai.games.tienlen.game import TIENLEN
from chieubai.games.tienlen.odds import WAYS, odds

COMMANDS = [odds_command(TIENLEN, odds, WAYS, "The chance of each instant win.")]
