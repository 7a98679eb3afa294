"""Lists the codes of Mậu binh's refusals and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class RecordErrorCode(StrEnum):
    """Says what is wrong with a written move. The table never sends such a move."""

    FOUL_REFUSED = auto()
    NO_INSTANT_WIN = auto()
    NOT_THREE_ROWS = auto()
    ROW_SIZES = auto()


class PaymentReason(StrEnum):
    """Says what a payment is for."""

    ACES = auto()
    FOUL = auto()
    INSTANT = auto()
    ROWS = auto()
    SWEEP = auto()
    SWEEP_ALL = auto()
