"""Lists the codes of Tiến lên's refusals and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class MoveRefusalCode(StrEnum):
    """Says why a set can't be played now. The table page explains each one to the player."""

    CANNOT_CUT = auto()
    LATE_ANY = auto()
    LATE_FOUR_PAIRS = auto()
    LATE_OFF = auto()
    MUST_OPEN = auto()
    NORTHERN_PAIR = auto()
    NORTHERN_PAIRS = auto()
    NORTHERN_STRAIGHT = auto()
    OTHER_COLOUR = auto()
    OTHER_KIND = auto()
    OTHER_SUIT = auto()
    TOO_LOW = auto()


class RecordErrorCode(StrEnum):
    """Says what else is wrong with a written move. These are shown only for imported records."""

    MUST_LEAD = auto()
    NO_CARDS = auto()
    NOT_A_SET = auto()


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
