"""Defines `chieubai replay`, which checks records against the rules and prints what happened in each."""

import typer

from chieubai.cli.record_files import RecordsFile, answer_each
from chieubai.console import REFUSED, AsJson
from chieubai.core.deal import Game, Json
from chieubai.core.events import DealEnded, Event, Transfer, net_coins
from chieubai.record_loader import ReplayedRecord


def replay(file: RecordsFile, as_json: AsJson = False) -> None:
    """Check every record in a file and show what happened."""
    raise typer.Exit(REFUSED if answer_each(file, as_json, _as_json if as_json else _as_text) else 0)


def _as_json(played: ReplayedRecord) -> Json:
    plugin, record, deal = played
    in_order = sorted if plugin.game.lists_moves else list
    return {
        "over": deal.over,
        "winner": deal.winner,
        "coins": net_coins(deal.transfers, deal.seats),
        **deal.score,
        "legal": {str(seat): in_order(deal.view(seat).legal) for seat in deal.due},
    } | ({"void": True} if record.void else {})


def _as_text(played: ReplayedRecord) -> list[str]:
    game, record, deal = played.plugin.game, played.record, played.deal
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
        case DealEnded():
            return "the deal ends" + "".join(f"; seat {s} holds {hand}" for s, hand in enumerate(event.hands) if hand)
    return game.describe(event)
