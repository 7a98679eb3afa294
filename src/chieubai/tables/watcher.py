"""An open page, and what it is told."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import msgspec

from chieubai.coach.records import pack
from chieubai.game.deal import SPECTATOR, Json
from chieubai.game.refusal import Refusal
from chieubai.tables.company import HOSTS_OWN, MAKER, Company
from chieubai.tables.sitting import Sitting
from chieubai.tables.store import Settings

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
    silent_for: float = 0
    """How long it had been gone when it was found to be."""
    _told: dict[str, object] = field(default_factory=dict)

    def is_news(self, kind: str, what: object) -> bool:
        """Once asked, it is news no more."""
        news, self._told[kind] = self._told.get(kind) != what, what
        return news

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
        "game": sitting.game.plain_name,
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


def company_message(company: Company, settings: Settings, sitting: Sitting | None, aways: Sequence[str | None]) -> Json:
    accounts = sitting.accounts if sitting else ()
    people = [
        {
            "id": person.id,
            "name": person.name,
            "seat": accounts.index(person.id) if person.id in accounts else None,
            "next_seat": person.seat,
            "watching": person.watching,
            "away": away,
        }
        for person, away in zip(company.people, aways, strict=True)
    ]
    return {
        "type": "company",
        "protocol": PROTOCOL,
        "game": sitting.game.name if sitting else company.game,
        "started": sitting is not None,
        "host": company.host,
        "maker": MAKER,
        "people": people,
        "settings": msgspec.structs.asdict(settings) | {name: getattr(company, name) for name in HOSTS_OWN},
    }


def refusal_message(refusal: Refusal) -> Json:
    return {"type": "refused", "code": refusal.code, "message": str(refusal), "details": refusal.details}
