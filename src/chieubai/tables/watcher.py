"""An open page, and what it is told of a deal."""

from collections.abc import Callable
from dataclasses import dataclass

from chieubai.coach.frames import pack
from chieubai.game.deal import SPECTATOR, Json
from chieubai.game.refusal import Refusal
from chieubai.tables.sitting import Sitting

PROTOCOL = 1
OWNER = 0
"""The account, and the seat, of the one person at a table of their own."""

FAULT = Refusal("fault", "the server met a fault; its log says more")


@dataclass(eq=False)
class Watcher:
    send: Callable[[Json], None]
    person: int = OWNER
    close: Callable[[], None] = lambda: None
    deal: int = 0
    events: int = 0
    """How many of that deal's events it has been sent."""
    last: Json | None = None
    """The state that it was last sent, less the events."""

    def seat(self, sitting: Sitting) -> int:
        return sitting.accounts.index(self.person) if self.person in sitting.accounts else SPECTATOR

    def tell(self, sitting: Sitting, common: Json, previous: Json | None) -> None:
        deal, seat = sitting.deal, self.seat(sitting)
        state = common | {
            "seat": seat,
            "in_play": seat != SPECTATOR and deal.in_play(seat),
            "moved": deal.moves_by(seat),
            "scene": deal.view(seat).scene(),
        }
        if state != self.last:  # even an unchanged state would tell of another seat's secret answer
            events, first = deal.events(seat), self.events if self.deal == sitting.number else 0
            self.deal, self.events, self.last = sitting.number, len(events), state
            self.send(state | {"first_event": first, "events": events[first:], "previous": previous})


def public_state(sitting: Sitting) -> Json:
    """The part of a state that is the same for every page."""
    deal, purses = sitting.deal, sitting.purses
    return {
        "type": "state",
        "protocol": PROTOCOL,
        "game": sitting.game.name.partition("/")[0],
        "deal": sitting.number,
        "turn": deal.turn,
        "rules": deal.rules.text,
        "names": [sitting.names.get(seat) for seat in range(deal.seats)],
        "purses": [purses[account] for account in sitting.accounts],
        "refilled": sitting.refilled_seats,
        "over": deal.over,
        "winner": deal.winner,
        "token": pack(sitting.saved().record) if deal.over else None,
    }


def refusal_message(refusal: Refusal) -> Json:
    return {"type": "refused", "code": refusal.code, "message": str(refusal), "details": refusal.details}
