"""Lists the codes of Phỏm's refusals and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class MoveRefusalCode(StrEnum):
    """Says why a move can't be made now. The table page explains each one to the player."""

    BREAKS_MELD = auto()
    LAY_FIRST = auto()
    LAY_TAKEN_FIRST = auto()
    MAKES_NO_MELD = auto()
    MUST_GO_OUT = auto()
    NO_OWN_MELD = auto()
    NO_SENDING = auto()
    TAKEN_CARD = auto()
    TWO_TAKEN = auto()


class RecordErrorCode(StrEnum):
    """Says what else is wrong with a written move. These are shown only for imported records."""

    ALREADY_DREW = auto()
    CANNOT_GO_OUT = auto()
    DOES_NOT_FIT = auto()
    DRAW_FIRST = auto()
    FITS_NO_MELD = auto()
    NOT_A_MOVE = auto()
    NOT_A_MELD = auto()
    NOT_LAYING = auto()
    NOT_OFFERED = auto()
    ONE_CARD = auto()
    WHICH_MELD = auto()


class PaymentReason(StrEnum):
    """Says what a payment is for."""

    CHOT = auto()
    DEN = auto()
    """A đền that was entered on a score sheet without its cause."""
    DEN_CHOT = auto()
    DEN_THREE_TAKES = auto()
    FOURTH = auto()
    KHAN = auto()
    MOM = auto()
    OUT = auto()
    SECOND = auto()
    TAKE = auto()
    THIRD = auto()
    TRON = auto()
