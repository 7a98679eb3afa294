"""Defines the command `chieubai odds tienlen`."""

from chieubai.console import AsJson, RulesText, print_odds, rules_argument
from chieubai.games.tienlen.game import TIENLEN
from chieubai.games.tienlen.odds import WAYS
from chieubai.games.tienlen.odds import odds as instant_win_odds
from chieubai.games.tienlen.rules import RULEBOOK


def odds(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """Exact odds for one dealt hand.

    The chance of each instant win.
    """
    print_odds(instant_win_odds(RULEBOOK.read(rules_argument(TIENLEN, rules))), WAYS, as_json)


COMMANDS = [odds]
