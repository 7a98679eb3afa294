"""Defines the command `chieubai odds maubinh`."""

from chieubai.console import AsJson, RulesText, print_odds, rules_argument
from chieubai.games.maubinh.game import MAUBINH
from chieubai.games.maubinh.odds import WAYS
from chieubai.games.maubinh.odds import odds as hand_odds
from chieubai.games.maubinh.rules import RULEBOOK


def odds(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """Exact odds for one dealt hand.

    The chance that each instant win is its best.
    """
    print_odds(hand_odds(RULEBOOK.read(rules_argument(MAUBINH, rules))), WAYS, as_json)


COMMANDS = [odds]
