"""A deal as the browser steps through it."""

from chieubai.game.deal import Deal, Game, Json, open_hands
from chieubai.game.record import Record


def frames(game: Game, record: Record, seat: int) -> Json:
    """A frame for each thing that the seat saw change. `at` counts the moves before it."""
    deal, shown = game.set_up(record), list[Json]()

    def note(at: int) -> None:
        made = frame(deal, seat) | {"at": at, "choice": len(deal.view(seat).legal) > 1 and at < len(record.moves)}
        if shown and all(shown[-1][key] == made[key] for key in ("scene", "turn")):
            shown.pop()
        shown.append(made)

    note(0)
    for at, (mover, move) in enumerate(record.moves, 1):
        deal.apply(mover, move, pause=True)
        note(at)
        while not (deal.over or deal.due):
            deal.advance()
            note(at)
    for each in shown:  # in a record cut off in mid-offer, the seat may be due and yet never answer
        each["choice"] = each["choice"] and record.moves[each["at"]][0] == seat
    return described(game, record, deal, seat) | {"frames": shown}


def described(game: Game, record: Record, deal: Deal, seat: int) -> Json:
    """What all of a deal's frames share."""
    return {
        "game": game.name,
        "rules": deal.rules.text,
        "seat": seat,
        "names": names(record, deal.seats),
        "events": deal.events(seat),
    }


def names(record: Record, seats: int) -> list[str | None]:
    return [record.tags.get(f"Player{seat}", "")[:24] or None for seat in range(seats)]


def frame(deal: Deal, seat: int) -> Json:
    return {
        "turn": deal.turn,
        "over": deal.over,
        "winner": deal.winner,
        "in_play": deal.in_play(seat),
        "scene": deal.view(seat).scene(),
        "events": len(deal.events(seat)),
        "hands": open_hands(deal),
    }
