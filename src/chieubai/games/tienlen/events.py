"""What the whole table sees happen in Tiến lên."""

from chieubai.core.events import Event


class Played(Event, tag="played"):
    seat: int
    cards: str
    kind: str
    length: int


class Passed(Event, tag="passed"):
    beats = 0.6
    seat: int


class Leads(Event, tag="leads"):
    """A round begins."""

    beats = 0.6
    seat: int


class WentOut(Event, tag="went_out"):
    seat: int
    place: int


class Frozen(Event, tag="frozen"):
    seat: int


class EndedOnTwos(Event, tag="ended_on_twos"):
    seat: int


class NotBlocked(Event, tag="not_blocked"):
    """Told only at the end, since it speaks of a card that may still be hidden."""

    seat: int
    cards: str
    """The single that would have stopped the winner."""


class InstantWin(Event, tag="instant_win"):
    seat: int
    way: str
    cards: str


def describe(event: Event) -> str:
    match event:
        case Played():
            return f"seat {event.seat} plays {event.cards}"
        case Passed():
            return f"seat {event.seat} passes"
        case Leads():
            return f"seat {event.seat} leads"
        case WentOut():
            return f"seat {event.seat} goes out {['first', 'second', 'third'][event.place - 1]}"
        case Frozen():
            return f"seat {event.seat} is frozen"
        case EndedOnTwos():
            return f"seat {event.seat} ends on 2s, and ranks last"
        case NotBlocked():
            return f"seat {event.seat} could have stopped the winner with {event.cards}"
        case InstantWin():
            return f"seat {event.seat} wins at once with {event.way.replace('_', ' ')}: {event.cards}"
    raise TypeError(event)
