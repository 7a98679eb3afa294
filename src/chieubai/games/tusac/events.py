"""Defines the events of a Tứ Sắc deal. A pass is not an event, because no other seat may know of it."""

from chieubai.core.events import Event
from chieubai.games.tusac.groups import ShownGroup


class QuanLaid(Event, tag="quan"):
    """A seat laid a quằn that it was dealt."""

    seat: int
    cards: str


class CardDiscarded(Event, tag="discarded"):
    """A seat discarded a card, which is now on offer."""

    beats = 1.5
    seat: int
    cards: str


class StockCardTurned(Event, tag="turned"):
    """A seat turned the stock's top card face up, and it is now on offer."""

    beats = 1.5
    seat: int
    cards: str


class CardPassedOn(Event, tag="passed_on"):
    """Nobody took a turned card, so it is offered to the next player alone."""

    beats = 0.8
    seat: int
    """The seat that is now offered the card."""
    cards: str


class CardUnclaimed(Event, tag="dead"):
    """Nobody took the offered card, so it is out of play."""

    beats = 0
    cards: str
    door: int
    """The near player's seat. The card is left lying in front of them, at their door (cửa)."""


class CardDrawn(Event, tag="drew"):
    """A seat drew a card from the stock into its hand."""

    beats = 0.8
    seat: int
    cards: str
    """Empty for every seat but the one that drew."""


class CardTaken(Event, tag="took"):
    """A seat took the offered card, and laid the group that it made."""

    beats = 1.4
    seat: int
    cards: str
    kind: str
    lenh: int


class ClaimOutranked(Event, tag="outbid"):
    """Another seat's claim to the offered card had priority. Only the seat whose claim failed is told."""

    beats = 0
    seat: int
    """The seat that got the card."""
    theirs: str
    yours: str


class PlayerWentOut(Event, tag="went_out"):
    """A seat went out with a complete hand."""

    seat: int
    cards: str
    """The winning card, if it was taken."""
    groups: list[ShownGroup]
    lenh: int
    doubled: bool
    payment: int
    declared: int | None
    stands: bool
    """False if an even count voided the win."""


def describe(event: Event) -> str:
    """Describe one of these events in English."""
    match event:
        case QuanLaid():
            return f"seat {event.seat} lays a quằn, {event.cards}"
        case CardDiscarded():
            return f"seat {event.seat} discards {event.cards}"
        case StockCardTurned():
            return f"seat {event.seat} turns {event.cards}"
        case CardPassedOn():
            return f"{event.cards} is passed on to seat {event.seat}"
        case CardUnclaimed():
            return f"nobody takes {event.cards}"
        case CardDrawn():
            return f"seat {event.seat} draws {event.cards}".strip()
        case CardTaken():
            return f"seat {event.seat} takes it and lays {event.cards}"
        case ClaimOutranked():
            return f"seat {event.seat}'s claim comes first"
        case PlayerWentOut():
            return _going_out(event)
    raise TypeError(event)


def _going_out(event: PlayerWentOut) -> str:
    groups = ", ".join(f"{group['cards']} ({group['lenh']})" for group in event.groups)
    declared = "" if event.declared is None else f"; declares {event.declared}"
    verdict = "" if event.stands else ", which is even and voids the win"
    doubled = ", doubled" if event.doubled else ""
    return f"seat {event.seat} goes out with {event.lenh} lệnh{doubled}: {groups}{declared}{verdict}"
