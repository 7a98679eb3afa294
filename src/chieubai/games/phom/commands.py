"""Defines the command `chieubai odds phom`."""

from chieubai.console import AsJson, RulesText, print_odds, rules_argument
from chieubai.games.phom.game import PHOM
from chieubai.games.phom.odds import WAYS
from chieubai.games.phom.odds import odds as hand_odds
from chieubai.games.phom.rules import RULEBOOK


def odds(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """Exact odds for one dealt hand.

    The chance that it has a meld, is ù khan, or is the leader's and ù at once.
    """
    print_odds(hand_odds(RULEBOOK.read(rules_argument(PHOM, rules))), WAYS, as_json)


COMMANDS = [odds]
