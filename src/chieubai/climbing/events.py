"""Defines the events that the climbing games share. Every seat sees all of them."""

from chieubai.core.events import Event


class SetPlayed(Event, tag="played"):
    """A seat played a set."""

    seat: int
    cards: str
    kind: str
    length: int


class PlayerPassed(Event, tag="passed"):
    """A seat passed."""

    beats = 0.6
    seat: int


class RoundStarted(Event, tag="leads"):
    """A new round began, and this seat leads it."""

    beats = 0.6
    seat: int


class PlayerWentOut(Event, tag="went_out"):
    """A seat played its last card and took a place, counted from 1."""

    seat: int
    place: int


class PlayerFrozen(Event, tag="frozen"):
    """A seat is frozen (cóng): it had played no card when the first player went out."""

    seat: int


class EndedOnTwos(Event, tag="ended_on_twos"):
    """A seat's last set was 2s, where that loses."""

    seat: int


class FailedToBlock(Event, tag="not_blocked"):
    """A seat failed to block the winner's last card. This is told only at the end, since it names a hidden card."""

    seat: int
    cards: str
    """The higher single that it held back."""


class InstantWin(Event, tag="instant_win"):
    """A seat was dealt a hand that wins at once (tới trắng)."""

    seat: int
    way: str
    cards: str


def describe(event: Event) -> str:
    """Describe one of these events in English."""
    match event:
        case SetPlayed():
            return f"seat {event.seat} plays {event.cards}"
        case PlayerPassed():
            return f"seat {event.seat} passes"
        case RoundStarted():
            return f"seat {event.seat} leads"
        case PlayerWentOut():
            return f"seat {event.seat} goes out {['first', 'second', 'third'][event.place - 1]}"
        case PlayerFrozen():
            return f"seat {event.seat} is frozen"
        case EndedOnTwos():
            return f"seat {event.seat} ends on 2s, and ranks last"
        case FailedToBlock():
            return f"seat {event.seat} could have stopped the winner with {event.cards}"
        case InstantWin():
            return f"seat {event.seat} wins at once with {event.way.replace('_', ' ')}: {event.cards}"
    raise TypeError(event)
