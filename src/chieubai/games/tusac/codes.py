"""The codes that the browser puts into words."""

from enum import StrEnum, auto


class Objection(StrEnum):
    """Why a take or a discard is barred. The table explains each."""

    GOES_OUT = auto()
    LOCKED = auto()
    MORE_RUBBISH = auto()
    MUST_KHUI = auto()
    NEEDS_CARDS = auto()
    NOT_NEAR = auto()
    NOT_RUBBISH = auto()
    NOTHING_TO_DISCARD = auto()
    TURNED_GENERAL = auto()


class RecordFault(StrEnum):
    """What else can be wrong with a move or a deal as it is written."""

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


class CardsFault(StrEnum):
    """What can be wrong with typed cards, in a record or at the counter."""

    AMBIGUOUS = auto()
    CONTRADICTION = auto()
    HOW_MANY = auto()
    LOOSE_COUNT = auto()
    NOT_A_GROUP = auto()
    ODD_COUNT = auto()
    STRAY_WORD = auto()
    TOO_MANY = auto()
    TWO_READINGS = auto()


class CounterFault(StrEnum):
    """What can be wrong with a hand typed at the counter."""

    BAD_CLAIM = auto()
    BRACKETS = auto()
    EARLY_WINNING = auto()
    NO_WINNING = auto()
    NOT_A_QUAN = auto()
    TWO_WINNING = auto()
    WHICH_WINNING = auto()
    WRONG_COUNT = auto()


class Slip(StrEnum):
    """How a player's own count may have gone astray."""

    BONUS = auto()
    LEFT_OUT = auto()
    MISVALUED = auto()
    PAYMENT = auto()
    TWICE = auto()


class Reason(StrEnum):
    """What a payment is for."""

    MISCOUNT = auto()
    WENT_OUT = auto()
