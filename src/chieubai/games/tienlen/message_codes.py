"""Lists the codes of Tiến lên's refusals and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class MoveRefusalCode(StrEnum):
    """Says why a set can't be played now, besides `SetRefusalCode`. The table page explains each one to the player."""

    LATE_ANY = auto()
    LATE_FOUR_PAIRS = auto()
    LATE_OFF = auto()
    MUST_OPEN = auto()
    NORTHERN_PAIR = auto()
    NORTHERN_PAIRS = auto()
    NORTHERN_STRAIGHT = auto()
    OTHER_COLOUR = auto()
    OTHER_SUIT = auto()


class PaymentReason(StrEnum):
    """Says what a payment is for."""

    CARDS_LEFT = auto()
    CUT = auto()
    FROZEN = auto()
    INSTANT = auto()
    LAST = auto()
    LOST = auto()
    NOT_BLOCKED = auto()
    REFUND = auto()
    SECOND = auto()
    STUCK = auto()
    THIRD = auto()
