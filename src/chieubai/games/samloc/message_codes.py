"""Lists the codes of Sâm lốc's refusals and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class MoveRefusalCode(StrEnum):
    """Says why a set can't be played now, besides `SetRefusalCode`. The table page explains each one."""

    LEAVES_TWOS = auto()
    NO_LOW_RUNS = auto()


class RecordErrorCode(StrEnum):
    """Says what else is wrong with a written move. These are shown only for imported records."""

    ANSWER_FIRST = auto()
    TOO_LATE_TO_CALL = auto()


class PaymentReason(StrEnum):
    """Says what a payment is for."""

    BLOCKED = auto()
    CARDS_LEFT = auto()
    CUT = auto()
    ENDED_ON_TWOS = auto()
    FROZEN = auto()
    INSTANT = auto()
    NOT_BLOCKED = auto()
    SAM = auto()
    STUCK = auto()
