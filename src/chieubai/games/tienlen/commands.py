"""Defines the command `chieubai odds tienlen`."""

from chieubai.console import AsJson, RulesText, print_json, rules_argument
from chieubai.games.tienlen.game import TIENLEN
from chieubai.games.tienlen.odds import WAYS
from chieubai.games.tienlen.odds import odds as instant_win_odds
from chieubai.games.tienlen.rules import RULEBOOK


def odds(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """Exact odds for one dealt hand.

    The chance of each instant win.
    """
    chances = instant_win_odds(RULEBOOK.read(rules_argument(TIENLEN, rules)))
    if as_json:
        print_json({way: float(chance) for way, chance in chances.items()})
        return
    for way, chance in chances.items():
        one_in = f"1 in {float(1 / chance):,.0f}" if chance else "doesn't win under these rules"
        print(f"{WAYS[way]:<28}{float(chance):>9.4%}   {one_in}")


COMMANDS = [odds]
