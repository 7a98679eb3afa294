from pathlib import Path
from typing import Annotated

import typer

from chieubai.cli.common import REFUSED, AsJson, print_json, printable, read_file
from chieubai.game.deal import Deal, Game, Json
from chieubai.game.events import Ended, Event, Transfer, net_coins
from chieubai.game.record import BadRecord, Record, read_records
from chieubai.game.replay import replay as replay_record
from chieubai.registry import find_game


def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A file of records, or - for standard input.")],
    as_json: AsJson = False,
) -> None:
    """Check every record in a file and show what happened."""
    records = list(read_records(read_file(file)))
    refused = False
    for record in records or [BadRecord('no record found: one starts with a Game tag, such as [Game "tienlen"]', 1)]:
        try:
            if isinstance(record, BadRecord):
                raise record
            game = record.read_tag("Game", find_game).game
            deal = replay_record(game, record)
        except BadRecord as error:
            refused = True
            if as_json:
                print_json({"error": str(error), "line": error.line})
            else:
                print(printable(f"{file}, line {error.line}: {error}\n"))
        else:
            if as_json:
                print_json(_answer(deal, record))
            else:
                print(printable("\n".join(_story(game, deal, record))), end="\n\n")
    raise typer.Exit(REFUSED if refused else 0)


def _answer(deal: Deal, record: Record) -> Json:
    return {
        "over": deal.over,
        "winner": deal.winner,
        "coins": net_coins(deal.transfers, deal.seats),
        **deal.score,
        "legal": {str(seat): sorted(deal.view(seat).legal) for seat in deal.due},
    } | ({"void": True} if record.void else {})


def _story(game: Game, deal: Deal, record: Record) -> list[str]:
    lines = [f"{game.title}, line {record.line_of('Game')}"]
    lines += [f"  {name}: {value}" for name, value in record.tags.items() if name != "Game"]
    lines += [f"  {_describe(game, event)}" for event in deal.events(0)]
    if record.void:
        lines.append("The deal was abandoned.")
    elif deal.over:
        lines.append("Nobody wins." if deal.winner is None else f"Seat {deal.winner} wins.")
    else:
        lines += [f"Seat {seat} to move: {', '.join(deal.view(seat).legal)}" for seat in deal.due]
    coins = net_coins(deal.transfers, deal.seats)
    return [*lines, "Coins: " + ", ".join(f"seat {seat} {net:+}" for seat, net in enumerate(coins))]


def _describe(game: Game, event: Event) -> str:
    match event:
        case Transfer():
            reason = f"{event.reason} {event.cards}".strip()
            return f"seat {event.payer} pays seat {event.payee} {event.amount} ({reason})"
        case Ended():
            return "the deal ends" + "".join(f"; seat {s} holds {hand}" for s, hand in enumerate(event.hands) if hand)
    return game.describe(event)
