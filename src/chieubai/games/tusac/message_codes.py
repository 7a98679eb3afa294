"""Lists the codes of Tứ Sắc's refusals, miscounts and payments, which the browser translates into messages."""

from enum import StrEnum, auto


class MoveRefusalCode(StrEnum):
    """Says why a take or a discard isn't allowed. The table page explains each one to the player."""

    GOES_OUT = auto()
    LOCKED = auto()
    MORE_RUBBISH = auto()
    MUST_KHUI = auto()
    NEEDS_CARDS = auto()
    NOT_NEAR = auto()
    NOT_RUBBISH = auto()
    NOTHING_TO_DISCARD = auto()
    TURNED_GENERAL = auto()


class RecordErrorCode(StrEnum):
    """Says what else is wrong with a written move or deal. These are shown only for imported records."""

    BELOW_MINIMUM = auto()
    MUST_ANSWER = auto()
    MUST_DISCARD = auto()
    MUST_TAKE = auto()
    NO_DECLARING = auto()
    NO_MOVE = auto()
    NOT_COMPLETE = auto()
    ONE_DISCARD = auto()
    SHORT_STOCK = auto()
    WHICH_KHUI = auto()


class CardsErrorCode(StrEnum):
    """Says what is wrong with typed cards, in a record or on the counter page."""

    AMBIGUOUS = auto()
    CONTRADICTION = auto()
    HOW_MANY = auto()
    LOOSE_COUNT = auto()
    NOT_A_GROUP = auto()
    ODD_COUNT = auto()
    STRAY_WORD = auto()
    TOO_MANY = auto()
    TWO_READINGS = auto()


class HandErrorCode(StrEnum):
    """Says what is wrong with a whole hand that was typed in to be scored."""

    BAD_CLAIM = auto()
    BRACKETS = auto()
    EARLY_WINNING = auto()
    NO_WINNING = auto()
    NOT_A_QUAN = auto()
    TWO_WINNING = auto()
    WHICH_WINNING = auto()
    WRONG_COUNT = auto()


class MiscountCause(StrEnum):
    """Names a mistake that could explain a player's wrong total of lệnh."""

    BONUS = auto()
    LEFT_OUT = auto()
    MISVALUED = auto()
    PAYMENT = auto()
    TWICE = auto()


class PaymentReason(StrEnum):
    """Says what a payment is for."""

    MISCOUNT = auto()
    WENT_OUT = auto()
