from typing import Annotated

import typer

from chieubai.cli.common import AsJson, RulesText, print_json, rules_argument
from chieubai.registry import GAMES
from chieubai.tienlen import odds as tienlen_odds
from chieubai.tienlen.rules import RULEBOOK
from chieubai.tusac import odds as tusac_odds

app = typer.Typer(help="Exact odds for one dealt hand.")

_COUNTED = {"generals": "Tướng", "pairs": "Pairs", "khap": "Khạp", "quan": "Quằn"}
_LEAST_SHOWN = 0.00005


@app.command()
def tienlen(rules: RulesText = "standard", as_json: AsJson = False) -> None:
    """The chance of each instant win."""
    odds = tienlen_odds.odds(RULEBOOK.read(rules_argument(GAMES["tienlen"], rules)))
    if as_json:
        print_json({way: float(chance) for way, chance in odds.items()})
        return
    for way, chance in odds.items():
        one_in = f"1 in {float(1 / chance):,.0f}" if chance else "doesn't win under these rules"
        print(f"{tienlen_odds.WAYS[way]:<28}{float(chance):>9.4%}   {one_in}")


@app.command()
def tusac(
    cards: Annotated[int, typer.Option(min=1, max=tusac_odds.DECK_SIZE, help="The dealer has 21.")] = 20,
    rules: Annotated[str, typer.Option(help="No option changes the deal.")] = "standard",
    as_json: AsJson = False,
) -> None:
    """How many Tướng, pairs, khạp and quằn are dealt."""
    rules_argument(GAMES["tusac"], rules)
    odds = tusac_odds.odds(cards)
    if as_json:
        print_json(odds)
        return
    headlines = f"no Tướng {odds['no_general']:.2%}, a khạp {odds['any_khap']:.2%}, a quằn {odds['any_quan']:.2%}"
    print(f"In {cards} cards: {headlines}")
    for name, word in _COUNTED.items():
        spread = [f"{number}: {chance:.2%}" for number, chance in enumerate(odds[name]) if chance >= _LEAST_SHOWN]
        print(f"{word:<6} mean {odds[f'mean_{name}']:.3f}   {'  '.join(spread)}")
