"""Defines the command `chieubai odds maubinh`."""

from chieubai.console import odds_command
from chieubai.games.maubinh.game import MAUBINH
from chieubai.games.maubinh.odds import WAYS, odds

COMMANDS = [odds_command(MAUBINH, odds, WAYS, "The chance that each instant win is its best.")]
