"""Defines the command `chieubai odds samloc`."""

from chieubai.console import AsJson, RulesText, print_odds, rules_argument
from chieubai.games.samloc import instant_wins
from chieubai.games.samloc.game import SAMLOC
from chieubai.games.samloc.rules import RULEBOOK


def odds(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """Exact odds for one dealt hand.

    The chance of each instant win.
    """
    labels = instant_wins.WAYS | {instant_wins.ANY: "Any instant win"}
    print_odds(instant_wins.odds(RULEBOOK.read(rules_argument(SAMLOC, rules))), labels, as_json)


COMMANDS = [odds]
