"""Defines the events of a Phỏm deal. Every seat sees all of them, but only its own drawn cards."""

from chieubai.core.events import Event


class CardDrawn(Event, tag="drew"):
    """A seat drew the stock's top card."""

    beats = 0.8
    seat: int
    cards: str
    """Empty for every seat but the one that drew."""


class CardTaken(Event, tag="took"):
    """A seat took (ăn) the card just discarded."""

    beats = 1.6
    seat: int
    cards: str
    count: int
    """How many cards the seat has now taken."""
    chot: bool


class CardMoved(Event, tag="moved"):
    """After a take, the top card of one seat's pile was moved to the pile that was robbed."""

    beats = 0.4
    seat: int
    cards: str
    to: int


class CardDiscarded(Event, tag="discarded"):
    """A seat discarded a card onto its pile."""

    seat: int
    cards: str


class MeldLaid(Event, tag="laid"):
    """A seat laid (hạ) a meld face up."""

    beats = 1.4
    seat: int
    cards: str


class CardSent(Event, tag="sent"):
    """A seat sent (gửi) a card to a meld on the table."""

    seat: int
    cards: str
    to: int
    """The seat whose meld it is."""


class LeftWithoutMeld(Event, tag="mom"):
    """A seat ended its laying turn with no meld on the table. It is móm, unless it lays one in another turn."""

    seat: int


class PlayerWentOut(Event, tag="went_out"):
    """A seat went out (ù)."""

    seat: int
    way: str
    melds: list[str]
    """The melds that were still in its hand."""
    loose: str
    """The card left over, or the whole hand of an ù khan."""
    den: int | None
    """The seat that pays for everyone, if one does."""


class HandsCounted(Event, tag="counted"):
    """The last card was discarded with nobody out, so the players were ranked."""

    order: list[int]
    """The seats, from the winner down."""
    points: list[int]
    """The points left in each seat's hand."""
    mom: list[int]
    """The seats with no meld on the table."""


def describe(event: Event) -> str:
    """Describe one of these events in English."""
    match event:
        case CardDrawn():
            return f"seat {event.seat} draws {event.cards}".strip()
        case CardTaken():
            return f"seat {event.seat} takes {event.cards}{', a chốt' * event.chot}"
        case CardMoved():
            return f"{event.cards} moves from seat {event.seat}'s pile to seat {event.to}'s"
        case CardDiscarded():
            return f"seat {event.seat} discards {event.cards}"
        case MeldLaid():
            return f"seat {event.seat} lays {event.cards}"
        case CardSent():
            return f"seat {event.seat} sends {event.cards} to a meld of seat {event.to}'s"
        case LeftWithoutMeld():
            return f"seat {event.seat} has no meld to lay"
        case PlayerWentOut():
            way = {"out": "ù", "tron": "ù tròn", "khan": "ù khan"}[event.way]
            return f"seat {event.seat} goes out ({way}): {', '.join(filter(None, [*event.melds, event.loose]))}"
        case HandsCounted():
            scores = (f"seat {seat} {'móm' if seat in event.mom else event.points[seat]}" for seat in event.order)
            return f"the hands are counted: {', '.join(scores)}"
    raise TypeError(event)
