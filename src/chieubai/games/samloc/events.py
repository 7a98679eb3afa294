"""Defines the events that Sâm lốc adds to those of any climbing game. Every seat sees all of them."""

from chieubai.climbing import events
from chieubai.core.events import Event


class SamDeclined(Event, tag="declined"):
    """A seat was asked about sâm, and didn't call."""

    beats = 0.4
    seat: int


class SamCalled(Event, tag="called"):
    """A seat called sâm: it promises to go out without once being beaten."""

    beats = 2
    seat: int


class SamMade(Event, tag="made"):
    """The caller went out unbeaten."""

    seat: int


class SamBlocked(Event, tag="blocked"):
    """A seat beat one of the caller's sets, and so won the deal."""

    seat: int
    caller: int


class SetCut(Event, tag="cut"):
    """A seat cut a 2 or a lower four with a four. It is paid at the round's end, unless it is cut in turn."""

    seat: int
    payer: int
    coins: int


class LastCardAnnounced(Event, tag="last_card"):
    """A seat is down to one card (báo)."""

    beats = 0.8
    seat: int


def describe(event: Event) -> str:
    """Describe one of the game's events in English."""
    match event:
        case SamDeclined():
            return f"seat {event.seat} doesn't call"
        case SamCalled():
            return f"seat {event.seat} calls sâm"
        case SamMade():
            return f"seat {event.seat} makes the sâm"
        case SamBlocked():
            return f"seat {event.seat} blocks the sâm"
        case SetCut():
            return f"seat {event.seat} cuts seat {event.payer}, for {event.coins} if it stands"
        case LastCardAnnounced():
            return f"seat {event.seat} has one card"
    return events.describe(event)
