import typer

from chieubai.cli.common import AsJson, print_json
from chieubai.tienlen import odds as tienlen_odds

app = typer.Typer(help="Exact odds for one dealt hand.")


@app.command()
def tienlen(as_json: AsJson = False) -> None:
    """The chance of each instant win."""
    odds = tienlen_odds.odds()
    if as_json:
        print_json({way: float(chance) for way, chance in odds.items()})
        return
    for way, chance in odds.items():
        print(f"{tienlen_odds.WAYS[way]:<24}{float(chance):>9.4%}   1 in {float(1 / chance):,.0f}")
