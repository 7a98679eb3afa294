"""What a seat sees happen in Tứ Sắc. Passes are no events, because nobody else may know of them."""

from chieubai.core.events import Event
from chieubai.games.tusac.groups import ShownGroup


class LaidQuan(Event, tag="quan"):
    seat: int
    cards: str


class Discarded(Event, tag="discarded"):
    beats = 1.5
    seat: int
    cards: str


class Turned(Event, tag="turned"):
    beats = 1.5
    seat: int
    cards: str


class PassedOn(Event, tag="passed_on"):
    beats = 0.8
    seat: int
    """Who is offered it now."""
    cards: str


class Dead(Event, tag="dead"):
    beats = 0
    cards: str
    door: int
    """The near player, at whose door it is left lying."""


class Drew(Event, tag="drew"):
    beats = 0.8
    seat: int
    cards: str
    """Empty for every seat but the one that drew."""


class Took(Event, tag="took"):
    beats = 1.4
    seat: int
    cards: str
    kind: str
    lenh: int


class Outbid(Event, tag="outbid"):
    """Told only to the seat whose claim failed."""

    beats = 0
    seat: int
    """Who got the card."""
    theirs: str
    yours: str


class WentOut(Event, tag="went_out"):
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
    match event:
        case LaidQuan():
            return f"seat {event.seat} lays a quằn, {event.cards}"
        case Discarded():
            return f"seat {event.seat} discards {event.cards}"
        case Turned():
            return f"seat {event.seat} turns {event.cards}"
        case PassedOn():
            return f"{event.cards} is passed on to seat {event.seat}"
        case Dead():
            return f"nobody takes {event.cards}"
        case Drew():
            return f"seat {event.seat} draws {event.cards}".strip()
        case Took():
            return f"seat {event.seat} takes it and lays {event.cards}"
        case Outbid():
            return f"seat {event.seat}'s claim comes first"
        case WentOut():
            return _going_out(event)
    raise TypeError(event)


def _going_out(event: WentOut) -> str:
    groups = ", ".join(f"{group['cards']} ({group['lenh']})" for group in event.groups)
    declared = "" if event.declared is None else f"; declares {event.declared}"
    verdict = "" if event.stands else ", which is even and voids the win"
    doubled = ", doubled" if event.doubled else ""
    return f"seat {event.seat} goes out with {event.lenh} lệnh{doubled}: {groups}{declared}{verdict}"
