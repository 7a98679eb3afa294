"""The codes that the browser puts into words."""

from enum import StrEnum, auto


class Objection(StrEnum):
    """Why a set can't be played now. The table explains each."""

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


class RecordFault(StrEnum):
    """What else can be wrong with a move or a hand as it is written."""

    MUST_LEAD = auto()
    NAMED_TWICE = auto()
    NO_CARDS = auto()
    NOT_A_SET = auto()
    WHICH_SUITS = auto()


class Reason(StrEnum):
    """What a payment is for."""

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
